extends MapstageStage
## A stage in GDScript: patches of flowers and bushes on the free grass.

@export_range(0, 1000) var patches: int = 10
@export_range(0.0, 1.0) var bush_chance: float = 0.3


func _declare() -> void:
	creates("flowers", Kind.TILES)
	places_things()


func _run() -> bool:
	var last: Vector2i = get_area().end - Vector2i.ONE
	for _patch: int in patches:
		var cell: Vector2i = Vector2i(random_int(0, last.x), random_int(0, last.y))
		for _step: int in 5:
			if place(cell, false):
				set_tile("flowers", cell, "bush" if random_float() < bush_chance else "flower")
			cell += Vector2i(random_int(-1, 1), random_int(-1, 1))
	return true
