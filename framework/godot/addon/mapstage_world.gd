@tool
@icon("icon.svg")
class_name MapstageWorld
extends MapstageNode
## Streams an endless world or a large map: it loads the chunks round its targets and on the screen,
## and frees those that are left behind.
##
## Cells are [Vector2i], and never change. Positions are global, and all move when the origin
## shifts, so keep a cell and not a position. A call that takes a cell works anywhere, but takes
## some milliseconds where nothing near is loaded.

## These cells now have their tiles, collision, navigation and scenes.
signal chunk_loaded(cells: Rect2i)
signal chunk_unloaded(cells: Rect2i)
## Everything has moved by this global offset: the world, its children, its targets, and the nodes
## of the group "mapstage_movers". Add it to any position that you keep.
signal origin_shifted(offset: Vector2)

# Without the library, Godot stops at this error, and so does not list every one that follows.
class _NeedsLibrary extends MapstageLibraryForThisPlatform:
	pass

const Loader := preload("internal/world/loader.gd")
const Origin := preload("internal/world/origin.gd")
const Tiles := preload("internal/world/tiles.gd")
const Tracker := preload("internal/world/tracker.gd")
const View := preload("internal/view.gd")
const Preview := preload("internal/world/preview.gd")
## The most for [member load_distance].
const MOST_DISTANCE: int = Tracker.MOST_DISTANCE

## Chunks are loaded round each of these. The origin follows the first, and a new world puts that on
## its start.
@export var targets: Array[Node2D] = []
## How far from each target, and from the edge of the screen, chunks are loaded.
@export_range(0, MOST_DISTANCE, 1, "suffix:cells") var load_distance: int = 24
## Whether what is on the screen is loaded, wherever the targets are.
@export var load_screen: bool = true
## Whether a new world starts at [member start_cell], and not at the player's start of its config.
@export var use_start_cell: bool = false
@export var start_cell: Vector2i = Vector2i.ZERO
## The origin shifts to the first target when that is farther from it than this. With 0, it stays at
## the cell (0, 0).
@export_range(0, 1_000_000, 1, "suffix:px") var origin_limit: int = 32768
## How many threads make the world. With 0, the main thread does, and its frames take longer.
@export_range(0, 16) var threads: int = 2

var _stream: MapstageStream = MapstageStream.new()
var _origin: Origin = Origin.new()
var _tiles: Tiles
var _loader: Loader
var _tracker: Tracker
## Why a chunk of the present world last failed.
var _chunk_error: String = ""


## Calls back in each frame, once the game has moved its camera, and also while the game is paused.
class Ticker:
	extends Node
	var _tick: Callable

	func _init(tick: Callable) -> void:
		_tick = tick
		process_mode = PROCESS_MODE_ALWAYS
		process_priority = 1000

	func _process(_delta: float) -> void:
		_tick.call()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _loader != null:
		_loader.stop()


## Starts a world, puts the targets on its start, and loads the first screen. On failure,
## [member last_error] says why, and the previous world stays.
func generate() -> Error:
	_stop()
	var request: int = _request
	var stream: MapstageStream = MapstageStream.new()
	if not _accept(stream, _current_setup().run(stream, _seed_text())):
		return FAILED
	_loader.finish(_thread_count(), false)
	return _conclude() if request == _request else ERR_SKIP


## The same on other threads and over several frames, for a node in the scene tree. Await it, or
## wait for [signal generated]. It returns [constant ERR_SKIP] if a later request replaced it.
func generate_async() -> Error:
	_stop()
	var request: int = _request
	var tree: SceneTree = Engine.get_main_loop()
	var stream: MapstageStream = MapstageStream.new()
	var is_open: bool = false
	if _thread_count() > 0:
		_job = Job.new(_current_setup(), stream, _seed_text())
	while not is_open or _loader.lacks_needed():
		await tree.process_frame
		if request != _request:
			return ERR_SKIP
		if is_open or (_job != null and not _job.poll()):
			continue
		var error: String = _job.error if _job else _current_setup().run(stream, _seed_text())
		_job = null
		is_open = _accept(stream, error)
		if not is_open:
			return FAILED
	return _conclude()


