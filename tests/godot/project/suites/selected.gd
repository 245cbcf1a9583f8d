@tool
extends "../suite.gd"
## Runs in both exports, of which one has only the selected scenes.


func test_what_a_scenes_nodes_name_is_in_the_pack():
	var level = load("res://named.tscn").instantiate()
	add_child(level)
	var drawn = level.get_node("Drawn")
	same(drawn.last_error, "")
	same(drawn.get_tile_layer("shore").get_used_cells().size(), 4)
	same(level.get_node("Yard").get_layer("ground").wall.size(), 24)
	var described = level.get_node("Described")
	same(described.last_error, "")
	check(described.get_tile_layer("grass").tile_set.get_source(0).texture.get_width() > 16)


func test_the_export_adds_no_setting_and_no_excluded_file():
	same(get_tree().root.get_child_count(), 1)
	check(not FileAccess.file_exists("res://secret/dlc.yaml"))
