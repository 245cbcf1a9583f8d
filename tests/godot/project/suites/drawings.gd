@tool
extends "../suite.gd"
## Scenes as drawings, and TileSets as rules.

const Plain = preload("../plain_tiles.gd")
const MEANINGS = ["grass", "wall", "road", "stone", "floor", "door", "tree"]
const GLYPHS = ".#=o_D^"

var _count = 0


func new_tiles(shape = TileSet.TILE_SHAPE_SQUARE):
	return Plain.build(Vector2i(32, 16), shape, MEANINGS)


func child(parent, node, node_name):
	node.name = node_name
	parent.add_child(node)
	node.owner = parent.owner if parent.owner else parent
	return node


func painted(parent, node_name, tiles, rows, origin = Vector2i.ZERO):
	var layer = child(parent, TileMapLayer.new(), node_name)
	layer.tile_set = tiles
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] in GLYPHS:
				layer.set_cell(origin + Vector2i(x, y), GLYPHS.find(rows[y][x]), Vector2i.ZERO)
	return layer


func saved(resource, extension):
	_count += 1
	var path = "user://drawing_%d.%s" % [_count, extension]
	same(ResourceSaver.save(resource, path), OK)
	return path


## Frees the root.
func packed(root, extension = "tscn"):
	var scene = PackedScene.new()
	root.name = "Root"
	scene.pack(root)
	root.free()
	return saved(scene, extension)


func config(stages):
	_count += 1
	return write("user://drawing_%d.yaml" % _count, "stages: [%s]" % stages)


func loading(path, more = ""):
	return config("{use: load, file: '%s'%s}" % [path, more])


func generate_in_background(map):
	var result = ERR_SKIP
	# In the editor, the node's own preview may overtake the call.
	while result == ERR_SKIP:
		await get_tree().process_frame
		result = await map.generate_async()
	same(result, OK)


func test_layers_and_markers_become_a_map():
	for extension in ["tscn", "scn"]:
		var root = Node2D.new()
		var tiles = new_tiles()
		var ground = painted(root, "Ground", tiles, ["#####", "#.=.#", "#...#"], Vector2i(-7, 4))
		painted(root, "Props", tiles, ["o"], Vector2i(-5, 6)).position = Vector2(32, 0)
		child(root, Marker2D.new(), "EnemyStart").position = ground.map_to_local(Vector2i(-6, 5))
		var chests = child(root, Node2D.new(), "Chests")
		chests.position = Vector2(5, 5)
		var chest = child(chests, Marker2D.new(), "Gold")
		chest.position = ground.map_to_local(Vector2i(-6, 6)) - chests.position
		chest.set_meta("coins", 12)
		var map = new_map({config = loading(packed(root, extension))})
		await generate_in_background(map)
		same(map.get_bounds(), Rect2i(0, 0, 5, 3))
		same(map.get_layer("ground").wall.size(), 9)
		same(map.get_layer("road").road, [Vector2i(2, 1)])
		same(map.get_layer("items").stone, [Vector2i(3, 2)])
		same(map.get_layer("walkable").size(), 5)
		same(map.get_layer("enemy_start")[0].cell, Vector2i(1, 1))
		var point = map.get_layer("chests")[0]
		same([point.cell, point.name, point.coins], [Vector2i(1, 2), "Gold", 12])


func test_every_isometric_layout_gives_the_same_cells():
	for layout in 6:
		for axis in 2:
			var tiles = new_tiles(TileSet.TILE_SHAPE_ISOMETRIC)
			tiles.tile_layout = layout
			tiles.tile_offset_axis = axis
			var root = Node2D.new()
			var layer = painted(root, "Ground", tiles, [])
			for index in 12:
				var cell = Vector2i(index & 3, index >> 2) - Vector2i(2, 5)
				var pixel = Vector2((cell.x - cell.y) * 16, (cell.x + cell.y) * 8)
				var place = layer.local_to_map(pixel + layer.map_to_local(Vector2i.ZERO))
				layer.set_cell(place, int(index in [1, 7]), Vector2i.ZERO)
			var map = generated_map({config = loading(packed(root))})
			same(map.get_bounds(), Rect2i(0, 0, 4, 3))
			same(map.get_layer("ground").wall, [Vector2i(1, 0), Vector2i(3, 1)])


