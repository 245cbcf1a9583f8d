@tool
extends "../suite.gd"


func test_configs_stages_and_plugins_are_in_the_pack():
	check(OS.has_feature("template"))
	var map = load("res://level.tscn").instantiate()
	map.tile_set = load("res://tank_tileset.gd").build()
	add_child(map)
	same(map.last_error, "")
	var counts = ["towers", "pond_points", "flags"].map(func(x): return map.get_points(x).size())
	same(counts, [5, 3, 4])
	map.overrides = {"flags.count": 99}
	check_error(map, "the flags do not fit")


func test_samples_and_images_are_in_the_pack():
	var map = generated_map({config = "res://maps/town.yaml", plugins = ["res://flags"]})
	var grass = map.get_tile_layer("grass")
	same(grass.get_cell_atlas_coords(Vector2i.ZERO), Vector2i(1, 0))
	same(grass.tile_set.get_source(0).texture.get_size(), load("res://art/plain.png").get_size())


func test_a_scene_is_read_by_its_uid():
	var map = new_map({config = "res://maps/yard.yaml"})
	same(await map.generate_async(), OK)
	same(map.get_layer("ground").wall.size(), 24)
	same(map.get_layer("player_start")[0].cell, Vector2i(6, 3))


func test_the_built_in_config_and_art_work():
	var map = new_map()
	same(await map.generate_async(), OK)
	same(map.get_node("grass").get_used_cells().size(), 47 * 24)


func test_a_file_that_was_left_out_is_explained():
	check_error(new_map({config = "res://private.yaml"}), "in the exported game")
	var memory = FileAccess.open("/proc/self/maps", FileAccess.READ)
	while not memory.eof_reached():
		var line = memory.get_line()
		if ".so" in line:
			print("loaded ", line.substr(line.find("/")))
