@tool
extends RefCounted
## Shows a map as nodes: TileMapLayers for its tile layers, navigation, and scenes on points.
## After [method begin], either [method finish] or repeated [method advance] does the work.

const Navigation := preload("navigation.gd")
const Spawner := preload("spawner.gd")
const Stack := preload("stack.gd")
const QUADRANT: StringName = &"rendering_quadrant_size"
## So many cells can be drawn anew within a frame or two.
const FEW_CELLS: int = 128 * 128

var stack: Stack

var _host: Node2D
var _data: MapstageData
var _navigation: Navigation
var _spawner: Spawner
## These hold every cell that the layers have. One rectangle round a wide and a tall map is vast.
var _painted: Array[Rect2i] = []
var _unfinished: bool = false
## What [method advance] has yet to fill, and the cells that earlier maps may have left there.
var _blocks: Array[Rect2i] = []
var _stale: Array[Rect2i] = []
var _advancing: bool = false
## The side of the layers' quadrants, unless the game gave one its own.
var _quadrant: int = Navigation.BLOCK
## Whether the layers make their own navigation, and whether they may be sorted.
var _navigates: bool = false
var _may_sort: bool = false


func _init(host: Node2D) -> void:
	_host = host
	stack = Stack.new(host)
	_spawner = Spawner.new(host)


## Returns what is wrong with the names in [param scenes], if anything.
static func check_scenes(data: MapstageData, scenes: Dictionary[String, PackedScene]) -> String:
	if scenes.is_empty():
		return ""
	var kinds: Dictionary = data.get_layer_kinds()
	var known: Array = kinds.keys().filter(func(key: String) -> bool: return kinds[key] == "points")
	for layer: String in scenes:
		if layer not in known:
			return "scenes names %s, but the map's layers of points are %s" % [layer, known]
	return ""


func has_map() -> bool:
	return _data != null


func get_instances(layer: String) -> Array[Node]:
	return _spawner.get_instances(layer)


func begin(
	data: MapstageData, scenes: Dictionary[String, PackedScene], merge: bool, may_sort: bool
) -> void:
	_data = data
	_unfinished = true
	_advancing = false
	var playing: bool = not Engine.is_editor_hint()
	var merged: bool = playing and merge and data.can_merge_navigation()
	_navigates = playing and not merged
	_may_sort = may_sort
	stack.show(data, _navigates, _may_sort)
	if _navigation == null:
		_navigation = Navigation.new()
		_host.add_child(_navigation, false, Node.INTERNAL_MODE_BACK)
	_navigation.begin(data if merged else null)
	_spawner.begin(data, scenes)
	_spawner.sort(stack.sorted)


## Follows a change of the host's y_sort_enabled.
func sort() -> void:
	if has_map() and stack.is_intact():
		stack.sort(_data, _may_sort)
		_spawner.sort(stack.sorted)


## Tells the map of the scenes that the game has freed.
func report_freed() -> void:
	_spawner.report_freed()


## Does all the work at once, with one call for each layer.
func finish() -> void:
	if not _unfinished:
		return
	_unfinished = false
	if not stack.is_intact():
		return
	_fit_quadrants(true)
	_data.fill(stack.nodes)
	_painted = [_data.get_plane_bounds()]
	_navigation.refresh(_painted[0])
	while _spawner.place_next():
		pass


## Works for about this many microseconds, but always a little. Returns true once all is done.
func advance(budget: int) -> bool:
	var deadline: int = Time.get_ticks_usec() + budget
	if not _advancing:
		_advancing = true
		_stale = _painted.duplicate()
		_fit_quadrants(_stale.all(_is_small))
		if _data.get_plane_bounds() not in _painted:
			_painted.append(_data.get_plane_bounds())
		_blocks = Navigation.blocks_in(_painted, _quadrant)
		_blocks.reverse()
	if not stack.is_intact():
		_blocks.clear()
	while _fill_next() or _spawner.place_next():
		if Time.get_ticks_usec() >= deadline:
			return false
	_painted = [_data.get_plane_bounds()]
	_fit_quadrants(_is_small(_painted[0]))
	_unfinished = false
	return true


## Does what is left after a change of the map, by the report that [MapstageData] gave for it.
## Returns a rectangle round the changed cells.
func follow(report: Dictionary) -> Rect2i:
	if report.has("set_up"):
		stack.show(_data, _navigates, _may_sort)
		_spawner.sort(stack.sorted)
	if report.has("refill"):
		_data.fill(stack.nodes)
		_painted.append(_data.get_plane_bounds())
	var changed: Rect2i = Rect2i()
	for area: Rect2i in report["areas"]:
		_navigation.refresh(area)
		changed = changed.merge(area) if changed.has_area() else area
	if report.has("removed"):
		var removed: Array = report["removed"]
		_spawner.remove(removed)
	if report.has("returned"):
		var returned: Array = report["returned"]
		_spawner.restore(returned)
	return changed


## Returns false if no block was left.
func _fill_next() -> bool:
	if _blocks.is_empty():
		return false
	# Where the quadrants are too small for the map, an update is dear, so do more between two.
	var batch: int = 1 + floori(_data.get_plane_bounds().get_area() / (2.0 * _quadrant ** 4))
	for _index: int in mini(batch, _blocks.size()):
		var block: Rect2i = _blocks.pop_back()
		_data.fill_area(stack.nodes, block, _is_stale(block))
		_navigation.build([block])
	for node: TileMapLayer in stack.nodes:
		node.update_internals()
	return true


func _is_stale(block: Rect2i) -> bool:
	return _stale.any(func(area: Rect2i) -> bool: return area.intersects(block))


static func _is_small(area: Rect2i) -> bool:
	return area.get_area() <= FEW_CELLS


## Each update of a layer draws the changed quadrants anew, and then sorts them all. That is
## quickest when a quadrant has about as many cells as the map has quadrants. Another size has every
## cell drawn anew, so it is chosen only if [param may_redraw].
func _fit_quadrants(may_redraw: bool) -> void:
	var before: int = _quadrant
	if may_redraw:
		_quadrant = Navigation.BLOCK
		# A layer that is sorted by y has a quadrant for each height, whatever their size.
		while not stack.sorted and 4 * _quadrant ** 4 < _data.get_plane_bounds().get_area():
			_quadrant *= 2
	if maxi(before, _quadrant) == Navigation.BLOCK or not stack.is_intact():
		return
	for node: TileMapLayer in stack.nodes:
		var own: int = Stack.own_value(node, QUADRANT)
		Stack.impose(node, QUADRANT, _quadrant, own == Navigation.BLOCK)
