atlases:
  - image: plain.png
fallback: [1, 0]
