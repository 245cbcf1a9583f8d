@tool
extends "../suite.gd"
## What a designer sets in the editor, as the running game has it.

const PlainTiles = preload("../plain_tiles.gd")


func mark(map, title, cell):
	if not map.has_node("points"):
		var points = Node2D.new()
		points.name = "points"
		map.add_child(points)
	var marker = Marker2D.new()
	marker.name = title
	marker.position = map.cell_to_position(cell)
	map.get_node("points").add_child(marker)
	return marker


func test_markers_win_over_a_spawns_stage():
	var map = generated_map({config = "dungeon"})
	var rooms = map.get_layer("rooms")
	var cells = [rooms[1].rect.position, rooms[2].rect.position]
	mark(map, "EnemyStart", cells[0])
	var player = mark(map, "PlayerStart", cells[1])
	same(map.generate(), OK)
	same([map.enemy_start_pos, map.player_start_pos], cells.map(map.cell_to_position))
	same(map.last_warnings, PackedStringArray())

	player.position = map.cell_to_position(Vector2i.ZERO)
	same(map.generate(), OK)
	check(not map.is_blocked(map.position_to_cell(map.player_start_pos)))
	var moved = "the marker of player_start is at (0, 0), but the stage spawns moved that spawn"
	check(moved in "".join(map.last_warnings), map.last_warnings)


## A config with these stages after the ground. They may name four pieces from Tiled, of 16 pixels.
func with_pieces(size, stages):
	var text = FileAccess.get_file_as_string("res://maps/open.tmx")
	for id in range(1, 5):
		write("res://maps/piece%d.tmx" % id, text.replace("1,1,1,1", "%d,0,0,0" % id))
	var ground = "{use: parameters, size: %s}, {use: grass}, {use: free_cells}" % size
	return write("res://maps/pieces.yaml", "stages: [%s, %s]" % [ground, stages])


func test_markers_are_placed_by_the_cells_of_a_tiled_piece():
	var config = with_pieces("[40, 30]", "{use: prefab, count: 1, pieces: [{file: piece1.tmx}]}")
	var map = generated_map({config = config})
	same(map.get_node("grass").tile_set.tile_size, Vector2i(16, 16))
	mark(map, "PlayerStart", Vector2i(20, 12))
	same(map.generate(), OK)
	same(map.position_to_cell(map.player_start_pos), Vector2i(20, 12))


func test_the_art_of_a_map_does_not_depend_on_the_seed_before():
	var pair = "{id: sN, use: scatter, regions: sN, size: [8, 8], count: [0, 1]}, "
	pair += "{id: gN, use: group, each: sN, stages: [{use: prefab, pieces: [{file: pieceN.tmx}]}]}"
	var stages = range(1, 5).map(func(id): return pair.replace("N", str(id)))
	var config = with_pieces("[60, 40]", ", ".join(stages))
	var map = new_map({config = config})
	var layers = {}
	for number in range(1, 5):
		map.seed = number
		same(map.generate(), OK)
		var fresh = generated_map({config = config, seed = number})
		var tiles = tiles_of(map.get_node("ground"))
		same(tiles, tiles_of(fresh.get_node("ground")))
		layers[tiles.size()] = true
	check(layers.size() > 1, "the seeds have different pieces")


func test_an_endless_world_shows_the_art_of_a_tiled_piece():
	var world = MapstageWorld.new()
	world.generate_on_ready = false
	world.config = with_pieces("endless", "{use: prefab, spacing: 6, pieces: [{file: piece2.tmx}]}")
	add_child(world)
	same(world.generate(), OK)
	same(world.cell_to_position(Vector2i(1, 0)).x - world.cell_to_position(Vector2i.ZERO).x, 16.0)


func test_an_untyped_variable_gets_the_map():
	var root = Node2D.new()
	root.set_script(load(write("user://untyped.gd", "extends Node2D\nvar map\n")))
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	var map = new_map()
	map.scenes["towers"] = scene
	same(map.generate(), OK)
	same(map.get_instances("towers")[0].map, map)


func test_a_stage_that_overrules_a_marker_is_named():
	var map = generated_map({config = "crypt"})
	mark(map, "PlayerStart", Vector2i(1, 1))
	same(map.generate(), OK)
	check("but the stage rooms moved" in "".join(map.last_warnings), map.last_warnings)


func test_picked_tiles_win_over_the_description():
	var map = generated_map({
		tile_set = load("res://tank_tileset.gd").build(),
		tileset_description = "res://art/tank.yaml",
		picked_tiles = {tree = {tiles = [{source = 5, at = Vector2i.ZERO}]}, stone = "nothing"},
	})
	var trees = map.get_layer("tree").tree
	same(map.get_tile_layer("tree").get_cell_source_id(trees[0]), 5)
	same(map.get_tile_layer("items").get_used_cells(), [])
	map.picked_tiles = {tree = {like = "oak"}}
	check_error(map, "picked_tiles: there is no art called oak")


func paint(map, layer, tile_set, source, cells):
	var folder = Node2D.new()
	folder.name = "painted"
	var node = TileMapLayer.new()
	node.name = layer
	node.tile_set = tile_set
	for cell in cells:
		node.set_cell(cell, source, Vector2i.ZERO)
	folder.add_child(node)
	map.add_child(folder)
	return node


func test_painted_tiles_are_read_through_the_nodes_art_in_any_layout():
	var tiles = PlainTiles.build(Vector2i(32, 16), TileSet.TILE_SHAPE_ISOMETRIC)
	var nameless = tiles.get_source_count()
	PlainTiles.add(tiles, "")
	var map = generated_map({tile_set = tiles})
	var cells = [Vector2i(20, 1), Vector2i(21, 1)]
	var layer = paint(map, "items", tiles, 3, cells.map(map.cell_to_coords))
	layer.set_cell(map.cell_to_coords(Vector2i(9, 1)), nameless, Vector2i.ZERO)
	same(await map.generate_async(), OK)
	same(cells.map(func(cell): return map.get_cell("items", cell)), ["stone", "stone"])
	check("painted/items: the tile at (9, 1) stands for no meaning" in "".join(map.last_warnings))


func test_a_road_that_is_painted_on_the_ground_is_a_road():
	var tiles = PlainTiles.build()
	var map = new_map({tile_set = tiles})
	paint(map, "grass", tiles, 1, [Vector2i(20, 0)])
	same(map.generate(), OK)
	same(["grass", "road"].map(map.get_cell.bind(Vector2i(20, 0))), ["grass", "road"])
	var beside = [Vector2i(19, 0), Vector2i(21, 0), Vector2i(20, 1)]
	check(beside.any(map.get_layer("road").road.has), "it is joined")


func test_a_script_can_keep_cells():
	var map = new_map({overrides = {keep = [{tile = "water", cells = [[9, 1]]}]}})
	map.kept_cells.append({tile = "water", cells = [Vector2i(20, 1), Rect2i(30, 2, 2, 2)]})
	same(map.generate(), OK)
	same(map.get_layer("grass").water.size(), 6)
	map.kept_cells.append({tile = "water", cells = ["here"]})
	check_error(map, "kept_cells: here is neither a Vector2i nor a Rect2i")
