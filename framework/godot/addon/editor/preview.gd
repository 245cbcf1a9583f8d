@tool
extends Node2D
## Keeps a map up to date in the editor. The preview's layers are children of this node, so the
## scene's own layers are never changed and nothing of it is saved.

const Setup := preload("../internal/setup.gd")
const FILE_CHECK_SECONDS: float = 0.5
const COLOURS: Dictionary[String, Color] = {
	"enemy_start": Color.TOMATO,
	"player_start": Color.DODGER_BLUE,
	"towers": Color.ORANGE,
}
const OUTLINE: Array[Vector2i] = [
	Vector2i.ZERO, Vector2i.RIGHT, Vector2i.ONE, Vector2i.DOWN, Vector2i.ZERO
]
## More would hide the map, and slow the editor.
const MOST_MARKS: int = 2000

var _map: MapstageMap
var _marks: Node2D = Node2D.new()
var _shown: Array = []
var _stamps: Dictionary[String, String] = {}
var _watched: Array = []
var _since_check: float = 0.0
var _busy: bool = false


func _init(map: MapstageMap) -> void:
	_map = map
	_map.generated.connect(_on_finished)
	_map.failed.connect(_on_finished.unbind(1))
	_marks.draw.connect(_draw_marks)
	_marks.z_index = 1
	add_child(_marks, false, INTERNAL_MODE_BACK)


func _process(delta: float) -> void:
	visible = _map.preview
	if _busy or not visible:
		return
	_watch([_map.tile_set] + _map.layer_tile_sets.values())
	_since_check += delta
	if _since_check > FILE_CHECK_SECONDS:
		_since_check = 0.0
		var stamps: Dictionary[String, String] = _read_stamps()
		if stamps != _stamps:
			_stamps = stamps
			_start_over()
	var wanted: Array = [_map.get_inputs(), _map.seed, _map.scenes, _map.sort_tiles]
	if wanted != _shown:
		_shown = wanted.duplicate(true)
		_busy = true
		# Not awaited: Godot leaks a function that is freed while it awaits another.
		_map.generate_async()


## With no seed given, the map keeps its first, so that dragging a point does not redraw the rest.
func steady_seed() -> String:
	return _map.get_seed() if _map.has_map() else ""


## Adds the points node, with each marker where the map now has it.
func add_points() -> void:
	if _map.points != null or _map.has_node(^"points"):
		push_warning("Mapstage: this map already has a points node")
		return
	if not (_map.has_map() and _map.get_layer_kinds().has("road_area")):
		push_warning("Mapstage: points need a preview, of a config with a `parameters` stage")
		return
	var area: Rect2i = _map.get_layer("road_area")[0]["rect"]
	var places: Dictionary[String, Vector2] = {
		"enemy_start": _map.enemy_start_pos,
		"player_start": _map.player_start_pos,
		"road_top_left": _map.cell_to_position(area.position),
		"road_bottom_right": _map.cell_to_position(area.end - Vector2i.ONE),
	}
	var points: Node2D = Node2D.new()
	points.name = "points"
	_map.add_child(points)
	points.owner = _map.owner if _map.owner != null else _map
	for path: NodePath in Setup.KEY_POINTS:
		var marker: Marker2D = Marker2D.new()
		marker.name = str(path)
		marker.gizmo_extents = 48
		points.add_child(marker)
		marker.owner = points.owner
		marker.global_position = places[Setup.KEY_POINTS[path]]
	# An exported game compiles this script too, and has no such class.
	Engine.get_singleton(&"EditorInterface").call(&"mark_scene_as_unsaved")


func _on_finished() -> void:
	_busy = false
	# A file that was known keeps its earlier stamp, as it may have been saved since it was read.
	var stamps: Dictionary[String, String] = _read_stamps()
	for path: String in stamps:
		stamps[path] = _stamps.get(path, stamps[path])
	_stamps = stamps
	_marks.queue_redraw()


func _start_over() -> void:
	_map.reload()
	_shown = []


func _watch(tile_sets: Array) -> void:
	if tile_sets == _watched:
		return
	for tile_set: TileSet in _watched:
		if tile_set != null and tile_set.changed.is_connected(_start_over):
			tile_set.changed.disconnect(_start_over)
	_watched = tile_sets
	for tile_set: TileSet in _watched:
		if tile_set != null and not tile_set.changed.is_connected(_start_over):
			tile_set.changed.connect(_start_over)


## By content, since a file's time cannot tell two saves within a second apart.
func _read_stamps() -> Dictionary[String, String]:
	var stamps: Dictionary[String, String] = {}
	for path: String in _map.get_source_files():
		stamps[path] = FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
	for stage_name: String in _map.stages:
		var script: GDScript = _map.stages[stage_name]
		if script != null and FileAccess.file_exists(script.resource_path):
			stamps[script.resource_path] = FileAccess.get_md5(script.resource_path)
	return stamps


func _draw_marks() -> void:
	if not _map.has_map():
		return
	var step: float = _local(Vector2i.RIGHT).x - _local(Vector2i.ZERO).x
	var half: Vector2 = (_local(Vector2i.ONE) - _local(Vector2i.ZERO)) / 2
	var kinds: Dictionary = _map.get_layer_kinds()
	if kinds.get("road_area") == "regions":
		for region: Dictionary in _map.get_layer("road_area"):
			var rect: Rect2i = region["rect"]
			var outline: PackedVector2Array = []
			for corner: Vector2i in OUTLINE:
				outline.append(_local(rect.position + rect.size * corner) - half)
			_marks.draw_polyline(outline, Color.WHITE)
	for layer: String in kinds:
		if kinds[layer] != "points" or _map.scenes.get(layer) != null:
			continue
		var colour: Color = COLOURS.get(layer, Color(Color.WHITE, 0.6))
		for point: Vector2 in _map.get_points(layer).slice(0, MOST_MARKS):
			_marks.draw_circle(to_local(point), step * 0.36, Color(Color.BLACK, 0.6))
			_marks.draw_circle(to_local(point), step * 0.3, colour)


func _local(cell: Vector2i) -> Vector2:
	return to_local(_map.cell_to_position(cell))
