@tool
extends "suite.gd"
## What the suites of MapstageWorld share.

const PLAINS = "res://maps/plains.yaml"
const FAR = Vector2i(999_999_937, -999_999_001)


## A node with seed 7, a target and these properties, in the tree but with no world yet.
func new_world(properties = {}):
	var world = MapstageWorld.new()
	var target = Node2D.new()
	add_child(target)
	world.targets.append(target)
	var usual = {generate_on_ready = false, seed = 7, config = PLAINS, load_screen = false}
	properties = properties.merged(usual)
	for key in properties:
		world.set(key, properties[key])
	add_child(world)
	return world


func generated_world(properties = {}):
	var world = new_world(properties)
	same([world.generate(), world.last_error], [OK, ""])
	return world


func cell_of(world):
	return world.position_to_cell(world.targets[0].global_position)


func cells_in(area):
	var cells = []
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			cells.append(Vector2i(x, y))
	return cells


func round_about(cell, distance):
	return cells_in(Rect2i(cell, Vector2i.ONE).grow(distance))


## Lets the node notice what has changed, and load all that it wants.
func catch_up(world):
	for _frame in 2:
		await get_tree().process_frame
	await until(func(): return not world.is_loading())


## Moves the target as a game would, in steps of so many cells.
func drive(world, step, count):
	for _step in count:
		world.targets[0].global_position = world.cell_to_position(cell_of(world) + step)
		await catch_up(world)


func leave_and_return(world):
	await get_tree().process_frame
	var cell = cell_of(world)
	# More blocks than stay in memory.
	for stop in range(1, 8):
		world.teleport(cell + Vector2i(1000, 0) * stop)
	check(not world.is_loaded(cell))
	world.teleport(cell)


func tile_in(layer, coords):
	if layer == null or layer.get_cell_source_id(coords) < 0:
		return []
	return [
		layer.get_cell_source_id(coords),
		layer.get_cell_atlas_coords(coords),
		layer.get_cell_alternative_tile(coords),
	]


## By plane and cell: the tile, and where it is drawn as seen from the cell.
func picture_of(node, cells):
	var picture = {}
	for plane in node.get_children().filter(func(child): return child is TileMapLayer):
		for cell in cells:
			var layer = node.get_tile_layer(plane.name, cell) if node is MapstageWorld else plane
			var coords = node.cell_to_coords(cell)
			if tile_in(layer, coords):
				var place = layer.to_global(layer.map_to_local(coords))
				var look = [layer.is_visible_in_tree(), layer.y_sort_enabled, plane.z_index]
				look.append_array([tile_in(layer, coords), place - node.cell_to_position(cell)])
				picture[[str(plane.name), cell]] = look
	return picture


func same_picture(actual, expected):
	check(not expected.is_empty())
	var wrong = actual.merged(expected).keys()
	wrong = wrong.filter(func(key): return actual.get(key) != expected.get(key))
	same(wrong.map(func(key): return [key, actual.get(key), expected.get(key)]), [])


func navigates(world, from, to):
	var map = world.get_world_2d().navigation_map
	if NavigationServer2D.map_get_iteration_id(map) == 0:
		return false
	var ends = [world.cell_to_position(from), world.cell_to_position(to)]
	var path = NavigationServer2D.map_get_path(map, ends[0], ends[1], true)
	return path.size() > 1 and path[0].distance_to(ends[0]) + path[-1].distance_to(ends[1]) < 1
