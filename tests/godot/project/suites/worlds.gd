@tool
extends "../world_suite.gd"
## MapstageWorld: what it loads, where it puts it, and how it fails.

const Plain = preload("../plain_tiles.gd")
const Speckles = preload("../speckles.gd")


func own_tiles(shape = TileSet.TILE_SHAPE_SQUARE):
	var tiles = Plain.build(Vector2i(32, 16), shape, ["grass"])
	Plain.add_solid(tiles, "water", 1)
	Plain.add_solid(tiles, "house", 3)
	return tiles


func speckled_world(settings = ""):
	var text = "extends: %s\nstages: [{use: speckles, %s}]" % [PLAINS, settings]
	var world = new_world({config = write("user://speckled.yaml", text), load_distance = 8})
	world.register_stage("speckles", Speckles)
	return world


func test_chunks_show_what_one_map_would_in_any_art():
	var stacked = own_tiles(TileSet.TILE_SHAPE_ISOMETRIC)
	for properties in [
		{config = "endless"},
		{config = "endless", overrides = {"tileset": "isometric"}},
		{config = PLAINS, tile_set = own_tiles()},
		{config = PLAINS, tile_set = stacked},
		{config = "battle_tank"},
		{config = "crypt", overrides = {"tileset": "isometric"}},
	]:
		var map = generated_map(properties)
		var world = generated_world(properties)
		same(world.position_to_cell(world.targets[0].position), world.get_start())
		same(world.get_start(), map.position_to_cell(map.player_start_pos))
		var cells = round_about(world.get_start(), 20)
		same_picture(picture_of(world, cells), picture_of(map, cells))
		same(world.y_sort_enabled, map.y_sort_enabled)
		map.free()
		world.free()


