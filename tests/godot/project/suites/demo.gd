@tool
extends "../suite.gd"
## Plays the demo through its own keys.


func start():
	var game = load("res://game.tscn").instantiate()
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
