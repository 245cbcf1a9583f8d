@tool
extends Node
## Runs each test_ function of a script that extends it, and prints those that pass.

var _failures = 0


func run_tests():
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		_failures = 0
		await call(method.name)
		print("FAILED " if _failures else "passed ", method.name)
		# The test may have ended inside a signal of a node that is to be freed.
		for child in get_children():
			remove_child(child)
			child.queue_free()
		await get_tree().process_frame


func check(holds, what = ""):
	if not holds:
		_failures += 1
		print("  does not hold: ", what, " ", get_stack().slice(1, 3))


func same(actual, expected):
	check(actual == expected, "%s == %s" % [str(actual).left(300), str(expected).left(300)])


func check_error(map, words):
	same(map.generate(), FAILED)
	check(words in map.last_error, "%s in %s" % [words, map.last_error])


## A node with seed 7 and these properties, in the tree but with no map yet.
func new_map(properties = {}):
	# By path, since one suite runs in a project without the add-on.
	var map = load("res://addons/mapstage/mapstage_map.gd").new()
	map.generate_on_ready = false
	map.seed = 7
	for key in properties:
		map.set(key, properties[key])
	add_child(map)
	return map


func generated_map(properties = {}):
	var map = new_map(properties)
	same(map.generate(), OK)
	return map


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


## Waits for a condition, but not for ever.
func until(condition, seconds = 30):
	var deadline = Time.get_ticks_msec() + seconds * 1000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	check(condition.call(), "what was waited for")


## Whether the editor shows the scene at this path.
func is_edited(path):
	var root = get_tree().edited_scene_root
	return root != null and root.scene_file_path == path


func collides(map, cell):
	var query = PhysicsPointQueryParameters2D.new()
	query.position = map.cell_to_position(cell)
	return not map.get_world_2d().direct_space_state.intersect_point(query).is_empty()


func settle():
	for _frame in 3:
		await get_tree().physics_frame


func tiles_of(layer):
	var tiles = {}
	for cell in layer.get_used_cells():
		tiles[cell] = [
			layer.get_cell_source_id(cell),
			layer.get_cell_atlas_coords(cell),
			layer.get_cell_alternative_tile(cell),
		]
	return tiles
