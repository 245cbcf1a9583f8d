# yaml-language-server: $schema=config.schema.json
stages:
  - {use: parameters, size: [56, 36]}
  - {use: bsp}
  - {use: spawns, enemy: largest_room, player: far_room}
