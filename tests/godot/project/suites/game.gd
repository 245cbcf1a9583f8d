@tool
extends "../suite.gd"
## Changing, saving and walking a map while the game runs.

const Plain = preload("../plain_tiles.gd")
const Replay = preload("../replay.gd")
const SQUARE = TileSet.TILE_SHAPE_SQUARE
const SHORE = "res://maps/shore.yaml"

var thing = load("res://thing.tscn")


func all_tiles(map):
	var planes = {}
	for child in map.get_children():
		if child is TileMapLayer and not child.get_used_cells().is_empty():
			planes[child.name] = tiles_of(child)
	return planes


func state_of(map):
	var state = [all_tiles(map)]
	for layer in map.get_layer_kinds():
		var content = map.get_layer(layer)
		if content is Dictionary:
			content = content.keys().map(func(key): return [key, content[key]])
			content = content.filter(func(pair): return not pair[1].is_empty())
			content.sort_custom(func(a, b): return a[0] < b[0])
		state.append(content)
		state.append(map.get_instances(layer).map(func(node): return node.cell))
	return state


func path_between(map, from, to, layers = 1):
	var world = map.get_world_2d().navigation_map
	if NavigationServer2D.map_get_iteration_id(world) == 0:
		return PackedVector2Array()
	return NavigationServer2D.map_get_path(world, from, to, false, layers)


func reaches(map, to, layers = 1):
	var path = path_between(map, map.enemy_start_pos, to, layers)
	return not path.is_empty() and path[-1].distance_to(to) < 1


## Makes seeded changes from `choices`, which has meanings by layer. The tiles must then be those of
## a map that is drawn whole, and those of another node that is given the saved changes.
func check_retiling(properties, choices):
	var map = generated_map(properties)
	var random = RandomNumberGenerator.new()
	random.seed = 5
	var bounds = map.get_bounds()
	for turn in 400:
		var layer = choices.keys()[random.randi() % choices.size()]
		var size = (bounds.size - Vector2i(2, 2)).min(Vector2i(40, 20))
		var cell = bounds.position + Vector2i(random.randi() % size.x, random.randi() % size.y)
		if turn % 10 == 0:
			map.set_blocked(cell, turn % 20 == 0)
		else:
			same(map.set_cell(layer, cell, choices[layer][turn % choices[layer].size()]), OK)
	var twin = generated_map(properties)
	same(twin.apply_changes(JSON.parse_string(JSON.stringify(map.get_changes()))), OK)
	check(state_of(twin) == state_of(map), "restored %s" % properties)

	Replay.saved = map.get_changes()
	var kinds = map.get_layer_kinds()
	Replay.tile_layers = kinds.keys().filter(func(layer): return kinds[layer] == "tiles")
	var text = "{extends: '%s', stages: [{use: replay}]}"
	twin.config = write("user://replay.yaml", text % map.get_config())
	twin.register_stage("replay", Replay)
	check(twin.generate() == OK, twin.last_error)
	check(all_tiles(twin) == all_tiles(map), "retiled %s" % properties)
	map.free()
	twin.free()


func test_changes_are_retiled_as_a_whole_map_would_be():
	check_retiling({}, {road = ["road", "road", ""], items = ["stone", "", "house", "house"]})
	check_retiling({config = SHORE}, {ground = ["floor", "wall", "door", "pit", "water"]})
	check_retiling({config = SHORE}, {ground = ["house", "house", "field", "grass", "road"]})
	var isometric = {config = SHORE, overrides = {tileset = "isometric"}}
	check_retiling(isometric, {ground = ["floor", "wall", "water"]})


func test_so_are_terrains_and_large_tiles():
	for pairs in [[[0, 1], [1, 2]], [[0, 0], [-1, 1], [-1, 2]]]:
		var art = Plain.corner_set(SQUARE, pairs)
		check_retiling({config = SHORE, tile_set = art}, {ground = ["grass", "sand", "water"]})
	var tiles = Plain.build()
	Plain.add_solid(tiles, "house", 3)
	var large = {"meanings.house.size": [3, 3]}
	var town = {config = "res://maps/houses.yaml", tile_set = tiles, overrides = large}
	check_retiling(town, {items = ["stone", "house", "house", ""], tree = ["tree", ""]})


