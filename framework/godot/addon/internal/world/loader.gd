@tool
extends RefCounted
## Decides which chunks of one world are loaded, and in what order. A chunk is known by its first
## cell. Whoever hears a signal or gets a scene may call back, so no loop here keeps a list.

signal loaded(chunk: Rect2i)
signal unloaded(chunk: Rect2i)
signal failed(message: String)

const Navigation := preload("../navigation.gd")
const Origin := preload("origin.gd")
const Scenes := preload("scenes.gd")
const Tiles := preload("tiles.gd")
const Workers := preload("workers.gd")
const SIDE: int = Navigation.BLOCK
const SIZE: Vector2i = Vector2i(SIDE, SIDE)
## Blocks are made this many cells before a chunk needs them.
const LOOK_AHEAD: int = 48
## How far from a changed cell tiles may change.
const RETILED: int = 8
## With more chunks waiting, a frame loads at least two.
const BACKLOG: int = 16
## More than any needed cell is from its middle.
const NOT_NEEDED: int = 10_000

var scenes: Scenes

var _stream: MapstageStream
var _origin: Origin
var _tiles: Tiles
var _workers: Workers
var _merge: bool
var _sort: bool
## Each is false if the chunk could not be made.
var _loaded: Dictionary[Vector2i, bool] = {}
## Whole chunks: those that are needed, and all that are wanted.
var _needed: Array[Rect2i] = []
var _areas: Array[Rect2i] = []
var _middles: Array[Vector2i] = []
## The most urgent is last.
var _to_load: Array[Vector2i] = []
var _to_unload: Array[Vector2i] = []
## Chunks whose navigation has yet to follow the origin.
var _to_navigate: Array[Vector2i] = []
## Chunks that no longer show the world. Each is true if its own cells changed.
var _outdated: Dictionary[Vector2i, bool] = {}


func _init(stream: MapstageStream, origin: Origin, tiles: Tiles, world: MapstageWorld) -> void:
	_stream = stream
	_origin = origin
	_tiles = tiles
	_merge = world.merge_navigation
	_sort = world.sort_tiles
	_workers = Workers.new(stream)
	scenes = Scenes.new(stream, origin, world)
	_origin.sample = stream.get_sample()
	_tiles.arrange(null, _merge, _sort)


static func corner_of(cell: Vector2i) -> Vector2i:
	return Vector2i(cell.x & -SIDE, cell.y & -SIDE)


func is_loaded(cell: Vector2i) -> bool:
	return _loaded.get(corner_of(cell), false)


func is_loading() -> bool:
	return not _to_load.is_empty()


func lacks_needed() -> bool:
	return is_loading() and _needed.any(Rect2i(_to_load[-1], SIZE).intersects)


func get_chunks() -> Array[Rect2i]:
	var chunks: Array[Rect2i] = []
	for corner: Vector2i in _loaded:
		if _loaded[corner]:
			chunks.append(Rect2i(corner, SIZE))
	return chunks


## Says which cells are to be loaded from now on: those that are needed, and then those that soon
## may be.
func want(needed: Array[Rect2i], ahead: Array[Rect2i] = []) -> void:
	_middles.clear()
	for area: Rect2i in needed:
		_middles.append(area.get_center())
	var chunks: Array[Rect2i] = _whole_chunks(needed)
	var all: Array[Rect2i] = chunks + _whole_chunks(ahead)
	if all != _areas or chunks != _needed:
		_needed = chunks
		_areas = all
		_plan()


## Works until [method Time.get_ticks_usec] has passed a deadline, but always a little.
func advance(deadline: int, threads: int) -> void:
	_workers.feed(threads)
	refresh()
	# On a slow or busy machine, one chunk a frame cannot keep up with a wide screen.
	if _to_load.size() > BACKLOG:
		_step()
	while _step() and Time.get_ticks_usec() < deadline:
		pass
	# A chunk may have brought a new plane.
	refresh()


## Loads what is needed, or with [param all] also what lies ahead.
func finish(threads: int, all: bool) -> void:
	while _unload_next():
		pass
	while lacks_needed() or (all and is_loading()):
		var corner: Vector2i = _to_load.pop_back()
		_workers.wait_for(_stream.get_block(corner), threads)
		_load(corner)
	refresh()


## Until [method want] is called again.
func unload_all_but(kept: Rect2i) -> void:
	_areas = []
	_to_load.clear()
	_list_unwanted([kept])
	while _unload_next():
		pass


## Has the chunks round some changed cells shown again by [method refresh].
func outdate(cells: Rect2i) -> void:
	for chunk: Rect2i in Navigation.blocks_in([cells.grow(RETILED)]):
		if _loaded.has(chunk.position):
			_outdated[chunk.position] = _outdated.get(chunk.position) or chunk.intersects(cells)
	scenes.free_pointless_strays(cells)


func outdate_all() -> void:
	for corner: Vector2i in _loaded:
		_outdated[corner] = true


func retry_failed() -> void:
	_to_unload.assign(_loaded.keys().filter(func(at: Vector2i) -> bool: return not _loaded[at]))
	while _unload_next():
		pass
	_plan()


func refresh() -> void:
	while not _outdated.is_empty():
		var corner: Vector2i = _outdated.keys()[0]
		var changed: bool = _outdated[corner]
		_outdated.erase(corner)
		if is_loaded(corner):
			_show(corner, changed)


