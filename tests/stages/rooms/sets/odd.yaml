# Rooms of very different sizes, with thick walls, no walls, and doors deep in a corner.
extends: plain.yaml
stages:
  - {id: parameters, size: [120, 120]}
  - id: rooms
    corridor_width: 2
    templates:
      - rows: ["..", ".."]
      - rows: ["......................", "......................", "......................"]
      - rows: ["########", "########", "##....##", "#D....##", "#D....D#", "##....##", "########", "########"]
      - rows: ["#####     ", "#...D     ", "#...#     ", "#...#     ", "#...##DDD#", "D........#", "##########"]
        mirror: true
      - rows: ["   ....   ", " ........ ", "....##....", "....##....", " ........ ", "   ....   "]
