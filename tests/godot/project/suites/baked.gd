@tool
extends "../suite.gd"


func test_a_baked_level_collides_and_navigates_without_the_add_on():
	check(not ClassDB.class_exists("MapstageGenerator"))
	var expected = str_to_var(FileAccess.get_file_as_string("res://baked.txt"))
	var level = load("res://baked.tscn").instantiate()
	add_child(level)
	same(level.get_node("towers/towers_1").cell, expected.tower)
	var grass = level.get_node("grass")
	check(grass.tile_set.get_source(0).texture.get_width() > 64)

	var ends = ["enemy_start", "player_start"].map(func(x): return level.get_node(x).get_child(0))
	var world = level.get_world_2d()
	var find = func():
		return NavigationServer2D.map_get_path(
			world.navigation_map, ends[0].position, ends[1].position, true
		)
	await settle()
	await until(func(): return find.call() and find.call()[-1].is_equal_approx(ends[1].position))
	var is_navigable = func(cell):
		var point = grass.map_to_local(cell)
		var nearest = NavigationServer2D.map_get_closest_point(world.navigation_map, point)
		return nearest.distance_to(point) <= 1
	var cells = grass.get_used_cells()
	# The engine takes in each region of navigation in its own time.
	var open = cells.filter(func(cell): return cell not in expected.blocked)
	await until(func(): return open.all(is_navigable))
	for cell in cells:
		var query = PhysicsPointQueryParameters2D.new()
		query.position = grass.map_to_local(cell)
		var collides_here = not world.direct_space_state.intersect_point(query).is_empty()
		same([cell, collides_here], [cell, cell in expected.blocked])
		same([cell, is_navigable.call(cell)], [cell, not collides_here])
