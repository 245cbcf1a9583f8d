@tool
extends "../world_suite.gd"
## The preview of a MapstageWorld.

const CONFIG = "extends: %s\nstages: [{id: houses, spacing: %s}]\n"
const SCENE = "res://edited_world.tscn"

var world


func test_an_opened_scene_shows_the_start_and_leaves_the_target_alone():
	var made = MapstageWorld.new()
	made.name = "Edited"
	made.config = write("res://edited_world.yaml", CONFIG % [PLAINS, 9])
	made.add_child(Node2D.new(), true)
	made.get_child(0).owner = made
	made.targets.append(made.get_child(0))
	var scene = PackedScene.new()
	scene.pack(made)
	made.free()
	ResourceSaver.save(scene, SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	await until(is_edited.bind(SCENE))
	world = EditorInterface.get_edited_scene_root()
	await until(world.has_map)
	check(round_about(world.get_start(), 40).all(world.is_loaded))
	same(world.cell_to_position(world.get_start()), Vector2(32, 32))
	same(world.targets[0].position, Vector2.ZERO)


func test_it_follows_the_properties_and_the_config_and_keeps_its_seed():
	var first_seed = world.get_seed()
	world.use_start_cell = true
	world.start_cell = FAR
	await until(world.is_loaded.bind(FAR))
	write(world.config, CONFIG % [PLAINS, "wide"])
	await until(func(): return "edited_world.yaml:2" in world.last_error)
	write(world.config, CONFIG % [PLAINS, 12])
	await until(func(): return world.last_error.is_empty())
	same(world.get_seed(), first_seed)
	write(world.config, CONFIG % [PLAINS, 12] + "\nseed: 42")
	await until(func(): return world.get_seed() == "42")


func test_the_preview_is_not_saved():
	EditorInterface.save_scene_as(SCENE, false)
	var text = FileAccess.get_file_as_string(SCENE)
	check("start_cell" in text and "TileMapLayer" not in text and "user://" not in text, text)
	DirAccess.remove_absolute(world.config)
	DirAccess.remove_absolute(SCENE)
