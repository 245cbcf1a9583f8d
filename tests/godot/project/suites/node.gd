@tool
extends "../suite.gd"


func test_the_map_is_that_of_the_command_line():
	var map = generated_map()
	same("7 %s\n" % map.get_hash(), FileAccess.get_file_as_string("res://expected.hash"))
	var scene = load("res://expected.tscn").instantiate()
	add_child(scene)
	var names = map.get_children().map(func(child): return str(child.name))
	same(names, ["grass", "border", "road", "items", "tree"])
	for layer in names:
		same(tiles_of(map.get_node(layer)), tiles_of(scene.get_node(layer)))


func test_every_shipped_config_gives_the_same_map_too():
	var hashes = JSON.parse_string(FileAccess.get_file_as_string("res://hashes.json"))
	var map = new_map()
	for config in hashes:
		map.config = config
		same([config, map.generate(), "7 %s\n" % map.get_hash()], [config, OK, hashes[config]])
		for layer in map.get_layer_kinds():
			check(map.get_layer(layer) != null, layer)


func test_tiles_drawn_in_tiled_are_shown():
	var text = "stages: [{use: load, file: 'res://expected.tmx'}]"
	var map = new_map({config = write("user://drawn.yaml", text)})
	same(await map.generate_async(), OK)
	remove_child(map)
	var road = generated_map().get_tile_layer("road").get_used_cells()
	same(map.get_tile_layer("road").get_used_cells().size(), road.size())
	check(road.all(map.get_tile_layer("road").get_cell_tile_data))
	map.queue_free()


func test_layers_are_read_by_name():
	var map = generated_map()
	var expected = JSON.parse_string(FileAccess.get_file_as_string("res://expected.json"))
	var cell_of = func(pair): return Vector2i(pair[0], pair[1])
	same(map.get_bounds(), Rect2i(-1, -1, 47, 24))
	for layer in expected.layers:
		same(map.get_layer_kinds()[layer.name], layer.kind)
		var ours = map.get_layer(layer.name)
		match layer.kind:
			"points":
				var cells = layer.items.map(func(item): return cell_of.call(item.cell))
				same(ours.map(func(point): return point.cell), cells)
			"paths":
				same(ours, layer.items.map(func(path): return path.map(cell_of)))
			"mask":
				same(ours.size(), layer.data.count(1.0))
	same(map.get_cell("road", Vector2i(1, 8)), "road")
	same(map.get_cell("road", Vector2i(-9, 99)), "")
	same(map.get_layer("road").road.size(), map.get_tile_layer("road").get_used_cells().size())
	same(map.get_layer("rood"), null)


func test_it_generates_when_ready_and_says_so():
	var map = MapstageMap.new()
	var seeds = []
	map.generated.connect(func(): seeds.append(map.get_seed()))
	add_child(map)
	var first = map.get_hash()
	map.generate()
	check(seeds.size() == 2 and seeds[0] != seeds[1], "fresh seeds")
	map.seed = seeds[0]
	map.generate()
	same(map.get_hash(), first)


func test_a_script_that_extends_it_may_have_its_own_ready():
	var script = GDScript.new()
	script.source_code = "extends MapstageMap\nfunc _ready():\n\tseed = 7"
	script.reload()
	var map = script.new()
	add_child(map)
	same(map.get_seed(), "7")


func test_seeds_may_be_numbers_or_text():
	var hashes = [7, "7", "007", 7.0, "七"].map(func(x): return generated_map({seed = x}).get_hash())
	same(hashes.count(hashes[0]), 4)


func test_overrides_apply_even_when_changed_in_place():
	var map = generated_map({overrides = {"parameters.size": Vector2i(60, 30)}})
	same(map.get_bounds().size, Vector2i(62, 32))
	map.overrides["parameters.size"] = "[50, 25]"
	map.overrides["towers.count"] = 3
	map.generate()
	same(map.get_tile_layer("grass").get_used_rect().size, Vector2i(52, 27))
	same(map.get_points("towers").size(), 3)


func test_errors_reach_the_caller_and_keep_the_map():
	var map = generated_map()
	var before = [map.get_hash(), tiles_of(map.get_node("road"))]
	var messages = []
	map.failed.connect(messages.append)
	var cycle = []
	cycle.append(map)
	var wrong = [
		["overrides", {"towers.cuont": 1}, "did you mean count"],
		["overrides", {"towers.count": 900}, "seed 7: towers: there is room"],
		["overrides", {"towers.count": cycle}, "is not plain data"],
		["config", "res://none.yaml", "cannot read res://none.yaml"],
		["config", write("user://bad.yaml", "stages:\n  - use: gras\n"), "user://bad.yaml:2:"],
		["config", write("user://empty.yaml", ""), "the config is empty"],
		["tile_set", TileSet.new(), "has no tile for grass"],
	]
	for case in wrong:
		var kept = map.get(case[0])
		map.set(case[0], case[1])
		check_error(map, case[2])
		map.set(case[0], kept)
	same(messages.size(), wrong.size())
	same([map.get_hash(), tiles_of(map.get_node("road"))], before)
	same([map.generate(), map.last_error], [OK, ""])


func test_asking_before_there_is_a_map_is_harmless():
	var map = new_map()
	map.set_blocked(Vector2i.ZERO, false)
	same([map.get_tower_points(), map.get_patrol_points(), map.get_waves()], [[], [], []])
	same([map.enemy_start_pos, map.get_seed()], [Vector2.ZERO, ""])