func test_collision_navigation_and_free_follow_a_cell():
	var map = generated_map()
	var cell = map.get_cells("free and inside(walkable, 1)")[40]
	var changes = []
	map.changed.connect(changes.append)
	await until(reaches.bind(map, map.cell_to_position(cell)))
	same(map.set_cell("items", cell, "stone"), OK)
	await until(func(): return not reaches(map, map.cell_to_position(cell)))
	check(collides(map, cell) and map.is_blocked(cell) and not map.get_cell("free", cell))
	map.set_cell("items", cell, "")
	await until(reaches.bind(map, map.cell_to_position(cell)))
	same([collides(map, cell), map.get_cell("free", cell)], [false, true])
	same(changes, [Rect2i(cell, Vector2i.ONE), Rect2i(cell, Vector2i.ONE)])
	map.set_blocked(cell, true)
	same(map.get_cell("free", cell), false)


func test_an_opened_wall_is_floor():
	var tiles = Plain.build(Vector2i(32, 32), SQUARE, ["cave_floor"])
	Plain.add_solid(tiles, "cave_wall", 1)
	var text = "stages: [{use: parameters}, {use: cellular}]"
	var own = {config = write("user://cave.yaml", text), tile_set = tiles}
	for properties in [{config = "caves"}, {config = "dungeon"}, own]:
		var map = generated_map(properties)
		var cell = map.get_cells("not walkable and near(walkable, 1) and (wall or cave_wall)")[9]
		await settle()
		check(collides(map, cell))
		map.set_blocked(cell, false)
		await settle()
		check(map.get_cell("ground", cell).ends_with("floor") and not collides(map, cell))
		map.free()


func test_a_wrong_change_is_refused():
	var map = generated_map()
	var before = [state_of(map), map.get_changes()]
	var wrong = [
		["set_cell", ["itmes", Vector2i.ONE, "stone"], "did you mean items"],
		["set_cell", ["items", Vector2i.ONE, "stoen"], "did you mean stone"],
		["set_cell", ["items", Vector2i.MAX, "stone"], "is not within the map"],
		["remove_point", ["towers", Vector2i.ZERO], "towers has no point at (0, 0)"],
		["apply_changes", [null], "not a value of saved changes"],
		["apply_changes", [generated_map({seed = 8}).get_changes()], "saved for another map"],
	]
	for case in wrong:
		same(map.callv(case[0], case[1]), FAILED)
		check(case[2] in map.last_error, map.last_error)
	same([state_of(map), map.get_changes()], before)
	same([map.get_cells("gras"), map.find_path(Vector2i.ZERO, Vector2i.ONE, 0)], [[], []])
	same([map.protect_routes([[]]), map.protect_routes([[1, 2]])], [FAILED, FAILED])
	var plain = generated_map({tile_set = Plain.build()})
	same(plain.set_cell("items", Vector2i.ONE, "well"), FAILED)
	check("no tile for well" in plain.last_error and not plain.is_blocked(Vector2i.ONE))
	var none = new_map()
	same([none.set_cell("items", Vector2i.ONE, ""), none.get_changes()], [FAILED, {}])
	same([none.can_block(Vector2i.ONE), none.get_rooms()], [false, []])


func test_a_save_restores_scenes_and_undoes_what_came_later():
	var map = new_map({config = "crypt"})
	for layer in ["keys", "enemies"]:
		map.scenes[layer] = thing
	map.generate()
	var untouched = [state_of(map), map.get_changes(), map.get_hash()]
	var enemies = map.get_instances("enemies")
	enemies[0].free()
	enemies[1].queue_free()
	var key = map.get_keys()[0]
	same(map.remove_point("keys", key.cell), OK)
	same(map.get_cell("items", key.cell), "")
	var saved = var_to_bytes(map.get_changes())
	await get_tree().process_frame
	var state = state_of(map)
	same(map.get_instances("enemies").size(), enemies.size() - 2)
	same(map.get_points("enemies").size(), enemies.size())
	same(map.get_hash(), untouched[2])

	enemies[2].free()
	map.set_cell("items", key.cell, "barrel")
	var damaged = bytes_to_var(saved)
	damaged.changes.pop_back()
	same([map.apply_changes(damaged), map.get_cell("items", key.cell)], [FAILED, "barrel"])
	same(map.apply_changes(bytes_to_var(saved)), OK)
	check(state_of(map) == state and is_instance_valid(enemies[3]), "loaded in play")
	map.generate()
	same(map.apply_changes(bytes_to_var(saved)), OK)
	check(state_of(map) == state, "loaded on a new map")
	same(map.apply_changes(untouched[1]), OK)
	check(state_of(map) == untouched[0], "undone")


