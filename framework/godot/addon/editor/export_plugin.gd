@tool
extends EditorExportPlugin
## Adds the files that Godot leaves out of an export because they are not resources: each Mapstage
## config and tileset description of the project, what those name, and what scenes name.

const Platform := preload("../internal/platform.gd")
const YAML: PackedStringArray = ["yaml", "yml"]

var _added: Dictionary[String, bool] = {}
var _windows: bool = false


func _get_name() -> String:
	return "Mapstage"


func _export_begin(features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	_windows = features.has("windows")
	_add_folder("res://")


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if type != "PackedScene" or path.get_extension() not in ["tscn", "scn"]:
		return
	var scene: PackedScene = load(path)
	var state: SceneState = scene.get_state()
	for node: int in state.get_node_count():
		if not _is_map(state, node):
			continue
		for index: int in state.get_node_property_count(node):
			var value: Variant = state.get_node_property_value(node, index)
			match state.get_node_property_name(node, index):
				&"plugins":
					for plugin: String in value:
						_add(Platform.plugin_file(plugin, _windows))
				&"config", &"tileset_description", &"overrides":
					_add_named(value)


## An instance of another scene that changes these properties is taken for a map too.
func _is_map(state: SceneState, node: int) -> bool:
	for index: int in state.get_node_property_count(node):
		if state.get_node_property_name(node, index) == &"script":
			var script: Script = state.get_node_property_value(node, index)
			while script != null and script.get_global_name() != &"MapstageNode":
				script = script.get_base_script()
			return script != null
	return state.get_node_type(node).is_empty()


func _add_folder(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in YAML:
			_add_dependencies(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		_add_folder(folder.path_join(inner))


func _add_named(value: Variant) -> void:
	if value is Dictionary:
		for key: Variant in value:
			_add_named(value[key])
	elif value is Array:
		for item: Variant in value:
			_add_named(item)
	elif value is String:
		var path: String = value
		if _add(path) and path.get_extension().to_lower() in YAML:
			_add_dependencies(path)


func _add_dependencies(path: String) -> void:
	for needed: String in MapstageGenerator.new().get_dependencies(path):
		_add(needed)


## Returns whether the file is in the project, and is new to the export.
func _add(path: String) -> bool:
	if _added.has(path) or not path.begins_with("res://") or not FileAccess.file_exists(path):
		return false
	_added[path] = true
	add_file(path, FileAccess.get_file_as_bytes(path), false)
	return true
