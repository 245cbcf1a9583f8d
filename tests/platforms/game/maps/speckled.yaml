extends: endless
stages:
  - use: speckles