func has_map() -> bool:
	return _loader != null


## The cell of the config's player_start. Without one, it is (0, 0) or a finite map's middle.
func get_start() -> Vector2i:
	return _checked(_stream.get_start())


## The cell from which positions count at present.
func get_origin() -> Vector2i:
	return _origin.cell


## Puts the first target on a cell, however far away, and keeps the others beside it. Unless
## [param wait] is false, the screen and the targets' chunks are there before the next frame.
func teleport(cell: Vector2i, wait: bool = true) -> void:
	if not _has_world() or _complain_of(_outside(_stream, cell)):
		return
	var offset: Vector2 = _tracker.jump(cell)
	if offset:
		origin_shifted.emit(offset)
	# A physics signal may not add shapes.
	if wait and Engine.is_in_physics_frame():
		_finish.call_deferred(false)
	elif wait:
		_finish(false)


func is_loaded(cell: Vector2i) -> bool:
	return _loader != null and _loader.is_loaded(cell)


## Whether a chunk that is wanted is not there yet.
func is_loading() -> bool:
	return _job != null or (_loader != null and _loader.is_loading())


## Loads all that is wanted now, and shows all changes, however long it takes.
func finish_loading() -> void:
	_finish(true)


func get_loaded_chunks() -> Array[Rect2i]:
	return _loader.get_chunks() if _loader != null else ([] as Array[Rect2i])


## A Dictionary for each point of a layer within some cells, with its properties and its "cell".
func get_points_in(layer: String, cells: Rect2i) -> Array[Dictionary]:
	var points: Array[Dictionary] = []
	if _has_world():
		_loader.scenes.note_destroyed()
		for found: Array in _checked(_stream.get_points(layer, cells), []):
			points.append(found[0])
	return points


## The nodes that [member scenes] has placed for a layer, and that are there now.
func get_instances(layer: String) -> Array[Node]:
	return _loader.scenes.get_instances(layer) if _loader != null else ([] as Array[Node])


## The TileMapLayer that has a cell's tile of a layer or plane, or null if its chunk has none. In
## it, the cell is [method cell_to_coords].
func get_tile_layer(layer: String, cell: Vector2i) -> TileMapLayer:
	return _tiles.layer_of(Loader.corner_of(cell), layer) if _tiles != null else null


## As [method MapstageMap.set_cell]. The change shows by the end of the frame, and is there whenever
## its chunk is loaded again.
func set_cell(layer: String, cell: Vector2i, meaning: String, variant: int = 0) -> Error:
	return _changed(_stream.set_cell(layer, cell, meaning, variant))


## As [method MapstageMap.set_blocked].
func set_blocked(cell: Vector2i, blocked: bool) -> void:
	_changed(_stream.set_blocked(cell, blocked))


## As [method MapstageMap.remove_point].
func remove_point(layer: String, cell: Vector2i) -> Error:
	return _changed(_stream.remove_point(layer, cell))


## All that was changed, destroyed scenes included, as plain data that JSON keeps.
func get_changes() -> Dictionary:
	if not _has_world():
		return {}
	_loader.scenes.note_destroyed()
	return _checked(_stream.get_changes(), {})


## Takes what [method get_changes] gave in place of the present changes. Those of another config or
## seed are refused, and [member last_error] says so.
func apply_changes(changes: Variant) -> Error:
	_stream.apply_changes(changes)
	if _complain():
		return FAILED
	_loader.scenes.forget_strays_and_destroyed()
	_loader.outdate_all()
	_loader.retry_failed()
	changed.emit(get_bounds())
	return OK


## Makes some cells whole and in parts, by default those round the start. It fails if the two
## differ, and [member last_error] names the stage that declared too small a reach.
func check_reaches(cells: Rect2i = Rect2i()) -> Error:
	if not _has_world():
		return FAILED
	_stream.check_reaches(cells if cells else Rect2i(get_start(), Vector2i.ZERO).grow(96))
	return FAILED if _complain() else OK


