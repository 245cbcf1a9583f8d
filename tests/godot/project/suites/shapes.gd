@tool
extends "../suite.gd"
## Large tiles, isometric TileSets and the order of drawing.

const Plain = preload("../plain_tiles.gd")
const ISOMETRIC = TileSet.TILE_SHAPE_ISOMETRIC


func town(tiles, overrides = {"meanings.house.size": Vector2i(3, 3)}):
	Plain.add_solid(tiles, "house", 3)
	var config = "res://maps/houses.yaml"
	return generated_map({config = config, tile_set = tiles, overrides = overrides})


func path_across(map):
	var query = NavigationPathQueryParameters2D.new()
	query.map = map.get_world_2d().navigation_map
	query.start_position = map.enemy_start_pos
	query.target_position = map.player_start_pos
	query.path_postprocessing = NavigationPathQueryParameters2D.PATH_POSTPROCESSING_EDGECENTERED
	var result = NavigationPathQueryResult2D.new()
	if NavigationServer2D.map_get_iteration_id(query.map) > 0:
		NavigationServer2D.query_path(query, result)
	return result.path


func check_houses_collide_on_their_cells(map):
	await settle()
	var houses = map.get_layer("items").house
	same(houses.size(), 6 * 9)
	for cell in map.get_layer("grass").grass:
		same(collides(map, cell), cell in houses)
	for cell in houses:
		check(map.is_blocked(cell) and map.get_cell("tree", cell) == "", str(cell))


func test_a_large_tile_takes_and_blocks_what_it_covers():
	var map = town(Plain.build())
	same(map.last_warnings, PackedStringArray())
	await check_houses_collide_on_their_cells(map)


func test_a_large_tile_may_have_any_origin():
	var tiles = Plain.build()
	var map = town(tiles)
	var data = tiles.get_source(5).get_tile_data(Vector2i.ZERO, 0)
	data.texture_origin = Vector2i(32, 32)
	var moved = Transform2D(0, Vector2(-32, -32)) * Plain.outline(tiles, 3)
	data.set_collision_polygon_points(0, 0, moved)
	map.reload()
	same(await map.generate_async(), OK)
	await check_houses_collide_on_their_cells(map)


func test_collision_beyond_the_footprint_names_the_setting():
	var tiles = Plain.build()
	Plain.add_solid(tiles, "unused", 3)
	var map = town(tiles, {})
	same(map.last_warnings.size(), 1)
	check("set meanings.house.size to [3, 3]" in map.last_warnings[0], map.last_warnings[0])
	# It needs no map.
	map = new_map({config = map.config, tile_set = tiles, overrides = {"houses.count": 9999}})
	same(map.generate(), FAILED)
	same(map.last_warnings.size(), 1)


func test_the_warnings_of_stages_are_passed_on():
	var text = "stages: [{use: load, file: 'res://maps/open.tmx'}]"
	var map = generated_map({config = write("user://open.yaml", text)})
	check(map.last_warnings.size() == 1 and "nothing in" in map.last_warnings[0])


func test_a_large_thing_is_opened_whole_and_has_its_point_in_the_middle():
	var map = town(Plain.build())
	var corner = map.get_layer("houses")[0].cell
	var house = Rect2i(corner, Vector2i(3, 3))
	same(map.get_footprint(corner + Vector2i(2, 1)), house)
	same(map.get_points("houses")[0], map.cell_to_position(corner + Vector2i.ONE))
	map.set_blocked(corner + Vector2i(2, 0), false)
	await settle()
	same(map.get_layer("items").house.size(), 5 * 9)
	same(map.get_node("items").get_used_cells_by_id(5).size(), 5)
	for cell in [corner, corner + Vector2i.ONE, house.end - Vector2i.ONE]:
		check(not map.is_blocked(cell) and not collides(map, cell), str(cell))


func test_things_are_sorted_across_layers_only_if_they_overhang():
	var map = town(Plain.build())
	map.scenes["towers"] = load("res://thing.tscn")
	map.generate()
	for node in [map, map.get_node("items"), map.get_node("tree"), map.get_node("towers")]:
		check(node.y_sort_enabled and node.z_index == 0, node.name)
	check(map.get_node("grass").z_index < map.get_node("road").z_index, "road is above grass")
	check(map.get_node("road").z_index < 0, "things are above road")
	map.config = ""
	map.generate()
	for node in [map, map.get_node("items"), map.get_node("grass")]:
		check(not node.y_sort_enabled and node.z_index == 0, node.name)
	map.y_sort_enabled = true
	map.generate()
	check(map.get_node("items").y_sort_enabled, "the game asked for sorting")