func test_a_config_saved_on_windows_and_reload():
	var text = "extends: battle_tank\r\nstages:\r\n  - {id: towers, count: 2}\r\n"
	var file = FileAccess.open("user://地图 1.yaml", FileAccess.WRITE)
	file.store_buffer(PackedByteArray([0xff, 0xfe]) + text.to_utf16_buffer())
	file.close()
	var map = generated_map({config = "user://地图 1.yaml"})
	same(map.get_points("towers").size(), 2)
	write(map.config, text.replace("2", "3"))
	map.reload()
	map.generate()
	same(map.get_points("towers").size(), 3)


func test_the_points_node_sets_the_key_points():
	var map = new_map({position = Vector2(1000, 0)})
	var points = Node2D.new()
	points.name = "points"
	map.add_child(points)
	var places = {EnemyStart = 10, PlayerStart = 1300, TopLeft = 200, BottomRight = 1100}
	for key in places:
		var marker = Marker2D.new()
		marker.name = key
		marker.position = Vector2.ONE * places[key]
		points.add_child(marker)
	same(map.generate(), OK)
	same([map.enemy_start_pos, map.player_start_pos], [Vector2(1032, 32), Vector2(2312, 1312)])
	same(map.get_layer("road_area")[0].rect, Rect2i(3, 3, 15, 15))
	points.get_node("EnemyStart").position.x = -1
	check_error(map, "the points node")


func test_fewer_towers_leave_no_invisible_wall():
	var map = generated_map()
	var stones = map.get_layer("items").stone
	for count in [3, 8, 0, 5]:
		var towers = map.get_tower_points(count).map(map.position_to_cell)
		same(towers.size(), count)
		for y in 22:
			for x in 45:
				var cell = Vector2i(x, y)
				var shown = cell in stones or cell in towers
				var tile = map.get_node("grass").get_cell_tile_data(cell)
				same([map.is_blocked(cell), tile.get_navigation_polygon(0) == null], [shown, shown])
	same(map.get_tower_points(20).size(), 8)


func test_a_destroyed_tower_stays_open():
	var map = generated_map()
	var cell = map.position_to_cell(map.get_tower_points()[0])
	map.set_blocked(cell, false)
	map.get_tower_points()
	check(not map.is_blocked(cell))


func test_opening_a_stone_removes_it():
	var map = generated_map()
	var cell = map.get_layer("items").stone[0]
	map.set_blocked(cell, false)
	same([map.get_node("items").get_cell_source_id(cell), map.get_cell("items", cell)], [-1, ""])


func test_each_patrol_is_fresh_and_reproducible():
	var map = generated_map()
	var sets = [map.get_patrol_points(), map.get_patrol_points(), map.get_patrol_points(9)]
	check(sets[0] != sets[1])
	same(sets.map(func(stops): return stops.size()), [5, 5, 9])
	for stop in sets[2]:
		same([sets[2].count(stop), map.get_cell("road", map.position_to_cell(stop))], [1, "road"])
	map.generate()
	same([map.get_patrol_points(), map.get_patrol_points(), map.get_patrol_points(9)], sets)
	same(map.get_patrol_points(9999), [])


func test_waves():
	var path = write("user://waves.yaml", "extends: battle_tank\nstages: [{use: waves}]")
	var map = generated_map({config = path})
	var enemies = map.get_waves()
	same([enemies.size(), enemies[0].wave, enemies[-1].wave], [15, 1, 3])
	for enemy in enemies:
		check(enemy.kind in ["tank", "missile"] and enemy.speed >= 100 and enemy.speed <= 150)
		same(map.get_cell("road", map.position_to_cell(enemy.patrol[4])), "road")


func test_requirements_hold_and_metrics_are_read_by_name():
	var plain = new_map()
	var picky = new_map({overrides = {require = ["route_length >= 95"]}})
	var missed = 0
	for number in 20:
		for map in [plain, picky]:
			map.seed = number
			same(map.generate(), OK)
		missed += int(plain.get_metric("route_length") < 95)
		check(picky.get_metric("route_length") >= 95)
	check(missed > 5)
	check(is_nan(plain.get_metric("route_lenght")))
	picky.overrides.require = ["route_length >= 9000"]
	check_error(picky, "route_length >= 9000")


func test_scenes_stand_on_points():
	var map = new_map()
	map.scenes["towers"] = load("res://thing.tscn")
	for number in 2:
		map.seed = number
		map.generate()
		var things = map.get_instances("towers")
		same(things.map(func(thing): return thing.global_position), map.get_points("towers"))
		same(things[3].map.cell_to_position(things[3].cell), things[3].global_position)
	await get_tree().process_frame
	await get_tree().process_frame
	var nodes = map.find_children("*", "", true, false)
	same(nodes.filter(func(node): return "fish" in node).size(), 8)
	map.scenes["grass"] = map.scenes["towers"]
	check_error(map, "scenes names grass")


func test_own_layers_are_used_and_others_come_and_go():
	var map = new_map({overrides = {"trees.layer": 'a "b" & 树.1'}})
	var road = TileMapLayer.new()
	road.name = "Road"
	map.add_child(road)
	map.generate()
	same(map.get_tile_layer("road"), road)
	var shown = ["grass", "border", "road", "items", 'a "b" & 树.1'].map(map.get_tile_layer)
	same(map.get_children(), shown)
	map.overrides = {}
	shown[0].free()
	map.generate()
	await get_tree().process_frame
	await get_tree().process_frame
	same(map.get_children(), ["grass", "border", "road", "items", "tree"].map(map.get_tile_layer))
	same(map.get_node("grass").get_used_cells().size(), 47 * 24)
