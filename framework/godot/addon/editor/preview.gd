@tool
extends Node2D
## Keeps a map up to date in the editor. The preview's layers are children of this node, so the
## scene's own layers are never changed and nothing of it is saved.

const Marks := preload("marks.gd")
const Painted := preload("../internal/painted.gd")
const Setup := preload("../internal/setup.gd")
const Undo := preload("undo.gd")
const Watch := preload("../internal/watch.gd")
## After a map that took longer, the next is made on a thread, so that the editor stays responsive.
const PATIENCE_MSEC: int = 500

var _map: MapstageMap
var _marks: Marks
var _shown: Array = []
var _watch: Watch
var _busy: bool = false
var _started_msec: int = 0
var _was_slow: bool = false
## Whether each painted layer is drawn as it is.
var _drawn: Dictionary[TileMapLayer, bool] = {}


func _init(map: MapstageMap) -> void:
	_map = map
	_watch = Watch.new(map)
	_map.generated.connect(_on_finished)
	_map.failed.connect(_on_finished.unbind(1))
	child_entered_tree.connect(_spare_physics)
	_marks = Marks.new(map)
	add_child(_marks, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	_drawn = {}


func _process(delta: float) -> void:
	visible = _map.preview
	_hide_painted_layers()
	if _busy or not visible:
		return
	if _watch.poll(delta):
		_map.reload()
		_shown = []
	var wanted: Array = [_map.get_inputs(), _map.seed, _map.scenes, _map.sort_tiles]
	if wanted != _shown:
		_shown = wanted.duplicate(true)
		_regenerate()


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
		"road_top_left": _map.cell_to_position(area.position),
		"road_bottom_right": _map.cell_to_position(area.end - Vector2i.ONE),
	}
	for layer: String in ["enemy_start", "player_start"]:
		# One marker cannot stand for several spawns.
		if _map.get_layer_kinds().has(layer) and _map.get_points(layer).size() == 1:
			places[layer] = _map.get_points(layer)[0]
	var points: Node2D = Node2D.new()
	points.name = "points"
	for path: NodePath in Setup.KEY_POINTS:
		if places.has(Setup.KEY_POINTS[path]):
			var marker: Marker2D = Marker2D.new()
			marker.name = str(path)
			marker.gizmo_extents = 48
			marker.position = _map.to_local(places[Setup.KEY_POINTS[path]])
			points.add_child(marker)
	var step: Undo = Undo.new("Add points to drag", _map)
	step.add(_map, points, Undo.owner_for(_map))
	step.commit()


## Nothing collides in the editor, and making the bodies takes half the time of a change.
func _spare_physics(child: Node) -> void:
	if child is TileMapLayer:
		child.set(&"collision_enabled", false)


## A small map is made within this frame. A thread and filling by turns would take several.
func _regenerate() -> void:
	_busy = true
	_started_msec = Time.get_ticks_msec()
	_map._stop()
	var generator: MapstageGenerator = null if _was_slow else _map._current_setup().get_generator()
	if not _was_slow and (generator == null or generator.is_small()):
		_map.generate()
	else:
		# Not awaited: Godot leaks a function that is freed while it awaits another.
		_map.generate_async()


## The map shows painted cells with their edges joined up, so their own layers are drawn only when
## it cannot. The server is told, as the nodes' own visibility is saved and decides what can be
## painted on.
func _hide_painted_layers() -> void:
	var drawn: Dictionary[TileMapLayer, bool] = {}
	for layer: TileMapLayer in Painted.layers_of(_map):
		drawn[layer] = layer.visible and (not visible or not _map.last_error.is_empty())
		if _drawn.get(layer) != drawn[layer]:
			RenderingServer.canvas_item_set_visible(layer.get_canvas_item(), drawn[layer])
	_drawn = drawn


func _on_finished() -> void:
	_was_slow = _busy and Time.get_ticks_msec() - _started_msec > PATIENCE_MSEC
	_busy = false
	_watch.note_files()
	_marks.queue_redraw()
