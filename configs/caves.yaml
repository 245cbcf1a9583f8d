# yaml-language-server: $schema=config.schema.json
stages:
  - {use: parameters, size: [64, 40]}
  - {use: cellular, fill: 0.47}
  - {use: connect, width: 2, min_area: 12, keep_spawns: false}
  - use: spawns
