extends: base.yaml
tileset: ../art/tank.yaml
stages:
  - {use: ponds, count: 3}
  - {use: flags, count: 4}
