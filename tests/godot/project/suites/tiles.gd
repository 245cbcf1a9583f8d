@tool
extends "../suite.gd"

const Tank = preload("../tank_tileset.gd")
const STEPS = {"N": Vector2i.UP, "E": Vector2i.RIGHT, "S": Vector2i.DOWN, "W": Vector2i.LEFT}


func check_roads_join(map):
	var layer = map.get_tile_layer("road")
	var road = map.get_layer("road").road
	for cell in road:
		var links = "".join(STEPS.keys().filter(func(side): return cell + STEPS[side] in road))
		var straight = "EW" if links in ["E", "W"] else "NS"
		same(layer.get_cell_atlas_coords(cell), Tank.ROADS.get(links, Tank.ROADS[straight]))


func check_ground_shows_blocking(map):
	var grass = map.get_tile_layer("grass")
	same(grass.get_used_cells().size(), 47 * 24)
	for cell in grass.get_used_cells():
		same(grass.get_cell_atlas_coords(cell), Vector2i(0, int(map.is_blocked(cell))))


func test_roads_join_by_terrain_bits_with_no_centre_terrain():
	var map = new_map({tile_set = Tank.build(), tileset_description = "res://art/tank.yaml"})
	for number in 20:
		map.seed = number
		same(map.generate(), OK)
		check_roads_join(map)
	check_ground_shows_blocking(map)
	same(map.get_tile_layer("road").tile_set, map.tile_set)


func test_a_tile_set_that_names_its_meanings_needs_no_description():
	var tiles = Tank.build()
	tiles.add_terrain(0)
	tiles.set_terrain_name(0, 0, "Road")
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "meaning")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	for y in 2:
		tiles.get_source(0).get_tile_data(Vector2i(0, y), 0).set_custom_data("meaning", "grass")
	for source in [[5, "Border Tree"], [6, "tree"], [10, "stone"]]:
		tiles.get_source(source[0]).resource_name = source[1]
	tiles.get_source(10).get_tile_data(Vector2i(1, 0), 0).probability = 0
	var map = generated_map({tile_set = tiles})
	check_roads_join(map)
	check_ground_shows_blocking(map)
	var looks = [0, 1, 2].map(
		func(x): return map.get_node("items").get_used_cells_by_id(10, Vector2i(x, 0)).size() > 0
	)
	same(looks, [true, false, true])


func test_a_description_can_name_a_terrain_and_the_tile_set():
	var tiles = Tank.build()
	tiles.set_terrain_name(0, 0, "Sand")
	ResourceSaver.save(tiles, "user://tank.tres")
	var text = FileAccess.get_file_as_string("res://art/tank.yaml") + "godot: user://tank.tres\n"
	var map = new_map({tileset_description = write("user://sand.yaml", text)})
	check_error(map, "no tile for road")
	text = text.replace("  water", "  road: {like: sand}\n  water")
	map.tileset_description = write("user://sand_road.yaml", text)
	same(map.generate(), OK)
	check_roads_join(map)


func test_the_shipped_description_fits_the_game():
	var shipped = {tileset = "battle_tank"}
	var map = generated_map({tile_set = Tank.build(), overrides = shipped})
	check_roads_join(map)
	check_ground_shows_blocking(map)
	map.tile_set = null
	check_error(map, "give the node a tile_set")


func test_the_built_in_tile_set_reads_back_from_its_own_terrains():
	var plain = generated_map()
	var read = generated_map({tile_set = plain.get_node("grass").tile_set})
	var bits = func(map, cell):
		var data = map.get_node("road").get_cell_tile_data(cell)
		return Tank.SIDES.values().map(data.get_terrain_peering_bit)
	for cell in plain.get_layer("road").road:
		same(bits.call(read, cell), bits.call(plain, cell))
	for cell in read.get_node("grass").get_used_cells():
		var polygon = read.get_node("grass").get_cell_tile_data(cell).get_navigation_polygon(0)
		same(polygon == null, read.is_blocked(cell))


func test_the_built_in_tile_set_outlives_its_nodes():
	var map = generated_map()
	var id = map.get_tile_layer("grass").tile_set.get_instance_id()
	map.free()
	same(generated_map().get_tile_layer("grass").tile_set.get_instance_id(), id)


func test_positions_follow_the_tile_size():
	var map = new_map({tile_set = Tank.build(), tileset_description = "res://art/tank.yaml"})
	map.tile_set.tile_size = Vector2i(16, 8)
	map.generate()
	same(map.enemy_start_pos, map.get_node("road").map_to_local(Vector2i(1, 8)))


func test_wrong_tile_sets_are_refused_by_name():
	var map = new_map({tile_set = Tank.build(), tileset_description = "res://art/tank.yaml"})
	map.tile_set.get_source(0).remove_tile(Vector2i(0, 1))
	check_error(map, "the TileSet has no tile [0, 1]")
	map.tile_set.remove_source(6)
	check_error(map, "source 6")
	map.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	check_error(map, "is hexagonal")
	map.tile_set.tile_shape = TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE
	check_error(map, "is half-offset")
