# The hardest set known: every door is in the north wall, next to the others, and no room turns.
extends: plain.yaml
stages:
  - {id: parameters, size: [160, 160]}
  - id: rooms
    templates:
      - {rotate: false, rows: ["#D#####", "#.....#", "#.....#", "#.....#", "#######"]}
      - {rotate: false, rows: ["#D#D###", "#.....#", "#.....#", "#.....#", "#######"]}
      - {rotate: false, rows: ["#D#D#D#", "#.....#", "#.....#", "#.....#", "#######"]}
      - {rotate: false, rows: ["#D#D#D#D#", "#.......#", "#.......#", "#.......#", "#########"]}
