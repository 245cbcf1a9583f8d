extends MapstageStage
## Puts a flower on some cells whose neighbour three cells to the east is water.

@export_enum("none", "own_stream", "far_east") var fault = "none"

## Tests change it, as a stage declares before it has its settings.
static var reach = 3


func _declare():
	reads("ground", Kind.TILES)
	creates("speckles", Kind.TILES)
	if reach >= 0:
		reaches(reach)


func _run():
	var wanted = get_wanted()
	if fault == "far_east" and wanted.position.x > 5000:
		return fail("too far east")
	for y in range(wanted.position.y, wanted.end.y):
		for x in range(wanted.position.x + posmod(y - wanted.position.x, 4), wanted.end.x, 4):
			if fault != "own_stream":
				draw_at(Vector2i(x, y))
			if random_float() < 0.5 and get_cell("ground", Vector2i(x + 3, y)) == "water":
				set_tile("speckles", Vector2i(x, y), "flower")
	return true
