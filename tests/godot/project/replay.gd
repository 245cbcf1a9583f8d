extends MapstageStage
## Makes saved changes as a last stage, so that their tiles are chosen as for any whole map.

static var saved = {}
static var tile_layers = []


func _declare():
	changes("walkable", Kind.MASK)
	for layer in tile_layers:
		changes(layer, Kind.TILES)


func _run():
	for change in saved.changes:
		var cell = Vector2i.ZERO
		for step in change.cells.split(" "):
			cell += Vector2i(step.get_slice(",", 0).to_int(), step.get_slice(",", 1).to_int())
			for tile in change.get("tiles", []):
				set_tile(tile[0], cell, tile[1], tile[2])
			if "walkable" in change:
				set_mask("walkable", cell, change.walkable)
	return true