func test_one_scene_holds_rooms_a_piece_and_a_sample():
	var root = Node2D.new()
	var tiles = new_tiles()
	var rooms = child(root, Node2D.new(), "Rooms")
	var hall = painted(rooms, "Hall", tiles, ["##D##", "#___#", "D___D", "#___#", "##D##"])
	child(hall, Marker2D.new(), "Loot2").position = hall.map_to_local(Vector2i(1, 1))
	painted(root, "Cairn", tiles, ["o^o"], Vector2i(20, 0))
	painted(root, "Walls", tiles, ["......", ".##...", ".##...", "......"], Vector2i(0, 20))
	var path = packed(root)

	var stages = "{use: parameters, size: [50, 40]}, {use: plan_random, rooms: 4}, "
	stages += "{use: rooms, templates: [{file: '%s#Rooms/Hall'}]}" % path
	same(generated_map({config = config(stages)}).get_points("loot").size(), 4)

	stages = "{use: parameters}, {use: grass}, {use: free_cells}, "
	stages += "{use: prefab, count: 3, pieces: [{file: '%s#Cairn'}]}" % path
	same(generated_map({config = config(stages)}).get_layer("items").stone.size(), 6)

	for sample in ["'%s#Walls'", "'%s#Walls', sample_layer: Walls"]:
		stages = "{use: parameters}, {use: wfc, wrap: true, sample: %s}" % (sample % path)
		check(generated_map({config = config(stages)}).get_layer("ground").wall.size() > 20)
	check_error(new_map({config = loading(path + "#Hal")}), "no node Hal: did you mean Hall?")


func test_instances_and_their_changes_count():
	var inner = Node2D.new()
	painted(inner, "Ground", new_tiles(), ["#.", ".."])
	var part = load(packed(inner))
	var root = Node2D.new()
	for index in 2:
		var instance = part.instantiate(PackedScene.GEN_EDIT_STATE_DISABLED)
		child(root, instance, "Part%d" % index).position = Vector2(64 * index, 0)
	var map = generated_map({config = loading(packed(root))})
	same(map.get_layer("ground").wall, [Vector2i(0, 0), Vector2i(2, 0)])


func test_a_scene_that_the_program_wrote_comes_back():
	var made = generated_map()
	var map = generated_map({config = loading("res://expected.tscn")})
	same(map.get_bounds(), made.get_bounds())
	for layer in ["grass", "road", "items", "tree", "border", "walkable"]:
		same(map.get_layer(layer), made.get_layer(layer))
	same(map.get_points("towers").size(), 8)


func test_the_nodes_description_and_large_tiles_count():
	var tiles = new_tiles()
	Plain.add(tiles, "")
	Plain.add_solid(tiles, "barn", 3)
	var tiles_path = saved(tiles, "tres")
	tiles = load(tiles_path)
	var root = Node2D.new()
	var ground = painted(root, "Ground", tiles, [".....", ".....", "....."])
	ground.set_cell(Vector2i.ZERO, 7, Vector2i.ZERO)
	painted(root, "Houses", tiles, []).set_cell(Vector2i(2, 1), 8, Vector2i.ZERO)
	var path = packed(root)
	var barn = {"meanings.barn": "{role: thing, blocks: true, size: [3, 3]}"}
	var map = new_map({config = loading(path), overrides = barn})
	check_error(map, "the tile at (0, 0) of Ground stands for no meaning")
	map.config = loading(path, ", legend: {'7:0,0': sand}")
	same(map.generate(), OK)
	same(map.get_layer("ground").sand, [Vector2i.ZERO])

	var art = write("user://named.yaml", "tiles: {dirt: {source: 7, at: [0, 0]}}")
	map = generated_map(
		{config = loading(path), overrides = barn, tile_set = tiles, tileset_description = art}
	)
	same(map.get_layer("ground").dirt, [Vector2i.ZERO])
	same(map.get_layer("items").barn.size(), 9)
	same(map.get_layer("items").barn[0], Vector2i(1, 0))


