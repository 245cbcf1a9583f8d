# Rooms with fixed doors that may not be turned, so that many links need bends.
extends: plain.yaml
stages:
  - id: rooms
    templates:
      - {rotate: false, rows: ["###D###", "#.....#", "#.....#", "#.....#", "#######"]}
      - {rotate: false, rows: ["#######", "#.....#", "D.....D", "#.....#", "#######"]}
      - {rotate: false, rows: ["#####D###", "#.......#", "#.#####.#", "#.#   #.D", "###   ###"]}
      - {rotate: false, rows: ["###D###", "#.....#", "D.....D", "#.....#", "#.....#", "###D###"]}
