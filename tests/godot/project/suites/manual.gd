@tool
extends "../suite.gd"
## The examples of docs/godot.md, which the test saves into res://manual.


func test_the_level():
	var level = load("res://manual/level.gd").new()
	var player = Node2D.new()
	player.name = "Player"
	level.add_child(player)
	var map = MapstageMap.new()
	map.name = "MapstageMap"
	level.add_child(map)
	add_child(level)
	same(player.global_position, map.cell_to_position(Vector2i(44, 8)))
	player.position = Vector2.ZERO
	await level.next_level(2)
	same([map.get_seed(), map.get_points("towers").size()], ["2", 6])
	same(player.global_position, map.player_start_pos)


func test_the_tower():
	var original = load("res://manual/tower.gd").new()
	var scene = PackedScene.new()
	scene.pack(original)
	original.free()
	var map = new_map()
	map.scenes["towers"] = scene
	same(map.generate(), OK)
	var tower = map.get_instances("towers")[0]
	check(map.is_blocked(tower.cell))
	tower.destroy()
	check(not map.is_blocked(tower.cell))


func test_the_builder_and_the_saves():
	var builder = load("res://manual/builder.gd").new()
	var saves = load("res://manual/saves.gd").new()
	add_child(builder)
	add_child(saves)
	var map = generated_map()
	builder.map = map
	saves.map = map
	var way = builder.way_to_base(map.enemy_start_pos)
	same([builder.build(way[0]), builder.build(way[9])], [false, true])
	check(way[9] not in builder.way_to_base(map.enemy_start_pos))
	var text = saves.save_game()
	map.seed = 8
	map.generate()
	check(saves.load_game(text) and map.get_cell("items", way[9]) == "tower")


func test_the_description():
	var tiles = load("res://tank_tileset.gd").build()
	tiles.set_terrain_name(0, 0, "Dirt Path")
	var map = generated_map({tile_set = tiles, tileset_description = "res://manual/tank_art.yaml"})
	same(map.get_tile_layer("items").get_cell_source_id(map.get_layer("items").stone[0]), 10)
	same(map.get_tile_layer("road").get_cell_atlas_coords(Vector2i(1, 10)), Vector2i(1, 0))


func test_the_houses():
	var plain = load("res://plain_tiles.gd")
	var tiles = plain.build()
	plain.add_solid(tiles, "house", 3)
	var map = generated_map({config = "res://manual/houses.yaml", tile_set = tiles})
	same([map.get_layer("items").house.size(), map.last_warnings.size()], [4 * 9, 0])


func test_the_stage():
	var map = new_map({config = "res://manual/treasure.yaml"})
	map.register_stage("chests", load("res://manual/chests.gd"))
	same(map.generate(), OK)
	same(map.get_layer("chests").filter(func(chest): return chest.gold >= 10).size(), 3)


func test_the_saved_world():
	var game = load("res://manual/overland.gd").new()
	var world = MapstageWorld.new()
	world.name = "MapstageWorld"
	world.seed = 7
	var player = Node2D.new()
	player.name = "Player"
	world.add_child(player)
	world.targets.append(player)
	game.add_child(world)
	add_child(game)
	var cell = Vector2i(987_654_321, -123_456_789)
	world.teleport(cell)
	game.build_bridge(cell)
	var saved = game.save_game()
	world.seed = 8
	same(world.generate(), OK)
	game.load_game(saved)
	same([world.position_to_cell(player.position), world.get_cell("road", cell)], [cell, "bridge"])


func test_the_stage_of_a_world():
	var world = MapstageWorld.new()
	world.config = "res://manual/marsh.yaml"
	world.seed = 1
	world.register_stage("reeds", load("res://manual/reeds.gd"))
	world.load_screen = false
	add_child(world)
	same([world.last_error, world.check_reaches(Rect2i(0, 0, 60, 60))], ["", OK])
	var reeds = 0
	for index in 128 * 128:
		reeds += int(world.get_cell("reeds", Vector2i(128 + index % 128, -1 - (index >> 7))) != "")
	check(reeds > 0)
