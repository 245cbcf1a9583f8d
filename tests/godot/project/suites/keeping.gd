@tool
extends "../editor_suite.gd"

const Keeping = preload("res://addons/mapstage/editor/keeping.gd")
const SCENE = "res://kept.tscn"
const LAKE = Rect2i(18, 3, 6, 14)
const LOCKED = Rect2i(26, 0, 12, 22)

var paint


## Everything that the map has in some cells.
func contents(area):
	var all = [map.get_layer("towers").map(func(x): return x.cell).filter(area.has_point)]
	all[0].sort()
	for cell in cells_of(area):
		all.append([map.get_cell("road", cell), map.get_cell("tree", cell)])
		all.append(map.get_tile_layer("items").get_cell_atlas_coords(cell))
	return all


func cells_of(area):
	var cells = []
	for index in area.get_area():
		@warning_ignore("integer_division")
		cells.append(area.position + Vector2i(index % area.size.x, index / area.size.x))
	return cells


func has_lake():
	return cells_of(LAKE).all(func(cell): return map.get_cell("grass", cell) == "water")


## With the button above the 2D view, and the mouse.
func drag(title, area):
	var button = EditorInterface.get_base_control().find_child(title, true, false)
	check(button.get_parent().visible)
	button.button_pressed = true
	for cell in [area.position, area.end - Vector2i.ONE]:
		var click = InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = cell == area.position
		click.position = map.get_viewport_transform() * map.cell_to_position(cell)
		check(button.get_parent().take_input(click))
	await shown()


func test_a_painted_lake_stays_and_the_road_goes_round():
	await open(SCENE)
	var menu = control("Paint")
	menu.about_to_popup.emit()
	same(menu.get_popup().get_item_text(0), "grass")
	menu.get_popup().index_pressed.emit(0)
	paint = map.get_node("painted/grass")
	same(EditorInterface.get_selection().get_selected_nodes(), [paint])
	var tiles = paint.tile_set
	for terrain_set in tiles.get_terrain_sets_count():
		for terrain in tiles.get_terrains_count(terrain_set):
			if tiles.get_terrain_name(terrain_set, terrain) == "water":
				paint.set_cells_terrain_connect(cells_of(LAKE), terrain_set, terrain)
	for each in ["7", "8", "9"]:
		map.seed = each
		await shown()
		same([map.last_error, map.last_warnings], ["", PackedStringArray()])
		check(has_lake())
		check(not map.get_layer("road").road.any(LAKE.has_point))


func test_locked_cells_stay_when_the_seed_changes():
	await select(map)
	var before = [contents(LOCKED), map.get_layer("road")]
	await drag("Lock cells", LOCKED)
	same([contents(LOCKED), map.get_layer("road")], before)
	await enter("seed", "10")
	same([map.last_error, contents(LOCKED)], ["", before[0]])
	check(map.get_layer("road") != before[1])


func test_the_saved_scene_has_both_and_needs_no_cache():
	EditorInterface.save_scene_as(SCENE, false)
	var text = FileAccess.get_file_as_string(SCENE)
	check("res://mapstage_art/" in text and "user://" not in text, text.left(400))
	write("res://kept.txt", map.get_hash())


func test_releasing_gives_cells_back_and_can_be_undone():
	var kept_hash = map.get_hash()
	await drag("Release cells", Rect2i(20, 5, 9, 3))
	same(paint.get_used_cells().size(), LAKE.get_area() - 4 * 3)
	var clear = map.kept_cells[0].cells
	same(clear.reduce(func(sum, x): return sum + x.get_area(), 0), LOCKED.get_area() - 3 * 3)
	await drag("Release cells", Rect2i(-5, -5, 60, 40))
	same([map.kept_cells, paint.get_used_cells()], [[], []])
	check(not has_lake())
	await undo()
	await undo()
	same(map.get_hash(), kept_hash)


func test_painted_cells_are_found_after_the_art_has_changed():
	map.overrides = {tileset = "isometric"}
	await shown()
	check(has_lake())
	await drag("Release cells", Rect2i(LAKE.position, Vector2i(2, 2)))
	same(paint.get_used_cells().size(), LAKE.get_area() - 4)
	same(paint.get_cell_source_id(LAKE.position), -1)
	await undo()
	same(Keeping.layer_to_paint(map, "grass"), paint)
	var brush = paint.to_global(paint.map_to_local(LAKE.end))
	check(brush.distance_to(map.cell_to_position(LAKE.end)) < 0.1)
	await undo()
	map.overrides = {}
	await shown()


func test_painting_on_an_instance_is_saved():
	var outer = "res://outer.tscn"
	var base = '[ext_resource type="PackedScene" path="%s" id="1"]' % SCENE
	var nodes = '[node name="Game" type="Node2D"]\n[node name="Level" parent="." %s]\n'
	var text = "[gd_scene format=3]\n%s\n%s" % [base, nodes % 'instance=ExtResource("1")']
	await open_file(write(outer, text))
	var layer = Keeping.layer_to_paint(map.get_node("Level"), "grass")
	layer.erase_cell(LAKE.position)
	EditorInterface.save_scene_as(outer, false)
	var saved = ResourceLoader.load(outer, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	same(saved.get_node("Level/painted/grass").get_used_cells().size(), LAKE.get_area() - 1)
	saved.free()
	await open_file(SCENE)


func test_a_duplicate_has_the_same_map_and_its_own_changes():
	var copy = map.duplicate()
	map.add_child(copy)
	await shown()
	same([copy.get_hash(), copy.get_child_count(true)], [map.get_hash(), 2])
	copy.set("settings/towers/count", Vector2i(3, 3))
	same(map.overrides, {})
	copy.free()


func test_locking_part_of_a_large_thing_keeps_its_point():
	var other = new_map({overrides = {"meanings.tower.size": Vector2i(2, 2)}})
	same(other.generate(), OK)
	var corner = other.get_layer("towers")[0].cell
	Keeping.lock(other, Rect2i(corner + Vector2i.ONE, Vector2i.ONE))
	other.seed = 8
	same(other.generate(), OK)
	check(corner in other.get_layer("towers").map(func(point): return point.cell))


func test_locking_changes_no_built_in_map():
	await drag("Release cells", Rect2i(-5, -5, 60, 40))
	EditorInterface.get_selection().clear()
	for config in map.get_form().get_builtin_configs():
		if config == "endless":
			continue
		map.config = config
		map.kept_cells.clear()
		same(map.generate(), OK)
		var kinds = map.get_layer_kinds()
		var layers = kinds.keys().filter(func(layer): return kinds[layer] == "tiles")
		var area = Rect2i(map.get_bounds().size / 4, map.get_bounds().size / 3)
		var read = func():
			return cells_of(area).map(func(x): return layers.map(map.get_cell.bind(x)))
		var before = read.call()
		Keeping.lock(map, area)
		same(map.generate(), OK)
		same([config, read.call() == before], [config, true])
