extends MapstageStage

enum Depth { SHALLOW, VERY_DEEP }

@export_range(0, 20) var count = 2
@export var chance = 0.5
@export var depth = Depth.SHALLOW
@export var corner = Vector2i(1, 2)
@export var tags: PackedStringArray = ["wet"]
@export var label = ""
@export var where = ""
@export_enum("none", "undeclared", "outside", "gives_up", "script_error") var fault = "none"


func _declare():
	creates("ponds", Kind.TILES)
	creates("pond_points", Kind.POINTS)
	creates("notes", Kind.RECORDS)
	creates("depths", Kind.FIELD)
	creates("streams", Kind.PATHS)
	creates("shores", Kind.REGIONS)
	reads("road", Kind.TILES)
	places_things()
	selects("where")


func _run():
	match fault:
		"undeclared":
			set_tile("road", Vector2i.ZERO, "road")
		"outside":
			set_tile("ponds", Vector2i(999, 0), "water")
		"gives_up":
			return fail("too dry")
		"script_error":
			get_layer("road").broken_on_purpose()
	var cells: Array[Vector2i] = []
	while cells.size() < count:
		var cell = Vector2i(random_int(0, get_area().size.x - 1), random_int(0, 21))
		if is_selected("where", cell) and place(cell, true):
			cells.append(cell)
			set_tile("ponds", cell, "water")
			set_field("depths", cell, -3)
			add_point("pond_points", cell, {"fish": cells.size()})
	add_path("streams", cells)
	add_region("shores", Rect2i(corner, Vector2i.ONE), {"label": label})
	add_record("notes", {"chance": chance, "depth": depth, "tags": tags, "drawn": random_float()})
	add_record("notes", {"selected": get_selection("where").size()})
	return true
