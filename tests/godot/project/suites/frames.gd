@tool
extends "../suite.gd"
## What takes several frames: threaded generation, and navigation.

const LARGE = {"parameters.size": [100, 70]}


func all_tiles(map):
	return map.get_children().map(tiles_of)


## It is freed at once, as two maps' navigation would overlap.
func tiles_made_with(properties):
	var map = generated_map(properties)
	var tiles = all_tiles(map)
	map.free()
	return tiles


func path_between(map, from, to):
	var query = NavigationPathQueryParameters2D.new()
	query.map = map.get_world_2d().navigation_map
	query.start_position = from
	query.target_position = to
	query.path_postprocessing = NavigationPathQueryParameters2D.PATH_POSTPROCESSING_EDGECENTERED
	query.set("path_search_max_polygons", 0)
	var result = NavigationPathQueryResult2D.new()
	if NavigationServer2D.map_get_iteration_id(query.map) > 0:
		NavigationServer2D.query_path(query, result)
	return result.path


func reaches(map, to):
	var path = path_between(map, map.enemy_start_pos, to)
	return not path.is_empty() and path[0] == map.enemy_start_pos and path[-1].distance_to(to) < 1


func check_navigation(map):
	var tower = map.get_tower_points()[0]
	await until(func(): return reaches(map, map.player_start_pos) and not reaches(map, tower))
	var path = path_between(map, map.enemy_start_pos, map.player_start_pos)
	for index in path.size() - 1:
		check(not map.is_blocked(map.position_to_cell((path[index] + path[index + 1]) / 2)))
	map.set_blocked(map.position_to_cell(tower), false)
	await until(reaches.bind(map, tower))


func test_navigation_avoids_what_blocks_and_opens_with_the_ground():
	await check_navigation(generated_map({overrides = {"stones.clusters": 50}}))


func test_navigation_misses_no_change_that_follows_another_closely():
	var map = generated_map()
	for index in 4:
		var tower = map.get_tower_points()[index]
		for change in range(index + 2, 0, -1):
			map.set_blocked(map.position_to_cell(tower), change % 2 == 0)
			await get_tree().process_frame
		await until(reaches.bind(map, tower), 10)


func test_navigation_joins_the_spawns_on_other_ground():
	var map = new_map()
	for config in ["caves", "dungeon", "island", "wfc_town"]:
		map.config = config
		same(map.generate(), OK)
		await until(func(): return reaches(map, map.player_start_pos), 10)


func test_navigation_follows_walkable_where_no_art_is_marked_as_ground():
	await check_navigation(generated_map({tileset_description = "res://art/pictured.yaml"}))


func test_a_crypt_has_scenes_on_its_points_and_a_way_through_its_locks():
	var thing = load("res://thing.tscn")
	var scenes: Dictionary[String, PackedScene] = {"locks": thing, "keys": thing, "enemies": thing}
	var map = generated_map({config = "crypt", scenes = scenes})
	for layer in scenes:
		var points = map.get_layer(layer)
		check(points.size() > 1)
		same(
			map.get_instances(layer).map(func(node): return [node.cell, node.key + node.kind]),
			points.map(func(point): return [point.cell, point.get("key", point.get("kind"))])
		)
	check(map.get_points("doors").size() > 1 and not map.has_node("doors"))

	var stairs = map.get_points("stairs")[0]
	var way = func(): return path_between(map, map.player_start_pos, stairs)
	await until(func(): return not way.call().is_empty() and way.call()[-1].distance_to(stairs) < 1)
	await settle()
	for lock in map.get_instances("locks"):
		check(not collides(map, lock.cell) and not map.is_blocked(lock.cell))
		map.set_blocked(lock.cell, true)
	await until(func(): return not way.call().is_empty() and way.call()[-1].distance_to(stairs) > 1)


