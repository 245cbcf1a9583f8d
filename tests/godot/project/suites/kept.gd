@tool
extends "../suite.gd"
## Plays the scene that suites/keeping.gd painted and saved.


func test_the_game_has_the_map_that_the_editor_showed():
	var map = load("res://kept.tscn").instantiate()
	add_child(map)
	same(map.last_error, "")
	same(map.get_hash(), FileAccess.get_file_as_string("res://kept.txt"))
	check(not map.get_node("painted/grass").enabled)
	await settle()
	check(collides(map, Vector2i(20, 8)), "the lake")
