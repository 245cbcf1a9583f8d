stages:
  - {use: load, file: open.tmx}
