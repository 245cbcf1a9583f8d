@tool
extends EditorExportPlugin
## Adds what Godot would leave out of an export: each Mapstage config and tileset description of
## the project, what those name, and what the scenes' nodes read. The preset's filter for files to
## exclude still holds.

const Platform := preload("../internal/platform.gd")
const ADDON: String = "res://addons/mapstage"
const YAML: PackedStringArray = ["yaml", "yml"]
const SCENES: PackedStringArray = ["tscn", "scn"]
const STAND_IN: String = "autoload/_mapstage_export_%d"

var _added: Dictionary[String, bool] = {}
## By scene, the files that its nodes read.
var _needs: Dictionary[String, PackedStringArray] = {}
var _stand_ins: int = 0
var _windows: bool = false


func _get_name() -> String:
	return "Mapstage"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_needs.clear()
	_windows = features.has("windows")
	var problem: String = Platform.export_problem(get_export_preset(), features)
	if problem:
		var platform: EditorExportPlatform = get_export_platform()
		platform.add_message(platform.EXPORT_MESSAGE_ERROR, "Mapstage", problem)
	var named: PackedStringArray = []
	for file: String in _files_in("res://", YAML):
		if not _is_excluded(file):
			named.append_array(_dependencies_of(file))
	for file: String in named + Platform.hidden_scripts():
		_add(file)
	var selected: Array[int] = [
		EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES
	]
	if get_export_preset().get_export_filter() in selected:
		_select_resources(named)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_remove_stand_ins()
	for file: String in _needs_of(path):
		_add(file)


func _export_end() -> void:
	_remove_stand_ins()


## An export of selected files follows what they refer to, but not what scripts and configs name. A
## plugin cannot add to the selection. Autoloads are added to it, though, with their imports,
## libraries and class names, so each such resource poses as one until the list is made.
func _select_resources(named: PackedStringArray) -> void:
	var wanted: PackedStringArray = named + _files_in(ADDON, ["gd", "gdextension", "svg"])
	var waiting: Array = Array(get_export_preset().get_files_to_export())
	for setting: Dictionary in ProjectSettings.get_property_list():
		var setting_name: String = setting["name"]
		if setting_name.begins_with("autoload/"):
			waiting.append(str(ProjectSettings.get_setting(setting_name)).trim_prefix("*"))
	var seen: Dictionary[String, bool] = {}
	while waiting:
		var path: String = Platform.path_of(str(waiting.pop_back()))
		if seen.has(path) or not ResourceLoader.exists(path):
			continue
		seen[path] = true
		wanted.append_array(_needs_of(path))
		for dependency: String in ResourceLoader.get_dependencies(path):
			waiting.append(dependency.get_slice("::", 0))
	for path: String in wanted:
		if path.begins_with("res://") and ResourceLoader.exists(path):
			ProjectSettings.set_setting(STAND_IN % _stand_ins, path)
			_stand_ins += 1


func _remove_stand_ins() -> void:
	for index: int in _stand_ins:
		ProjectSettings.set_setting(STAND_IN % index, null)
	_stand_ins = 0


func _needs_of(path: String) -> PackedStringArray:
	if path.get_extension() not in SCENES or _needs.has(path):
		return _needs.get(path, PackedStringArray())
	var files: PackedStringArray = []
	var scene: PackedScene = load(path)
	if scene != null and _may_have_nodes(scene.get_state()):
		var root: Node = scene.instantiate()
		for node: Node in [root] + root.find_children("*", "", true, false):
			if Platform.extends_class(node.get_script(), &"MapstageNode"):
				files.append_array(_needs_of_node(node))
		root.free()
	_needs[path] = files
	return files


## Besides those with the script, an instance of another scene may have its properties changed.
func _may_have_nodes(state: SceneState) -> bool:
	for node: int in state.get_node_count():
		for index: int in state.get_node_property_count(node):
			var property: StringName = state.get_node_property_name(node, index)
			var value: Variant = state.get_node_property_value(node, index)
			if property == &"script" and Platform.extends_class(value, &"MapstageNode"):
				return true
			if property in [&"config", &"overrides", &"tileset_description", &"plugins"]:
				return true
	return false


## What it reads as it is, and what it names, as a script may complete a config that is in error.
func _needs_of_node(node: Node) -> PackedStringArray:
	var setup_script: GDScript = load(ADDON + "/internal/setup.gd")
	var setup: RefCounted = setup_script.new(node.call(&"get_inputs"))
	var files: PackedStringArray = setup.call(&"find_files")
	for plugin: String in node.get(&"plugins"):
		files.append(Platform.plugin_file(plugin, _windows))
	for property: StringName in [&"config", &"tileset_description", &"overrides"]:
		files.append_array(_named_in(node.get(property)))
	return files


func _named_in(value: Variant) -> PackedStringArray:
	var files: PackedStringArray = []
	if value is Dictionary or value is Array:
		for each: Variant in value:
			files.append_array(_named_in(value[each] if value is Dictionary else each))
	elif value is String and str(value).begins_with("res://"):
		files.append(str(value))
		if str(value).get_extension().to_lower() in YAML:
			files.append_array(_dependencies_of(str(value)))
	return files


func _dependencies_of(path: String) -> PackedStringArray:
	var paths: Array = MapstageGenerator.new().get_dependencies(path)
	return PackedStringArray(paths)


func _files_in(folder: String, extensions: PackedStringArray) -> PackedStringArray:
	var files: PackedStringArray = []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return files
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in extensions:
			files.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		files.append_array(_files_in(folder.path_join(inner), extensions))
	return files


## As Godot matches its own files.
func _is_excluded(path: String) -> bool:
	for filter: String in get_export_preset().get_exclude_filter().split(",", false):
		var pattern: String = filter.strip_edges()
		if path.matchn(pattern) or path.trim_prefix("res://").matchn(pattern):
			return true
	return false


func _add(path: String) -> void:
	if _added.has(path) or not path.begins_with("res://") or not FileAccess.file_exists(path):
		return
	_added[path] = true
	if not _is_excluded(path):
		add_file(path, FileAccess.get_file_as_bytes(path), false)