## The position of a cell's centre, until the origin shifts.
func cell_to_position(cell: Vector2i) -> Vector2:
	return to_global(_origin.middle_of(Rect2i(cell, Vector2i.ONE)))


func position_to_cell(point: Vector2) -> Vector2i:
	return _origin.cell_at(to_local(point))


## A cell's coordinates in the TileMapLayers of its chunk.
func cell_to_coords(cell: Vector2i) -> Vector2i:
	return _origin.sample.get_coordinates(cell - Loader.corner_of(cell))


func _get_source() -> RefCounted:
	return _stream


func _new_preview() -> Node2D:
	return Preview.new(self)


func _follow_sorting() -> void:
	if _tiles.stack.note_sorting(y_sort_enabled):
		_loader.sort()


func _default_config() -> String:
	return "endless"


func _thread_count() -> int:
	# The editor may change a TileSet or reload a script at any time, under a thread that reads it.
	return 0 if OS.has_feature("nothreads") or Engine.is_editor_hint() else maxi(threads, 0)


## Makes the world of [param stream] the present one, unless there was an error.
func _accept(stream: MapstageStream, error: String) -> bool:
	if error.is_empty():
		var sample: MapstageData = stream.get_sample()
		error = View.check_scenes(sample, scenes)
	if error.is_empty() and use_start_cell:
		error = _outside(stream, start_cell)
	if not _report(error):
		return false
	var host: Node2D = _preview if _preview != null else self
	var way_back: Vector2 = Vector2.ZERO
	if _loader != null:
		way_back = _tracker.way_back()
		_loader.stop()
		_loader.scenes.end()
	else:
		_tiles = Tiles.new(host, _origin)
		add_child(Ticker.new(_tick), false, INTERNAL_MODE_BACK)
	_stream = stream
	_chunk_error = ""
	_loader = Loader.new(stream, _origin, _tiles, self)
	_loader.loaded.connect(chunk_loaded.emit)
	_loader.unloaded.connect(chunk_unloaded.emit)
	_loader.failed.connect(_on_chunk_failed)
	_loader.scenes.begin(host, scenes)
	_loader.scenes.sort(_tiles.stack.sorted)
	_tracker = Tracker.new(self, _origin, _tiles, _loader)
	_tracker.is_preview = _preview != null
	_tracker.begin(start_cell if use_start_cell else get_start(), stream.is_endless(), way_back)
	if way_back:
		origin_shifted.emit(way_back)
	return true


## A chunk at the start may have failed.
func _conclude() -> Error:
	if _chunk_error:
		return FAILED
	generated.emit()
	return OK


func _on_chunk_failed(message: String) -> void:
	if message != _chunk_error:
		_chunk_error = message
		_report(message)


func _tick() -> void:
	# A job may be using the same generator.
	if _job != null:
		return
	# The last chunk cannot be cut short, and the engine's servers do their part of it later.
	var deadline: int = Time.get_ticks_usec() + roundi(frame_budget * 1000 * 0.35)
	var offset: Vector2 = _tracker.follow()
	if offset:
		origin_shifted.emit(offset)
		_loader.refresh()
	else:
		_tracker.say_what_is_wanted()
		_loader.advance(deadline, _thread_count())


func _finish(all: bool) -> void:
	if _has_world() and _job == null:
		_tracker.say_what_is_wanted()
		_loader.finish(_thread_count(), all)


static func _outside(stream: MapstageStream, cell: Vector2i) -> String:
	var bounds: Rect2i = stream.get_bounds()
	if bounds.has_point(cell):
		return ""
	var ends: Array = [cell, bounds.position, bounds.end - Vector2i.ONE]
	return "the cell %s is outside the world, which runs from %s to %s" % ends


## Complains if there is none.
func _has_world() -> bool:
	_stream.get_bounds()
	return not _complain()


func _changed(cells: Rect2i) -> Error:
	if _complain():
		return FAILED
	if cells.has_area():
		_loader.outdate(cells)
		changed.emit(cells)
	return OK
