@tool
extends "../world_suite.gd"
## What a game changes in a MapstageWorld.

## Four blocks meet here.
const CORNER = Vector2i(-128, 999_999_872)


func peopled_world(properties = {}):
	var world = new_world(properties)
	world.scenes["towers"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	return world


func towers_of(world):
	var cells = world.get_instances("towers").map(func(tower): return tower.cell)
	cells.sort()
	return cells


func nearest_tower(world):
	var towers = world.get_instances("towers")
	towers.sort_custom(func(a, b): return a.position.length() < b.position.length())
	return towers[0]


func test_a_change_on_a_border_retiles_both_sides_and_is_there_on_coming_back():
	var world = generated_world({use_start_cell = true, start_cell = CORNER, load_distance = 8})
	var cells = round_about(CORNER, 8)
	for cell in round_about(CORNER, 3):
		world.set_blocked(cell, false)
		same(world.set_cell("ground", cell, "grass"), OK)
	world.finish_loading()
	var before = picture_of(world, cells)
	for cell in [CORNER, CORNER + Vector2i.LEFT, CORNER + Vector2i.UP]:
		world.set_cell("ground", cell, "water")
		world.finish_loading()
	await settle()
	same([world.is_blocked(CORNER), collides(world, CORNER)], [true, true])
	var after = picture_of(world, cells)
	check(after != before)
	await leave_and_return(world)
	same_picture(picture_of(world, cells), after)
	same(world.get_cell("ground", CORNER + Vector2i.UP), "water")


func test_a_new_meaning_brings_its_planes_to_every_chunk():
	var world = generated_world({overrides = {"tileset": "isometric"}, load_distance = 8})
	var start = world.get_start()
	check(not world.has_node("ground_walls"))
	world.set_cell("ground", start, "wall")
	await catch_up(world)
	check(tile_in(world.get_tile_layer("ground_walls", start), world.cell_to_coords(start)))
	var cells = round_about(start, 8)
	var picture = picture_of(world, cells)
	same(cells.filter(func(cell): return not picture.has(["ground", cell])), [start])
	await leave_and_return(world)
	same_picture(picture_of(world, cells), picture)


func test_a_large_thing_is_put_and_taken_whole_across_blocks():
	var world = generated_world({use_start_cell = true, start_cell = CORNER, load_distance = 8})
	var house = Rect2i(CORNER - Vector2i.ONE, Vector2i(3, 3))
	same(world.set_cell("items", house.position, "house"), OK)
	for cell in cells_in(house):
		same([world.get_footprint(cell), world.is_blocked(cell)], [house, true])
	world.set_blocked(house.end - Vector2i.ONE, false)
	same(cells_in(house).map(func(cell): return world.get_cell("items", cell)).count(""), 9)


func test_large_things_that_touch_keep_their_places_across_blocks():
	var plain = load("res://plain_tiles.gd")
	var tiles = plain.build(Vector2i(16, 16), 0, ["grass", "water"])
	plain.add_solid(tiles, "house", 3)
	var world = generated_world({use_start_cell = true, start_cell = CORNER, tile_set = tiles})
	var houses = []
	for index in range(-6, 6):
		houses.append(Rect2i(CORNER + Vector2i(index * 3 + 1, 4), Vector2i(3, 3)))
		houses.append(Rect2i(CORNER + Vector2i(-23, index * 3 + 2), Vector2i(3, 3)))
	for house in houses:
		same(world.set_cell("items", house.position, "house"), OK)
	await leave_and_return(world)
	for house in houses:
		var cells = cells_in(house)
		same(cells.map(world.get_footprint).count(house), 9)
		var drawn = picture_of(world, cells).keys().filter(func(key): return key[0] == "items")
		same(drawn, [["items", house.get_center()]])


func test_a_destroyed_scene_stays_destroyed():
	var world = peopled_world()
	var towers = towers_of(world)
	var tower = nearest_tower(world)
	var cell = tower.cell
	var id = tower.id
	same([tower.map, tower.global_position], [world, world.cell_to_position(cell)])
	await leave_and_return(world)
	same([towers_of(world), nearest_tower(world).id], [towers, id])
	nearest_tower(world).queue_free()
	await get_tree().process_frame
	await leave_and_return(world)
	towers.erase(cell)
	same(towers_of(world), towers)
	same(world.get_points_in("towers", Rect2i(cell, Vector2i.ONE))[0].destroyed, true)


func test_a_removed_point_takes_its_scene_from_the_games_own_parent():
	var world = new_world()
	var parent = Node2D.new()
	parent.name = "towers"
	parent.position = Vector2(100, 0)
	world.add_child(parent)
	world.scenes["towers"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	var tower = nearest_tower(world)
	var cell = tower.cell
	same([tower.get_parent(), tower.global_position], [parent, world.cell_to_position(cell)])
	var told = []
	world.changed.connect(func(cells): told.append(cells))
	same([world.remove_point("towers", cell), told], [OK, [Rect2i(cell, Vector2i.ONE)]])
	await catch_up(world)
	check(not is_instance_valid(tower))
	await leave_and_return(world)
	check(cell not in towers_of(world) and world.get_points_in("towers", told[0]).is_empty())
	same(world.remove_point("towers", cell), FAILED)


func test_a_scene_that_follows_the_player_outlives_its_chunk_and_has_no_twin():
	var world = peopled_world({frame_budget = 50})
	var tower = nearest_tower(world)
	var home = tower.cell
	for way in [Vector2i(20, 0), Vector2i(-20, 0)]:
		for step in 5:
			tower.global_position = world.cell_to_position(cell_of(world) + way)
			await drive(world, way, 1)
		same([world.is_loaded(home), towers_of(world).count(home)], [way.x < 0, 1])
	check(is_instance_valid(tower))
	await leave_and_return(world)
	await get_tree().process_frame
	same([is_instance_valid(tower), towers_of(world).count(home)], [false, 1])


func test_a_removed_point_takes_a_scene_that_has_outlived_its_chunk():
	var world = peopled_world({frame_budget = 50})
	var tower = nearest_tower(world)
	for step in 5:
		tower.global_position = world.cell_to_position(cell_of(world) + Vector2i(20, 0))
		await drive(world, Vector2i(20, 0), 1)
	world.set_blocked(tower.cell, false)
	check(not world.is_loaded(tower.cell) and not tower.is_queued_for_deletion())
	same(world.remove_point("towers", tower.cell), OK)
	await catch_up(world)
	check(not is_instance_valid(tower))


func test_leaving_a_level_destroys_no_scene():
	for node in [new_map(), new_world()]:
		node.scenes["towers"] = load("res://dweller.tscn")
		node.generate()
		var none = node.get_changes()
		var saves = []
		for leaving in [node.tree_exiting, node.tree_exited]:
			leaving.connect(func(): saves.append(node.get_changes()))
		node.queue_free()
		await settle()
		same(saves, [none, none])


func test_changes_are_saved_as_json_and_restored():
	for config in [PLAINS, "battle_tank"]:
		var world = peopled_world({config = config})
		var cells = round_about(world.get_start(), 12)
		var fresh = [picture_of(world, cells), towers_of(world)]
		var none = world.get_changes()
		var tower = nearest_tower(world)
		world.set_blocked(tower.cell, false)
		tower.queue_free()
		world.set_cell("items", world.get_start() + Vector2i(-2, 1), "stone")
		var saved = JSON.stringify(world.get_changes())
		world.finish_loading()
		var changed = [picture_of(world, cells), towers_of(world)]
		check(changed[0] != fresh[0] and changed[1].size() == fresh[1].size() - 1)

		world.generate()
		same(world.get_changes(), none)
		for step in [[JSON.parse_string(saved), changed], [none, fresh]]:
			same(world.apply_changes(step[0]), OK)
			await catch_up(world)
			same_picture(picture_of(world, cells), step[1][0])
			same(towers_of(world), step[1][1])

		world.seed = 8
		world.generate()
		same(world.apply_changes(JSON.parse_string(saved)), FAILED)
		check("another map" in world.last_error)
		world.free()


func test_changes_fit_overrides_in_any_order():
	var overrides = {"meanings.tree.size": [1, 1], "meanings.bush.blocks": true}
	var saved = generated_world({overrides = overrides}).get_changes()
	var sorted = JSON.parse_string(JSON.stringify(overrides))
	same(generated_world({overrides = sorted}).apply_changes(saved), OK)


func test_a_square_that_one_save_breaks_loads_with_the_next():
	var stages = "[{id: camps, use: prefab, spacing: 20, pieces: [{file: camp.txt}], legend: %s}]"
	var legend = "{c: {tile: chest, point: loot}}"
	var config = write("user://camps.yaml", "extends: %s\nstages: %s" % [PLAINS, stages % legend])
	write("user://camp.txt", "c..\n")
	var world = generated_world({config = config})
	var none = world.get_changes()
	var cell = world.get_points_in("loot", Rect2i(1030, 1030, 100, 100))[0].cell
	world.remove_point("loot", cell)
	var saved = world.get_changes()

	write("user://camp.txt", "..c\n")
	world = generated_world({config = config})
	same(world.apply_changes(saved), OK)
	world.teleport(cell)
	check(not world.is_loaded(cell) and "remove a point" in world.last_error, world.last_error)
	same(world.apply_changes(none), OK)
	world.finish_loading()
	check(world.is_loaded(cell))


func test_a_wrong_change_is_refused_and_changes_nothing():
	var plain = load("res://plain_tiles.gd")
	var tiles = plain.build(Vector2i(16, 16), 0, ["grass", "water", "house"])
	var world = generated_world({tile_set = tiles})
	var none = world.get_changes()
	for wrong in [
		["grond", Vector2i.ZERO, "water", "did you mean ground"],
		["ground", Vector2i.ZERO, "lava", "meaning lava"],
		["ground", Vector2i.ZERO, "snow", "no tile for snow"],
		["ground", Vector2i.MAX, "water", "outside"],
	]:
		same(world.set_cell(wrong[0], wrong[1], wrong[2]), FAILED)
		check(wrong[3] in world.last_error, world.last_error)
	same([world.apply_changes({"cells": 1}), world.get_changes()], [FAILED, none])