func test_the_layers_own_navigation_does_the_same():
	var map = generated_map({merge_navigation = false, position = Vector2(640, 6400)})
	check(map.get_node("grass").navigation_enabled)
	await check_navigation(map)


func test_navigation_after_a_threaded_fill():
	var map = new_map({overrides = LARGE})
	await map.generate_async()
	await check_navigation(map)


func test_polygons_that_cover_part_of_a_tile_are_left_to_the_layers():
	var tiles = load("res://tank_tileset.gd").build()
	var map = generated_map({tile_set = tiles, tileset_description = "res://art/tank.yaml"})
	check(not map.get_node("grass").navigation_enabled)
	var polygon = tiles.get_source(0).get_tile_data(Vector2i.ZERO, 0).get_navigation_polygon(0)
	polygon.vertices = Transform2D().scaled(Vector2(1, 0.5)) * polygon.vertices
	map.reload()
	map.generate()
	check(map.get_node("grass").navigation_enabled)


func test_a_threaded_map_is_the_same_map_and_leaves_nothing_of_the_last():
	var map = generated_map({seed = 1, overrides = LARGE, frame_budget = 1})
	map.seed = 7
	map.overrides = {}
	var frame = Engine.get_process_frames()
	map.generate_async()
	same(map.get_seed(), "1")
	await map.generated
	check(Engine.get_process_frames() > frame + 3)
	same(all_tiles(map), tiles_made_with({}))


func test_a_tall_map_after_a_wide_one_takes_frames_for_the_two_alone():
	var map = generated_map({overrides = {"parameters.size": [600, 22]}, frame_budget = 0})
	map.overrides = {"parameters.size": [45, 600]}
	map.generate_async()
	await until(func(): return map.get_bounds().size.y > 600)
	var frame = Engine.get_process_frames()
	await map.generated
	# With no time to spend, a frame fills one block. A rectangle round both has 1,521.
	check(Engine.get_process_frames() - frame < 300)
	same(all_tiles(map), tiles_made_with({overrides = map.overrides}))


func test_a_large_map_has_larger_quadrants_unless_the_game_chose_them():
	var map = generated_map({frame_budget = 100})
	var sizes = func(): return ["grass", "road"].map(
		func(layer): return map.get_node(layer).rendering_quadrant_size
	)
	map.get_node("road").rendering_quadrant_size = 8
	map.overrides = {"parameters.size": [520, 520]}
	await map.generate_async()
	same(sizes.call(), [32, 8])
	same(map.get_node("grass").get_used_cells().size(), map.get_layer("grass")["grass"].size())
	map.overrides = {}
	map.generate()
	same(sizes.call(), [16, 8])


func test_the_latest_request_wins():
	var map = new_map({overrides = LARGE, frame_budget = 1})
	var results = []
	var signals = []
	var request = func(): results.append(await map.generate_async())
	map.generated.connect(func(): signals.append(map.get_seed()))
	request.call()
	await until(func(): return map.has_map() and map.get_node("grass").get_used_cells())
	request.call()
	map.seed = 8
	map.overrides = {}
	await request.call()
	same([results, signals], [[ERR_SKIP, ERR_SKIP, OK], ["8"]])
	same(all_tiles(map), tiles_made_with({seed = 8}))


func test_a_failure_completes_the_map_that_it_interrupted():
	var map = new_map({overrides = LARGE, frame_budget = 1})
	map.generate_async()
	await until(map.has_map)
	map.overrides = {"towers.count": 900}
	same(await map.generate_async(), FAILED)
	check("towers" in map.last_error)
	same(all_tiles(map), tiles_made_with({overrides = LARGE}))


func test_a_node_can_be_freed_while_it_works():
	for frames in [0, 4]:
		var map = new_map({overrides = {"parameters.size": [400, 400]}})
		map.generate_async()
		for frame in frames:
			await get_tree().process_frame
		map.free()
		await get_tree().process_frame
	same(get_child_count(), 0)
