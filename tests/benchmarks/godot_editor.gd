@tool
extends EditorPlugin
## Times the real editor, headless, for each config that the command line names: from a change in
## the inspector to the end of the frame in which the layers have the new map and are drawn again.
## That takes in the history, the inspector, reading and checking the config, the stages and the
## TileMapLayers' own update, but no graphics card. In ms of the main thread's CPU time, as the
## median and, in brackets, the worst of several changes.
##   setting  parameters.cell_size, which every config has, and after which all is done anew
##   seed     the seed
##   locked   the setting, with a ninth of the map locked
##   own      the setting, with a copy of the built-in TileSet as the node's own
##   select   selecting the node, which builds its inspector

const Clock = preload("godot_clock.gd")
const ADDON = "res://addons/mapstage/"
const SETTING = "settings/parameters/cell_size"
const ROUNDS = 11

var map


func _ready():
	var configs = OS.get_cmdline_user_args()
	if configs.is_empty():
		return
	await get_tree().create_timer(1).timeout
	var scene = PackedScene.new()
	var root = load(ADDON + "mapstage_map.gd").new()
	root.name = "Level"
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "res://level.tscn")
	EditorInterface.open_scene_from_path("res://level.tscn")
	await frames(10)
	map = EditorInterface.get_edited_scene_root()
	print("%-16s%10s%10s%10s%10s%10s" % ["", "setting", "seed", "locked", "own", "select"])
	for config in configs:
		await time_config(config)
	get_tree().quit()


func time_config(config):
	EditorInterface.get_selection().clear()
	EditorInterface.inspect_object(null)
	map.config = config
	map.seed = "1"
	map.overrides = {}
	map.tile_set = null
	await frames(10)
	if map.last_error:
		print("%-16s%s" % [config, map.last_error])
		return
	var start = Clock.cpu_usec()
	EditorInterface.get_selection().add_node(map)
	await frames(3)
	var select = (Clock.cpu_usec() - start) / 1000
	var sizes = range(65, 65 + ROUNDS)
	var setting = await time_changes(SETTING, sizes)
	var seeds = await time_changes("seed", sizes.map(str))
	var size = map.get_bounds().size
	var locked = "-"
	if config != "endless":
		load(ADDON + "editor/keeping.gd").lock(map, Rect2i(size / 3, size / 3))
		locked = await time_changes(SETTING, sizes)
		map.kept_cells.clear()
	map.tile_set = load(ADDON + "editor/project_art.gd").lasting(map._view.stack.nodes[0].tile_set)
	var own = await time_changes(SETTING, sizes)
	print("%-16s%10s%10s%10s%10s%10.0f" % [config, setting, seeds, locked, own, select])


func time_changes(property, values):
	await frames(10)
	var editors = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var editor = editors.filter(func(each): return each.get_edited_property() == property)[0]
	var times = []
	for value in values:
		var start = Clock.cpu_usec()
		editor.emit_changed(property, value)
		await frames(2)
		if map.last_error or map._preview._busy:
			return "failed" if map.last_error else "threaded"
		times.append((Clock.cpu_usec() - start) / 1000)
		await frames(3)
	times.sort()
	return "%.0f (%.0f)" % [times[ROUNDS >> 1], times[-1]]


func frames(count):
	for _frame in count:
		await get_tree().process_frame