func test_asking_for_the_towers_keeps_what_a_loaded_game_has_built():
	var map = generated_map()
	var cells = map.get_layer("towers").map(func(tower): return tower.cell)
	map.get_tower_points(4)
	map.set_blocked(cells[6], true)
	var saved = JSON.stringify(map.get_changes())
	map.generate()
	same(map.apply_changes(JSON.parse_string(saved)), OK)
	same(map.apply_changes(null), FAILED)
	map.get_tower_points(4)
	same(JSON.stringify(map.get_changes()), saved)
	map.get_tower_points(5)
	same(cells.slice(4).map(map.is_blocked), [true, false, true, false])
	map.remove_point("towers", cells[0])
	same(map.get_tower_points(5)[4], map.cell_to_position(cells[5]))
	check(map.is_blocked(cells[5]), "the tower that moved up")


func test_refused_routes_say_why():
	var map = generated_map()
	same(map.protect_routes([[Vector2i.ZERO, Vector2i(900, 0)]]), FAILED)
	check("(900, 0)" in map.last_error, map.last_error)


func test_changes_can_be_made_while_the_layers_fill():
	var large = {overrides = {"parameters.size": [120, 90]}, frame_budget = 1}
	var first = generated_map(large)
	first.scenes["towers"] = thing
	first.generate()
	first.get_instances("towers")[-1].free()
	first.set_cell("road", Vector2i(100, 80), "road")
	remove_child(first)
	var map = new_map(large.merged({scenes = first.scenes}))
	map.generate_async()
	await until(map.has_map)
	same(map.apply_changes(first.get_changes()), OK)
	await map.generated
	check(state_of(map) == state_of(first))
	first.free()


func test_a_player_may_build_a_maze_but_never_shut_it():
	var map = generated_map({config = "tower_defence"})
	var lanes = map.get_layer("route")
	var shortest = map.find_path(lanes[0][0], lanes[0][-1]).size()
	var is_open = func(): return lanes.all(func(lane): return map.find_path(lane[0], lane[-1]))
	var cells = map.get_cells("walkable")
	for index in cells.size():
		var cell = cells[index * 7919 % cells.size()]
		var allowed = map.can_block(cell)
		map.set_blocked(cell, true)
		same(allowed, is_open.call() and lanes.all(func(lane): return not map.is_blocked(lane[0])))
		if not allowed:
			map.set_blocked(cell, false)
	check(map.find_path(lanes[0][0], lanes[0][-1]).size() > shortest)
	same(map.find_path(lanes[0][0], lanes[0][-1], 2), [])
	same([map.protect_routes([]), map.can_block(lanes[0][0])], [OK, true])


func test_rooms_doors_keys_and_routes_are_read_as_positions():
	var map = generated_map({config = "crypt", position = Vector2(30, 50)})
	var start = map.get_room(map.position_to_cell(map.player_start_pos))
	check(start.role == "start" and start in map.get_rooms())
	same([map.get_room(Vector2i(-9, -9)), map.last_error], [{}, ""])
	same([map.get_room(Vector2i.ONE, "keys"), "not regions" in map.last_error], [{}, true])
	check(start.rect.has_point(map.position_to_cell(start.position)))
	check(map.get_doors().any(func(door): return start.id in [door.from, door.to]))
	for key in map.get_keys():
		same(key.position, map.cell_to_position(key.cell))
		check(map.get_locks().any(func(lock): return lock.key == key.key))
	same(map.get_keys().size(), 3)
	map.config = ""
	map.generate()
	var route = map.get_routes()[0]
	same([route[0], route[-1], map.get_keys()], [map.enemy_start_pos, map.player_start_pos, []])