func test_tall_walls_stand_apart_from_their_floor():
	var tiles = Plain.build(Vector2i(64, 32), ISOMETRIC, ["floor", "door"])
	Plain.add(tiles, "wall", Vector2i(1, 3))
	var config = write("user://rooms.yaml", "stages: [{use: parameters}, {use: bsp}]")
	var map = generated_map({config = config, tile_set = tiles})
	var walls = map.get_tile_layer("ground_walls")
	same(walls.get_used_cells().size(), map.get_layer("ground").wall.size())
	same(map.get_tile_layer("ground").get_used_cells_by_id(2), [])
	check(walls.y_sort_enabled and walls.z_index > map.get_tile_layer("ground").z_index)


func test_every_isometric_layout_shows_the_same_diamond():
	var map = new_map({tile_set = Plain.build(Vector2i(64, 32), ISOMETRIC)})
	map.position = Vector2(7, 9)
	for number in 12:
		map.tile_set.tile_layout = number % 6
		map.tile_set.tile_offset_axis = int(number >= 6)
		map.reload()
		same(await map.generate_async() if number % 2 else map.generate(), OK)
		var road = map.get_tile_layer("road")
		same(road.get_used_cells().size(), map.get_layer("road").road.size())
		for cell in map.get_layer("road").road + [Vector2i(-1, -1), Vector2i(-1, 4)]:
			var place = map.cell_to_position(cell)
			same(place, road.to_global(road.map_to_local(map.cell_to_coords(cell))))
			same(map.position_to_cell(place + Vector2(14, -8)), cell)
			same(map.position_to_cell(place + Vector2(18, -8)), cell + Vector2i.UP)
			same(road.get_cell_source_id(map.cell_to_coords(cell)) == 1, cell.x >= 0)


func test_an_isometric_map_collides_and_is_navigable():
	for merge in [true, false]:
		var tiles = Plain.build(Vector2i(64, 32), ISOMETRIC)
		tiles.get_source(0).create_alternative_tile(Vector2i.ZERO)
		var map = town(tiles)
		map.merge_navigation = merge
		map.generate()
		same(map.get_node("grass").navigation_enabled, not merge)
		await check_houses_collide_on_their_cells(map)
		await until(func(): return map.player_start_pos in path_across(map))
		var path = path_across(map)
		for index in range(1, path.size()):
			var cell = map.position_to_cell(path[index - 1].lerp(path[index], 0.5))
			check(not map.is_blocked(cell), str(cell))
		map.free()
		await settle()


func test_the_built_in_isometric_art_needs_no_tile_set():
	var map = generated_map({overrides = {tileset = "isometric"}})
	var road = map.get_tile_layer("road")
	same(road.tile_set.tile_shape, ISOMETRIC)
	same(map.enemy_start_pos, road.map_to_local(Vector2i(1, 8)))
	check(map.y_sort_enabled and not map.get_tile_layer("grass").navigation_enabled)
	await settle()
	check(collides(map, map.get_layer("items").stone[0]) and not collides(map, Vector2i(1, 8)))
	await until(func(): return map.player_start_pos in path_across(map))


func test_markers_and_scenes_follow_the_isometric_grid():
	var map = generated_map({tile_set = Plain.build(Vector2i(64, 32), ISOMETRIC)})
	var marker = Marker2D.new()
	marker.name = "EnemyStart"
	marker.position = map.cell_to_position(Vector2i(3, 15))
	map.points = Node2D.new()
	map.points.add_child(marker)
	map.add_child(map.points)
	map.scenes["enemy_start"] = load("res://thing.tscn")
	same(map.generate(), OK)
	same(map.get_layer("enemy_start")[0].cell, Vector2i(3, 15))
	same(map.get_instances("enemy_start")[0].position, marker.position)


func test_a_layer_can_have_its_own_tile_set():
	var own = Plain.build(Vector2i(32, 32), TileSet.TILE_SHAPE_SQUARE, ["tree"])
	var rest = Plain.build(Vector2i(32, 32), TileSet.TILE_SHAPE_SQUARE, Plain.BATTLE.slice(0, 4))
	var map = new_map({tile_set = rest})
	map.layer_tile_sets["tree"] = own
	same(map.generate(), OK)
	same([map.get_node("tree").tile_set, map.get_node("road").tile_set], [own, rest])
	same(map.get_node("tree").get_used_cells_by_id(0).size(), map.get_layer("tree").tree.size())
	map.layer_tile_sets["items"] = own
	check_error(map, "no tile for stone (layer items):")
	map.layer_tile_sets["items"] = Plain.build(Vector2i(16, 16))
	check_error(map, "the TileSet of items differs")
	map.layer_tile_sets.clear()
	map.layer_tile_sets["trees"] = own
	check_error(map, "did you mean tree")


func test_all_missing_meanings_are_named_at_once():
	var tiles = Plain.build(Vector2i(32, 32), TileSet.TILE_SHAPE_SQUARE, ["grass", "road"])
	check_error(new_map({tile_set = tiles}), "no tile for border_tree, stone, tree")
