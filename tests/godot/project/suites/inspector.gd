@tool
extends "../editor_suite.gd"

const PlainTiles = preload("../plain_tiles.gd")
const COUNT = "settings/towers/count"


func test_a_setting_is_typed_and_is_stored_in_the_overrides():
	await open("res://tuned.tscn")
	same(declared(COUNT).type, TYPE_VECTOR2I)
	same(declared(COUNT).hint, PROPERTY_HINT_RANGE)
	check("towers" in editor_of(COUNT).find_child("Help", true, false).tooltip_text)
	same(map.get(COUNT), Vector2i(8, 8))
	await enter(COUNT, Vector2i(3, 3))
	same(map.overrides, {"towers.count": 3})
	same(map.get_points("towers").size(), 3)
	same(map.property_get_revert(COUNT), Vector2i(8, 8))
	await enter(COUNT, Vector2i(8, 8))
	same(map.overrides, {})
	await undo()
	same(map.overrides, {"towers.count": 3})
	await undo()
	same(map.get_points("towers").size(), 8)


func test_a_swap_drops_the_settings_that_are_gone_and_undo_brings_them_back():
	await enter("settings/road/use", "road_walk")
	same(declared("settings/road/use").hint_string.left(21), "road_astar,road_maze,")
	await enter("settings/road/meander", 1.5)
	await enter("settings/road/waypoints", 2)
	var walked = map.overrides.duplicate()
	var walked_hash = map.get_hash()
	await enter("settings/road/use", "road_astar")
	same(map.overrides, {"road.waypoints": 2})
	same(map.last_error, "")
	same(declared("settings/road/meander"), {})
	await undo()
	same(map.overrides, walked)
	same(map.get_hash(), walked_hash)


func test_the_fields_stay_while_the_config_is_in_error():
	await enter("settings/parameters/size", Vector2i(2, 2))
	check(map.last_error != "")
	check(map.last_error in control("MapstageTools")._message.text)
	await enter("settings/parameters/size", Vector2i(45, 22))
	same(map.last_error, "")
	await enter("overrides", {"nobody.count": 1, "towers.count": "many", "road.use": "nothing"})
	same([map.get(COUNT), map.get("settings/road/use")], ["many", "nothing"])
	await enter(COUNT, "4")
	await enter("settings/road/use", "road_astar")
	check("nobody" in map.last_error, map.last_error)


func test_choosing_a_config_keeps_the_overrides_that_fit():
	var configs = control("Config")
	for index in configs.item_count:
		if configs.get_item_text(index) == "dungeon":
			configs.item_selected.emit(index)
	await shown()
	same([map.config, map.overrides.keys(), map.last_error], ["dungeon", ["towers.count"], ""])
	await undo()
	same([map.config, map.overrides.size()], ["", 2])
	await enter("overrides", {})
	control("New seed").pressed.emit()
	await shown()
	check(map.seed != "7" and map.get_seed() == map.seed, map.seed)
	await undo()
	same(map.get_seed(), "7")


func test_params_expressions_and_text():
	await enter("config", "tower_defence")
	await enter("params/difficulty", 4)
	same(map.overrides, {"params.difficulty": 4})
	same(map.get("settings/waves/count"), "3 + difficulty")
	same(map.get_waves().back().wave, 7)
	# Text is not YAML here.
	for text in ["[a]: #b", "null", "007", "1.50", "true", "x > 3 and y > 2", " two\nlines"]:
		map.set("settings/trees/where", text)
		same(map.get("settings/trees/where"), text)
	map.set("settings/trees/where", "")
	same(map.overrides, {"params.difficulty": 4})


func test_a_list_of_tables_is_edited_item_by_item():
	var biomes = "settings/biomes/biomes/"
	await enter(biomes + "1/tile", "sand")
	check(map.get_layer("ground").get("sand") and not map.get_layer("ground").get("water"))
	same(map.last_error, "")
	map.get(biomes + "2/_move_up").call()
	same([map.get(biomes + "1/tile"), map.get(biomes + "2/tile")], ["forest", "sand"])
	map.get(biomes + "_add").call()
	map.get(biomes + "1/_remove").call()
	same([map.get(biomes + "1/tile"), map.get(biomes + "2/tile")], ["sand", "sand"])
	await undo()
	same(map.get(biomes + "1/tile"), "forest")
	map.get(biomes + "_revert").call()
	same(map.overrides, {"params.difficulty": 4})