func test_a_scene_and_an_image_are_found_by_uid():
	same(generated_map({config = "res://maps/yard.yaml"}).get_bounds(), Rect2i(0, 0, 8, 5))
	var part = loading("uid://bq7yard3k1m2n#Ground")
	same(generated_map({config = part}).get_bounds(), Rect2i(0, 0, 8, 5))
	check_error(new_map({config = loading("uid://b1234")}), "no file of the project has that UID")

	var image = Image.create_empty(6, 4, false, Image.FORMAT_RGB8)
	image.save_png("user://black.png")
	var id = ResourceUID.create_id()
	ResourceUID.add_id(id, "user://black.png")
	var png = loading(ResourceUID.id_to_text(id), ", legend: {'#000000': sand}")
	same(generated_map({config = png}).get_layer("grass").sand.size(), 24)

	var uid = ResourceUID.id_to_text(ResourceLoader.get_resource_uid("res://art/plain.png"))
	var text = FileAccess.get_file_as_string("res://art/pictured.yaml")
	check("plain.png" in text)
	generated_map({tileset_description = write("user://uid.yaml", text.replace("plain.png", uid))})


func test_the_manuals_scene_is_read_as_it_was_last_saved():
	var map = generated_map({config = "res://manual/drawn_yard.yaml"})
	same(map.get_layer("ground").wall.size(), 24)
	check(map.get_layer("grass").is_empty(), "no ground is laid under the scene's own")
	if not Engine.is_editor_hint():
		return
	var editor = Engine.get_singleton("EditorInterface")
	var path = "res://maps/edited_yard.tscn"
	ResourceSaver.save(load("res://maps/yard.tscn").duplicate(), path)
	editor.get_resource_filesystem().update_file(path)
	map = new_map({config = loading(path)})
	same(map.generate(), OK)
	editor.open_scene_from_path(path)
	await get_tree().process_frame
	editor.get_edited_scene_root().get_node("Ground").set_cell(Vector2i(3, 4), 1, Vector2i.ZERO)
	editor.mark_scene_as_unsaved()
	editor.save_scene_as(path, false)
	same(generated_map({config = map.config}).get_layer("ground").wall.size(), 25)


func test_what_is_no_drawing_is_explained():
	check_error(new_map({config = loading("res://none.tscn")}), "there is no PackedScene")
	check_error(new_map({config = loading(packed(Node2D.new()))}), "no TileMapLayer here")
	check_error(new_map({config = loading(saved(new_tiles(), "tres"))}), "is no drawing")
	var root = Node2D.new()
	painted(root, "Ground", new_tiles(), [".."])
	child(root, Marker2D.new(), "Lost").position = Vector2(900, 0)
	check_error(new_map({config = loading(packed(root))}), "Lost lies outside the tiles")


func test_wfc_takes_its_rules_from_terrains():
	var path = saved(Plain.corner_set(TileSet.TILE_SHAPE_SQUARE, [[0, 1], [1, 2]]), "tres")
	var stages = "{use: parameters, enemy_start: [], player_start: []}, {use: wfc, wang: '%s'}"
	var map = new_map({config = config(stages % path), tile_set = load(path)})
	await generate_in_background(map)
	var ground = map.get_layer("ground")
	check(ground.grass and ground.sand and ground.water, "all three show")
	same(map.get_layer("walkable").size(), ground.grass.size() + ground.sand.size())
	map.overrides = {"wfc.weights": "{water: 0}"}
	same(map.generate(), OK)
	same(map.get_layer("ground").get("water", []), [])
	var plain = saved(new_tiles(), "tres")
	check_error(new_map({config = config(stages % plain)}), "this tileset has no terrains")


func test_a_tile_outside_its_texture_is_left_out():
	var tiles = Plain.build()
	var atlas = Plain.add(tiles, "flower", Vector2i.ONE, 3)
	atlas.texture = tiles.get_source(0).texture
	check(atlas.has_tiles_outside_texture())
	generated_map({tile_set = tiles})


func test_kept_cells_come_from_overrides():
	var lake = {tile = "water", cells = [[18, 4, 8, 11], Vector2i(3, 1)]}
	var map = generated_map({overrides = {keep = [lake]}})
	same(map.get_layer("grass").water.size(), 89)
