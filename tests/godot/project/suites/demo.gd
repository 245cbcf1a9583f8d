@tool
extends "../suite.gd"
## Plays each game of the demo.


func start(folder = "battle"):
	var game = load("res://%s/%s.tscn" % [folder, folder]).instantiate()
	add_child(game)
	return game


func frames(count):
	for frame in count:
		await get_tree().physics_frame


func test_the_player_drives_and_a_key_makes_a_new_map():
	var game = start()
	Input.action_press("left")
	await frames(20)
	Input.action_release("left")
	check(game.player.position.x < game.map.player_start_pos.x - 30)
	var before = game.map.get_hash()
	var key = InputEventKey.new()
	key.physical_keycode = KEY_N
	key.pressed = true
	Input.parse_input_event(key)
	await frames(3)
	check(game.map.get_hash() != before)
	same([game.player.position, game.count("towers")], [game.map.player_start_pos, 8])


func test_enemies_reach_the_stops_of_their_patrols():
	var game = start()
	game.player.health = 9999
	await frames(2)
	var enemy = get_tree().get_first_node_in_group("enemies")
	await until(func(): return enemy.position.distance_to(enemy._patrol[0]) < 32)
	await until(func(): return enemy.position.distance_to(enemy._patrol[1]) < 32)


func test_towers_fire_and_fall_and_the_waves_end():
	var game = start()
	var tower = game.map.get_instances("towers")[0]
	var cell = tower.cell
	for road in game.map.get_layer("road").road:
		if road.distance_to(cell) == 1:
			game.player.position = game.map.cell_to_position(road)
	game.player.health = 9999
	await until(func(): return game.player.health < 9999)
	game.player.set_physics_process(false)
	game.player.aim = game.player.position.angle_to_point(tower.position)
	for frame in 300:
		game.player.fire()
		await frames(1)
	check(not is_instance_valid(tower) and not game.map.is_blocked(cell))
	await until(
		func():
			get_tree().call_group("hostile", "hit", 9)
			return game.is_won()
	)
	same(game.wave, 3)


func test_the_first_screen_starts_each_game_and_comes_back():
	var menu = load("res://menu.tscn").instantiate()
	add_child(menu)
	for folder in menu.GAMES:
		menu.get_node("Screen/Column/" + folder).pressed.emit()
		await frames(5)
		var nodes = menu.game.find_children("", "MapstageNode")
		check(nodes.size() == 1 and nodes[0].has_map(), folder)
		var key = InputEventAction.new()
		key.action = "ui_cancel"
		key.pressed = true
		Input.parse_input_event(key)
		await frames(3)
		check(menu.game == null and menu.get_node("Screen").visible, folder)


func test_enemies_walk_round_a_wall_of_towers_that_cannot_be_shut():
	var game = start("defence")
	game.map.seed = 7
	game.map.generate()
	game.gold = 9999
	var base = game.map.position_to_cell(game.map.player_start_pos)
	for y in game.map.get_bounds().size.y:
		game.build(Vector2i(base.x - 3, y))
	same(game.map.get_cells("walkable and x == %d" % (base.x - 3)).size(), 1)
	var built = game.towers.size()
	await until(func(): return game.gold > 9999 - built * game.PRICE)
	for tower in game.towers.duplicate():
		game.sell(tower)
	await until(func(): return game.lives < 10)


func walk(game, to):
	game.path = game.map.find_path(game.cell, to).slice(1)
	await until(func(): return game.path.is_empty())


func test_the_crypt_is_locked_saved_and_finished():
	var game = start("crypt")
	game._enter(7)
	game.health = 999
	var stairs = game.map.get_layer("stairs")[0].cell
	await walk(game, stairs)
	check(game.level == 1 and "needs the" in game._news)
	var keys = game.map.get_keys()
	await walk(game, keys[0].cell)
	game.save_game()
	var saved = [game.cell, game.gold, game.keys.duplicate(), game.map.get_changes()]
	for key in keys.slice(1):
		await walk(game, key.cell)
	await walk(game, stairs)
	same(game.level, 2)
	game.load_game()
	same([game.cell, game.gold, game.keys, game.map.get_changes()], saved)
	same(game.map.get_keys().size(), keys.size() - 1)


func test_the_tank_shoots_its_way_through_the_endless_world_and_is_saved():
	var game = start("endless")
	game._enter(1)
	game.world.origin_limit = 2000
	var first = game.get_cell()
	for cell in [first + Vector2i(3, 0), first + Vector2i(4, 0)]:
		game.world.set_cell("road", cell, "")
	game.world.set_cell("ground", first + Vector2i(3, 0), "water")
	game.world.set_cell("ground", first + Vector2i(4, 0), "mountain")
	Input.action_press("right")
	for shot in 120:
		game.tank.aim = 0
		game.tank.fired.emit()
		await frames(4)
	Input.action_release("right")
	check(game.get_cell().x >= first.x + 40 and game.world.get_origin() != first)
	game.save_game()
	var saved = game.get_cell()
	game._enter(2)
	game.load_game()
	same([game.get_cell(), game.world.get_cell("road", first + Vector2i(3, 0))], [saved, "bridge"])