## So no field misreads its value, and none loses the folder of a file that it names.
func test_every_field_of_every_config_holds_what_the_config_has():
	EditorInterface.get_selection().clear()
	for config in map.get_form().get_builtin_configs():
		map.config = config
		map.overrides = {}
		same(map.generate(), OK)
		var expected = map.get_hash()
		var spelt_out = {}
		for property in map.get_form().get_properties():
			if property.type == TYPE_CALLABLE:
				continue
			var value = map.get(property.name)
			check(value == null or typeof(value) == property.type, property.name)
			map.set(property.name, value)
			same(map.overrides, {})
			var field = map.get_form()._fields[property.name]
			var whole = map.get_form()._field_for(field.key).value
			if whole != null:
				spelt_out[field.key] = JSON.stringify(whole) if whole is String else whole
		map.overrides = spelt_out
		same(map.generate(), OK)
		same([config, map.get_hash()], [config, expected])


func test_a_scripts_stage_and_a_groups_members_have_fields():
	map.overrides = {}
	map.register_stage("ponds", load("res://ponds.gd"))
	var group = "{id: west, use: group, within: x < 20, stages: [{use: ponds, count: 2}]}"
	map.config = write("res://grouped.yaml", "extends: battle_tank\nstages: [%s]\n" % group)
	await select(map)
	await enter("settings/west.ponds/count", 1)
	same([map.overrides, map.last_error], [{"west.ponds.count": 1}, ""])
	same(map.get_points("pond_points").size(), 1)
	DirAccess.remove_absolute(map.config)
	map.overrides = {}


func test_a_scene_is_picked_as_a_drawing_and_is_watched():
	var path = "res://drawing.tscn"
	var drawing = load("res://maps/yard.tscn").instantiate()
	var scene = PackedScene.new()
	scene.pack(drawing)
	drawing.free()
	ResourceSaver.save(scene, path)
	await enter("config", "res://maps/drawn.yaml")
	same(declared("settings/load/file").hint, PROPERTY_HINT_FILE)
	same(map.get("settings/load/file"), "res://maps/open.tmx")
	await enter("settings/load/file", "uid://bq7yard3k1m2n")
	same(map.overrides["load.file"], "res://maps/yard.tscn")
	await enter("overrides", {"load.file": path})
	same(map.get_layer("ground").wall.size(), 24)

	EditorInterface.open_scene_from_path(path)
	await until(func(): return EditorInterface.get_edited_scene_root() != map)
	var ground = EditorInterface.get_edited_scene_root().get_node("Ground")
	ground.set_cell(Vector2i(0, 5), 1, Vector2i.ZERO)
	EditorInterface.save_scene_as(path, false)
	await shown()
	EditorInterface.open_scene_from_path(map.scene_file_path)
	await until(func(): return map.get_layer("ground").wall.size() == 25, 10)


func test_a_world_has_the_same_fields():
	await open("res://world.tscn", MapstageWorld.new())
	same(control("Config").text, "endless")
	check(not control("Bake").is_visible_in_tree())
	same(map.get("settings/road/waypoints"), 0)
	await enter("params/sea", 450)
	same(map.overrides, {"params.sea": 450})
	await undo()
	same([map.overrides, map.last_error], [{}, ""])


func test_missing_meanings_are_marked_and_picked():
	await open("res://picked.tscn")
	var names = ["grass", "road", "border_tree", "boulder", "tree"]
	await enter("tile_set", PlainTiles.build(Vector2i(32, 32), TileSet.TILE_SHAPE_SQUARE, names))
	check("no tile for stone" in map.last_error, map.last_error)
	var list = editor_of("picked_tiles")
	await until(func(): return list._summary.text == "1 missing")
	check(list._buttons.get_node("stone").has_theme_color_override("font_color"))
	check(not list._buttons.get_node("tree").has_theme_color_override("font_color"))
	list._buttons.get_node("stone").pressed.emit()
	list._picker._tiles.select(3)
	list._picker.get_ok_button().pressed.emit()
	await shown()
	same(map.last_error, "")
	var stones = map.get_tile_layer("items")
	same(stones.get_cell_source_id(stones.get_used_cells()[0]), 3)
	await until(func(): return editor_of("picked_tiles")._summary.text == "None missing")
	await undo()
	same(map.picked_tiles, {})
	check("no tile for stone" in map.last_error, map.last_error)