func test_a_road_may_have_a_navigation_layer_of_its_own():
	for reach in [0.5, 1.0]:
		var tiles = Plain.build()
		tiles.add_navigation_layer()
		tiles.set_navigation_layer_layers(1, 2)
		var cross = NavigationPolygon.new()
		var side = 16 * reach
		if reach < 1:
			# An octagon, which meets each neighbour along the middle of a side.
			cross.vertices = [
				Vector2(-side, -16), Vector2(side, -16), Vector2(16, -side), Vector2(16, side),
				Vector2(side, 16), Vector2(-side, 16), Vector2(-16, side), Vector2(-16, -side)
			]
		else:
			cross.vertices = Plain.outline(tiles, 1)
		cross.add_polygon(PackedInt32Array(range(cross.vertices.size())))
		tiles.get_source(1).get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(1, cross)
		for merged in [true, false] if reach < 1 else [true]:
			var map = generated_map({tile_set = tiles, merge_navigation = merged})
			await settle()
			await until(reaches.bind(map, map.player_start_pos, 2), 10)
			for place in path_between(map, map.enemy_start_pos, map.player_start_pos, 2):
				var near = Vector2i(place / 32)
				check(near in map.get_cells("near(road, 1)"), str(near))
			map.free()
			await settle()


func test_scenes_go_into_the_games_own_node_and_are_sorted():
	var map = new_map()
	var own = Node2D.new()
	own.name = "Towers"
	own.y_sort_enabled = true
	own.position = Vector2(5, 9)
	own.add_child(Node2D.new())
	map.add_child(own)
	map.scenes["towers"] = thing
	map.scenes["waypoints"] = thing
	for turn in 2:
		map.generate()
		await get_tree().process_frame
		same([own.get_child_count(), own.y_sort_enabled], [9, true])
	same(map.get_instances("towers")[0].global_position, map.get_points("towers")[0])
	for sorted in [true, false]:
		map.y_sort_enabled = sorted
		for node in [map, map.get_node("items"), map.get_node("waypoints")]:
			same(node.y_sort_enabled, sorted)
		same([map.get_node("grass").z_index < 0, own.y_sort_enabled], [sorted, true])


func test_a_tiled_layer_keeps_its_look():
	var text = FileAccess.get_file_as_string("res://maps/open.tmx")
	var cells = '<data encoding="csv">0,1,0,0</data></layer>'
	var more = '<layer name="secret" visible="0">%s<group opacity="0.5">' % cells
	more += '<layer name="mist" opacity="0.5" offsetx="3" tintcolor="#ff0000">' + cells
	write("res://maps/looks.tmx", text.replace("</map>", more + "</group></map>"))
	var config = write("user://looks.yaml", "stages: [{use: load, file: 'res://maps/looks.tmx'}]")
	var map = generated_map({config = config})
	same([map.get_node("sea").visible, map.get_node("secret").visible], [true, false])
	same(map.get_node("mist").modulate, Color(1, 0, 0, 0.25))
	same(map.get_node("mist").position, Vector2(3, 0))


func test_a_window_of_a_world_and_a_tiled_map_can_be_changed():
	var text = "stages: [{use: load, file: 'res://expected.tmx'}]"
	for config in ["endless", write("user://drawn.yaml", text)]:
		var map = generated_map({config = config})
		var corner = map.get_bounds().position
		var before = all_tiles(map)
		same(map.set_cell("road", corner, "road"), OK)
		check(map.get_tile_layer("road").get_cell_tile_data(corner) != null, config)
		same(map.set_cell("road", corner, ""), OK)
		check(all_tiles(map) == before, config)
		map.free()


func test_a_cell_is_blocked_until_there_is_a_map():
	var map = new_map()
	same([map.is_blocked(Vector2i.ZERO), "no map yet" in map.last_error], [true, true])
