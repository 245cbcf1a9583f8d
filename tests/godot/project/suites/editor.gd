@tool
extends "../suite.gd"

const CONFIG = "extends: battle_tank\nstages: [{use: ponds, count: 2}]\n"
const SCENE = "res://edited.tscn"

var map


func test_an_opened_scene_shows_its_map():
	var made = MapstageMap.new()
	made.name = "Edited"
	made.config = write("res://edited.yaml", CONFIG)
	made.register_stage("ponds", load("res://ponds.gd"))
	var scene = PackedScene.new()
	scene.pack(made)
	made.free()
	ResourceSaver.save(scene, SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	await until(is_edited.bind(SCENE))
	map = EditorInterface.get_edited_scene_root()
	await until(map.has_map)
	same(map.get_tile_layer("grass").get_used_cells().size(), 47 * 24)


func test_dragging_a_point_moves_the_road_and_keeps_the_seed():
	var before = map.get_hash()
	var first_seed = map.get_seed()
	map._add_points.call()
	await map.generated
	same(map.get_hash(), before)
	var histories = EditorInterface.get_editor_undo_redo()
	var history = histories.get_history_undo_redo(histories.get_object_history_id(map))
	history.undo()
	check(not map.has_node("points"))
	history.redo()
	same(map.get_node("points/EnemyStart").owner, map)
	map.get_node("points/EnemyStart").position = Vector2(100, 100)
	await map.generated
	check(map.get_tile_layer("road").get_cell_source_id(Vector2i(1, 1)) >= 0)
	same(map.get_seed(), first_seed)


func test_the_config_is_watched_and_its_errors_are_warnings():
	write(map.config, CONFIG.replace("2", "many"))
	await until(func(): return "edited.yaml:2" in "".join(map._get_configuration_warnings()))
	same(map.get_points("pond_points").size(), 2)
	write(map.config, CONFIG.replace("2", "6"))
	await until(func(): return map.get_points("pond_points").size() == 6)
	same(map.last_error, "")


func test_a_config_that_is_saved_while_a_map_fills_is_noticed():
	map.frame_budget = 0
	write(map.config, CONFIG.replace("}]", "}, {id: parameters, size: [201, 201]}]"))
	await until(func(): return map.get_bounds().size.x > 201)
	write(map.config, CONFIG)
	await until(func(): return map.get_bounds().size.x < 201, 10)


func test_the_preview_is_not_saved():
	map.seed = "18446744073709551615"
	await map.generated
	EditorInterface.save_scene_as(SCENE, false)
	var text = FileAccess.get_file_as_string(SCENE)
	check("EnemyStart" in text and 'seed = "18446744073709551615"' in text, text)
	check("TileMapLayer" not in text and "user://" not in text, text)
	DirAccess.remove_absolute(map.config)


## The engine must then report no leak.
func test_the_editor_can_close_while_a_map_fills():
	map.config = ""
	map.overrides = {"parameters.size": [500, 500]}
	await until(func(): return map.get_bounds().size.x > 500)
