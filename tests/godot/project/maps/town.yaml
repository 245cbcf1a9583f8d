# The export must find the sample and the image, although it does not know the stage before them.
extends: ../town/wfc_town.yaml
tileset: ../art/pictured.yaml
stages:
  - {use: flags, before: town}
