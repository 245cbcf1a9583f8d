@tool
extends RefCounted
## Notices in the editor that a node's files or TileSets have changed.

const FILE_CHECK_SECONDS: float = 0.5

var _node: MapstageNode
var _stamps: Dictionary[String, String] = {}
var _watched: Array = []
var _since_check: float = 0.0
var _changed: bool = false


func _init(node: MapstageNode) -> void:
	_node = node


## Call it in each frame. Returns whether anything has changed since the last call.
func poll(delta: float) -> bool:
	_watch([_node.tile_set] + _node.layer_tile_sets.values())
	_since_check += delta
	if _since_check > FILE_CHECK_SECONDS:
		_since_check = 0.0
		var stamps: Dictionary[String, String] = _read_stamps()
		_changed = _changed or stamps != _stamps
		_stamps = stamps
	var changed: bool = _changed
	_changed = false
	return changed


## Call it when the node has read its files. One that was known keeps its earlier stamp, as it may
## have been saved since it was read.
func note_files() -> void:
	var stamps: Dictionary[String, String] = _read_stamps()
	for path: String in stamps:
		stamps[path] = _stamps.get(path, stamps[path])
	_stamps = stamps


func _notice() -> void:
	_changed = true


func _watch(tile_sets: Array) -> void:
	if tile_sets == _watched:
		return
	for tile_set: TileSet in _watched:
		if tile_set != null and tile_set.changed.is_connected(_notice):
			tile_set.changed.disconnect(_notice)
	_watched = tile_sets
	for tile_set: TileSet in _watched:
		if tile_set != null and not tile_set.changed.is_connected(_notice):
			tile_set.changed.connect(_notice)


## By content, since a file's time cannot tell two saves within a second apart.
func _read_stamps() -> Dictionary[String, String]:
	var stamps: Dictionary[String, String] = {}
	for path: String in _node.get_source_files():
		stamps[path] = FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
	for stage_name: String in _node.stages:
		var script: GDScript = _node.stages[stage_name]
		if script != null and FileAccess.file_exists(script.resource_path):
			stamps[script.resource_path] = FileAccess.get_md5(script.resource_path)
	return stamps