func test_the_game_can_turn_sorting_on_and_off():
	var world = new_world()
	world.scenes["towers"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	var items = world.get_node("items")
	for sorts in [true, false]:
		world.y_sort_enabled = sorts
		var nodes = [items, world.get_node("towers")] + items.get_children()
		check(nodes.size() > 2 and nodes.all(func(node): return node.y_sort_enabled == sorts))
		same(world.get_node("ground").z_index < 0, sorts)


func test_it_loads_the_nearest_first_and_frees_what_is_behind():
	var world = new_world({load_distance = 40, frame_budget = 0})
	var loaded = []
	world.chunk_loaded.connect(func(cells): loaded.append(cells))
	world.chunk_unloaded.connect(func(cells): loaded.erase(cells))
	same(await world.generate_async(), OK)
	var start = world.get_start()
	var nearest = loaded.map(func(rect): return start.clamp(rect.position, rect.end - Vector2i.ONE))
	var away = nearest.map(func(cell): return int(cell.distance_to(start)))
	var sorted = away.duplicate()
	sorted.sort()
	same([away, away[0]], [sorted, 0])
	check(round_about(start, 40).all(world.is_loaded))
	world.frame_budget = 50
	await drive(world, Vector2i(50, 10), 4)
	check(round_about(cell_of(world), 40).all(world.is_loaded) and not world.is_loaded(start))
	same(loaded, world.get_loaded_chunks())
	same(world.get_node("ground").get_child_count(), loaded.size())


func test_each_target_and_the_screen_have_their_chunks():
	var world = generated_world({load_distance = 4})
	var start = world.get_start()
	var second = Node2D.new()
	add_child(second)
	second.position = world.cell_to_position(start + Vector2i(300, 0))
	world.targets.append(second)
	var camera = Camera2D.new()
	camera.position = world.cell_to_position(start + Vector2i(0, 300))
	add_child(camera)
	world.load_screen = true
	await catch_up(world)
	var cells = [Vector2i.ZERO, Vector2i(300, 0), Vector2i(0, 300), Vector2i(150, 0)]
	same(cells.map(func(cell): return world.is_loaded(start + cell)), [true, true, true, false])
	second.free()
	await until(func(): return not world.is_loaded(start + Vector2i(300, 0)))


func test_far_out_positions_tiles_and_collision_are_exact():
	var world = generated_world({use_start_cell = true, start_cell = FAR})
	same([cell_of(world), world.targets[0].position], [FAR, Vector2(32, 32)])
	await settle()
	var cells = round_about(FAR, 20)
	var blocked = cells.filter(world.is_blocked)
	check(blocked.size() > 10 and blocked.size() < cells.size() - 10)
	same(cells.filter(func(cell): return collides(world, cell)), blocked)
	for cell in cells:
		var layer = world.get_tile_layer("ground", cell)
		var tile = layer.get_cell_tile_data(world.cell_to_coords(cell))
		same(tile.get_custom_data("meaning"), world.get_cell("ground", cell))
	var last = Vector2i(1_000_000_000, -1_000_000_000)
	world.teleport(last)
	await get_tree().process_frame
	same([cell_of(world), world.is_loaded(last)], [last, true])
	world.teleport(last + Vector2i.RIGHT)
	check("outside the world" in world.last_error and cell_of(world) == last)


func test_the_origin_follows_and_all_keep_their_cells():
	var world = new_world({origin_limit = 640, scale = Vector2(0.3, 0.3), rotation = 0.5})
	world.scenes["towers"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	var start = world.get_start()
	var nodes = [Node2D.new(), Node2D.new(), Node2D.new()]
	world.add_child(nodes[0])
	add_child(nodes[1])
	nodes[1].add_child(nodes[2])
	for node in nodes:
		node.add_to_group("mapstage_movers")
		node.global_position = world.cell_to_position(start)
	var kept = [world.cell_to_position(start)]
	world.origin_shifted.connect(func(offset): kept[0] += offset)
	var cells = round_about(start, 3)
	var picture = picture_of(world, cells)
	await drive(world, Vector2i(6, 1), 2)
	same([world.get_origin(), cell_of(world)], [start + Vector2i(12, 2), world.get_origin()])
	for place in kept + nodes.map(func(node): return node.global_position):
		check(place.distance_to(world.cell_to_position(start)) < 0.01)
	for tower in world.get_instances("towers"):
		same(world.position_to_cell(tower.global_position), tower.cell)
	var now = picture_of(world, cells)
	check(picture.keys().all(func(key): return now[key][-1].distance_to(picture[key][-1]) < 0.01))


func test_a_new_world_undoes_the_shifts_of_the_last():
	var world = generated_world({origin_limit = 640})
	var base = Sprite2D.new()
	world.add_child(base)
	var cell = world.get_start() + Vector2i(4, 3)
	base.global_position = world.cell_to_position(cell)
	var kept = [base.global_position]
	world.origin_shifted.connect(func(offset): kept[0] += offset)
	for _load in 2:
		world.teleport(Vector2i(2000, 0))
		same(world.generate(), OK)
		same([base.global_position, kept[0]].map(world.position_to_cell), [cell, cell])


func test_nodes_in_a_folder_move_by_themselves():
	var world = generated_world({origin_limit = 640})
	var folder = Node2D.new()
	var villager = Node2D.new()
	world.add_child(folder)
	folder.add_child(villager)
	world.targets[0].reparent(folder)
	var cell = world.get_start() + Vector2i(4, 3)
	villager.global_position = world.cell_to_position(cell)
	world.teleport(Vector2i(2000, 0))
	same([folder.position, cell_of(world)], [Vector2.ZERO, Vector2i(2000, 0)])
	same(world.position_to_cell(villager.global_position), cell)


func test_a_rigid_body_and_the_collision_keep_their_cells_under_interpolation():
	get_tree().physics_interpolation = true
	var world = new_world({origin_limit = 640})
	var body = RigidBody2D.new()
	body.gravity_scale = 0
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	body.add_child(Camera2D.new())
	body.get_child(0).process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	world.add_child(body)
	world.targets[0] = body
	same(world.generate(), OK)
	body.linear_velocity = Vector2(64 * 60, 0)
	await settle()
	var first = world.get_origin()
	var path = []
	for frame in 30:
		await get_tree().physics_frame
		path.append(cell_of(world) - Vector2i(frame, 0))
	check(world.get_origin() != first and path.all(func(cell): return cell == path[0]), str(path))
	body.linear_velocity = Vector2.ZERO
	await catch_up(world)
	await settle()
	var cells = round_about(cell_of(world), 12)
	same(cells.filter(func(cell): return collides(world, cell)), cells.filter(world.is_blocked))
	get_tree().physics_interpolation = false


func test_a_placed_scene_can_be_the_target():
	var world = new_world({origin_limit = 640})
	world.scenes["player_start"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	world.targets[0] = world.get_instances("player_start")[0]
	await drive(world, Vector2i(12, 0), 1)
	var there = world.get_start() + Vector2i(12, 0)
	same([world.get_origin(), cell_of(world)], [there, there])
	world.teleport(FAR)
	await catch_up(world)
	same([cell_of(world), world.get_instances("player_start")], [FAR, [world.targets[0]]])

	same(world.generate(), OK)
	var successor = world.get_instances("player_start")[0]
	world.targets.append(successor)
	world.teleport(Vector2i(50, 50))
	same(world.position_to_cell(successor.global_position), Vector2i(50, 50))


func test_a_smoothed_camera_does_not_jump_at_a_shift():
	var world = generated_world({origin_limit = 300, load_distance = 4})
	var camera = Camera2D.new()
	camera.position_smoothing_enabled = true
	world.targets[0].add_child(camera)
	var seen = []
	world.origin_shifted.connect(
		func(offset): seen.append([offset.x, camera.get_screen_center_position().x - offset.x])
	)
	await get_tree().process_frame
	world.targets[0].position.x += 3200
	await until(func(): return not seen.is_empty())
	same(seen[0][0], -3200.0)
	check(seen[0][1] > 0 and seen[0][1] < 2400, "it still lags: %s" % [seen])
	same(camera.position, Vector2.ZERO)


func test_navigation_crosses_chunks_and_blocks_and_survives_a_shift():
	for merge in [true, false]:
		var corner = Vector2i(999_999_872, -128)
		var world = new_world({load_distance = 8, origin_limit = 200, merge_navigation = merge})
		world.use_start_cell = true
		world.start_cell = corner
		world.generate()
		for cell in round_about(corner, 3):
			world.set_blocked(cell, false)
		var ends = [corner - Vector2i(3, 3), corner + Vector2i(3, 3)]
		await until(navigates.bind(world, ends[0], ends[1]), 10)
		await drive(world, Vector2i(5, 0), 1)
		same(world.get_origin(), corner + Vector2i(5, 0))
		await until(navigates.bind(world, ends[0], ends[1]), 10)
		for cell in round_about(corner, 1).slice(0, 4) + round_about(corner, 1).slice(5):
			world.set_blocked(cell, true)
		await until(func(): return not navigates(world, ends[0], corner), 10)
		await until(navigates.bind(world, ends[0], ends[1]), 10)
		world.free()


func test_a_long_drive_leaves_nothing_behind():
	var world = new_world({load_distance = 8, origin_limit = 4096, frame_budget = 50})
	world.scenes["towers"] = load("res://dweller.tscn")
	same(world.generate(), OK)
	await catch_up(world)
	var objects = Performance.get_monitor(Performance.OBJECT_COUNT)
	await drive(world, Vector2i(128, 0), 24)
	await catch_up(world)
	check(Performance.get_monitor(Performance.OBJECT_COUNT) < objects + 50)
	check(world._stream.count_blocks() <= 16 + 4)


func test_the_main_thread_alone_makes_the_same_world():
	var world = new_world({threads = 0})
	same(await world.generate_async(), OK)
	await drive(world, Vector2i(100, 0), 2)
	var cells = round_about(cell_of(world), 10)
	var other = generated_world({use_start_cell = true, start_cell = cell_of(world)})
	same_picture(picture_of(world, cells), picture_of(other, cells))


func test_it_can_be_freed_or_set_anew_while_threads_work():
	for frames in [0, 1, 2, 4]:
		var world = speckled_world()
		world.load_distance = 200
		world.generate_async()
		for frame in frames:
			await get_tree().process_frame
		world.seed = 8
		world.load_distance = 8
		same([world.generate(), world.get_seed()], [OK, "8"])
		world.load_distance = 200
		await get_tree().process_frame
		await get_tree().process_frame
		check(world.is_loading())
		world.free()


func test_a_signal_may_start_another_world_or_teleport():
	var world = new_world()
	var again = func(_cells):
		world.seed = 8
		same(world.generate(), OK)
	world.chunk_loaded.connect(again, CONNECT_ONE_SHOT)
	same([world.generate(), world.get_seed()], [ERR_SKIP, "8"])
	world.chunk_loaded.connect(func(_cells): world.teleport(FAR), CONNECT_ONE_SHOT)
	world.teleport(Vector2i(500, 0))
	same(cell_of(world), FAR)
	check(world.get_loaded_chunks().all(func(cells): return cells.grow(40).has_point(FAR)))


func test_a_portal_may_teleport_from_its_physics_signal():
	var world = generated_world({load_distance = 8})
	var portal = Area2D.new()
	portal.add_child(CollisionShape2D.new())
	portal.get_child(0).shape = CircleShape2D.new()
	portal.get_child(0).shape.radius = 1000
	portal.body_entered.connect(func(_body): world.teleport(FAR), CONNECT_ONE_SHOT)
	add_child(portal)
	await until(world.is_loaded.bind(FAR), 10)


func test_a_failure_is_told_and_keeps_the_world():
	var world = new_world()
	same([world.is_blocked(Vector2i.ZERO), "no world yet" in world.last_error], [true, true])
	same(world.generate(), OK)
	var messages = []
	world.failed.connect(func(message): messages.append(message))
	world.overrides = {"towers.spacing": "wide"}
	same(await world.generate_async(), FAILED)
	same(messages, [world.last_error])
	world.overrides = {}
	world.scenes["tower"] = load("res://dweller.tscn")
	check_error(world, "scenes names tower")
	world.scenes.clear()
	world.config = "endless"
	world.tile_set = own_tiles()
	check_error(world, "snow")
	check(world.is_loaded(world.get_start()))


func test_a_script_stage_joins_in_by_its_reach():
	var world = speckled_world()
	same([world.generate(), world.check_reaches()], [OK, OK])
	var cells = round_about(world.get_start(), 30)
	var flowers = cells.filter(func(cell): return world.get_cell("speckles", cell) == "flower")
	check(flowers.size() > 5)
	check(flowers.all(func(at): return world.get_cell("ground", at + Vector2i(3, 0)) == "water"))
	Speckles.reach = 0
	world.reload()
	same([world.generate(), world.check_reaches()], [OK, FAILED])
	check("speckles" in world.last_error and "reach of 0" in world.last_error, world.last_error)
	Speckles.reach = -1
	check_error(speckled_world(), "group")
	Speckles.reach = 3
	check_error(speckled_world("fault: own_stream"), "draw_at")


func test_a_stage_that_fails_far_out_leaves_a_hole_and_is_told_once():
	var world = speckled_world("fault: far_east")
	same(world.generate(), OK)
	var messages = []
	world.failed.connect(func(message): messages.append(message))
	world.teleport(Vector2i(6400, 0), false)
	await catch_up(world)
	same([messages.size(), world.get_loaded_chunks()], [1, []])
	check("too far east" in world.last_error and world.is_blocked(Vector2i(6400, 0)))
	world.teleport(Vector2i.ZERO)
	check(world.is_loaded(Vector2i.ZERO))