## Follows a change of the host's y_sort_enabled.
func sort() -> void:
	_tiles.sort(_sort)
	scenes.sort(_tiles.stack.sorted)


## Moves the chunks so that positions count from this cell. Returns by how much.
func shift(cell: Vector2i, is_jump: bool) -> Vector2:
	var by: Vector2 = -_origin.offset_of(cell)
	var step: Vector2i = cell - _origin.cell
	var covered: Rect2i = Rect2i(cell, SIZE)
	for corner: Vector2i in _loaded:
		covered = covered.merge(Rect2i(corner, SIZE))
	# Dropping all regions takes the server milliseconds. Old ones that new ones cannot touch may
	# wait for their turn.
	var is_clear: bool = absi(step.x) > covered.size.x or absi(step.y) > covered.size.y
	_origin.cell = cell
	_tiles.shift(is_jump or not is_clear or not _to_navigate.is_empty())
	_to_navigate = _farthest_first(_loaded.keys(), SIZE)
	return by


## Ends all work. No signal follows, and the tiles stay until they are arranged again.
func stop() -> void:
	_workers.stop()
	_loaded.clear()
	_to_load.clear()
	_to_unload.clear()


func _whole_chunks(areas: Array[Rect2i]) -> Array[Rect2i]:
	var whole: Array[Rect2i] = []
	for area: Rect2i in areas:
		var inside: Rect2i = area.intersection(_stream.get_bounds())
		if inside.has_area():
			var first: Vector2i = corner_of(inside.position)
			whole.append(Rect2i(first, corner_of(inside.end - Vector2i.ONE) + SIZE - first))
	return whole


func _plan() -> void:
	var ahead: Array[Rect2i] = []
	_to_load.clear()
	for area: Rect2i in _areas:
		ahead.append(area.grow(LOOK_AHEAD))
	for chunk: Rect2i in Navigation.blocks_in(_areas):
		if not _loaded.has(chunk.position):
			_to_load.append(chunk.position)
	_to_load = _farthest_first(_to_load, SIZE)
	_list_unwanted(_areas)
	var blocks: Array[Vector2i] = _stream.keep_blocks(ahead)
	_workers.want(_farthest_first(blocks, _stream.get_block_size()))


## A chunk stays a little longer, so that a target on a border does not load it again and again.
func _list_unwanted(areas: Array[Rect2i]) -> void:
	_to_unload.clear()
	for corner: Vector2i in _loaded:
		if not areas.any(Rect2i(corner, SIZE).grow(SIDE).intersects):
			_to_unload.append(corner)


## What is needed goes by its distance from a middle, and the rest by that from what is needed.
func _farthest_first(corners: Array[Vector2i], size: Vector2i) -> Array[Vector2i]:
	# Sorting these needs no call back into the script.
	var ranked: Array[Vector3i] = []
	for corner: Vector2i in corners:
		var last: Vector2i = corner + size - Vector2i.ONE
		var least: float = Vector2i.MAX.x
		if _needed.any(Rect2i(corner, size).intersects):
			for middle: Vector2i in _middles:
				least = minf(least, Vector2(middle.clamp(corner, last) - middle).length())
		else:
			for area: Rect2i in _needed:
				var nearest: Vector2i = corner.clamp(area.position - size, area.end)
				least = minf(least, NOT_NEEDED + Vector2(nearest - corner).length())
		ranked.append(Vector3i(-int(least), corner.x, corner.y))
	ranked.sort()
	var sorted: Array[Vector2i] = []
	for each: Vector3i in ranked:
		sorted.append(Vector2i(each.y, each.z))
	return sorted


## Returns false if there was nothing to do. It unloads as fast as it loads, so nothing piles up.
func _step() -> bool:
	var worked: bool = _unload_next()
	if not _to_navigate.is_empty():
		var corner: Vector2i = _to_navigate.pop_back()
		if is_loaded(corner):
			_tiles.navigate(_stream, Rect2i(corner, SIZE))
		return true
	if not _to_load.is_empty() and _stream.has_block(_to_load[-1]):
		var corner: Vector2i = _to_load.pop_back()
		_load(corner)
		return true
	return worked


func _load(corner: Vector2i) -> void:
	_loaded[corner] = true
	_show(corner, true)
	if is_loaded(corner):
		loaded.emit(Rect2i(corner, SIZE))


func _unload_next() -> bool:
	if _to_unload.is_empty():
		return false
	var corner: Vector2i = _to_unload.pop_back()
	var was_shown: bool = _loaded[corner]
	_loaded.erase(corner)
	_tiles.erase(corner)
	scenes.desert(corner, is_loaded)
	if was_shown:
		unloaded.emit(Rect2i(corner, SIZE))
	return true


func _show(corner: Vector2i, with_cells: bool) -> void:
	var chunk: Rect2i = Rect2i(corner, SIZE)
	var planes: Variant = _stream.get_tiles(chunk)
	var sample: Variant = _stream.get_sample()
	var error: String = _stream.take_error()
	if error:
		_loaded[corner] = false
		failed.emit(error)
		return
	if sample != _origin.sample:
		var earlier: MapstageData = _origin.sample
		_origin.sample = sample
		if _tiles.arrange(earlier, _merge, _sort):
			scenes.sort(_tiles.stack.sorted)
			outdate_all()
	var tiles: Dictionary = planes
	_tiles.show(corner, tiles)
	if with_cells:
		_tiles.navigate(_stream, chunk)
		scenes.show(chunk)
