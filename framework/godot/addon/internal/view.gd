@tool
extends RefCounted
## Shows a map as nodes: a TileMapLayer for each tile layer, navigation, and scenes on points.
## After [method begin], either [method finish] or repeated [method advance] does the work.

const Navigation := preload("navigation.gd")
const Spawner := preload("spawner.gd")
## Marks the layers that were added here, and are therefore also removed here.
const ADDED: StringName = &"_mapstage_added"

## In the map's order.
var layers: Dictionary[String, TileMapLayer] = {}
var tile_size: Vector2 = Vector2(64, 64)

var _host: Node2D
var _data: MapstageData
var _kinds: Dictionary = {}
var _nodes: Array = []
var _navigation: Navigation
var _spawner: Spawner
## These hold every cell that the layers have. One rectangle round a wide and a tall map is vast.
var _painted: Array[Rect2i] = []
var _unfinished: bool = false
## What [method advance] has yet to fill, and the cells that earlier maps may have left there.
var _blocks: Array[Rect2i] = []
var _stale: Array[Rect2i] = []
var _advancing: bool = false


func _init(host: Node2D) -> void:
	_host = host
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


func centre_of(cell: Vector2i) -> Vector2:
	return (Vector2(cell) + Vector2(0.5, 0.5)) * tile_size


func get_instances(layer: String) -> Array[Node]:
	return _spawner.get_instances(layer)


func begin(data: MapstageData, scenes: Dictionary[String, PackedScene], merge: bool) -> void:
	_data = data
	_unfinished = true
	_advancing = false
	var kinds: Dictionary = data.get_layer_kinds()
	if kinds != _kinds or not _nodes.all(is_instance_valid):
		_kinds = kinds
		_arrange_layers()

	var tile_set: TileSet = data.get_tile_set()
	tile_size = tile_set.tile_size
	var playing: bool = not Engine.is_editor_hint()
	var merged: bool = playing and merge and data.can_merge_navigation()
	for layer: String in layers:
		var node: TileMapLayer = layers[layer]
		node.tile_set = tile_set
		node.navigation_enabled = playing and not merged and data.carries_navigation(layer)
	if _navigation == null:
		_navigation = Navigation.new()
		_host.add_child(_navigation, false, Node.INTERNAL_MODE_BACK)
	_navigation.begin(data if merged else null)
	_spawner.begin(data, scenes)


## Does all the work at once, with one call for each layer.
func finish() -> void:
	if not _unfinished:
		return
	_unfinished = false
	if not _nodes.all(is_instance_valid):
		return
	_data.fill(_nodes)
	_painted = [_data.get_bounds()]
	_navigation.refresh(_painted[0])
	while _spawner.place_next(centre_of):
		pass


## Works for about this many microseconds, but always a little. Returns true once all is done.
func advance(budget: int) -> bool:
	var deadline: int = Time.get_ticks_usec() + budget
	if not _advancing:
		_advancing = true
		_stale = _painted.duplicate()
		if _data.get_bounds() not in _painted:
			_painted.append(_data.get_bounds())
		_blocks = Navigation.blocks_in(_painted)
		_blocks.reverse()
	if not _nodes.all(is_instance_valid):
		_blocks.clear()
	while _fill_next() or _spawner.place_next(centre_of):
		if Time.get_ticks_usec() >= deadline:
			return false
	_painted = [_data.get_bounds()]
	_unfinished = false
	return true


func set_blocked(data: MapstageData, cell: Vector2i, blocked: bool) -> void:
	data.set_blocked(_nodes, cell, blocked)
	if _navigation != null:
		_navigation.refresh(Rect2i(cell, Vector2i.ONE))


## Returns false if no block was left.
func _fill_next() -> bool:
	if _blocks.is_empty():
		return false
	# Each update of a layer sorts all its quadrants, so a large map does more between two updates.
	var batch: int = 1 + (_data.get_bounds().get_area() >> 17)
	for _index: int in mini(batch, _blocks.size()):
		var block: Rect2i = _blocks.pop_back()
		_data.fill_area(_nodes, block, _is_stale(block))
		_navigation.build(block)
	for node: TileMapLayer in _nodes:
		node.update_internals()
	return true


func _is_stale(block: Rect2i) -> bool:
	return _stale.any(func(area: Rect2i) -> bool: return area.intersects(block))


func _arrange_layers() -> void:
	for layer: String in layers:
		if is_instance_valid(layers[layer]) and _kinds.get(layer) != "tiles":
			_retire(layers[layer])
	var previous: Dictionary[String, TileMapLayer] = layers
	layers = {}
	# Added layers go behind the game's own children, and in front of the layer before.
	var place: int = 0
	for layer: String in _kinds:
		if _kinds[layer] != "tiles":
			continue
		var kept: bool = is_instance_valid(previous.get(layer))
		var node: TileMapLayer = previous[layer] if kept else _find_or_add(layer)
		if node.has_meta(ADDED) and node.get_parent() == _host:
			_host.move_child(node, place if node.get_index() >= place else place - 1)
		place = node.get_index() + 1 if node.get_parent() == _host else place
		layers[layer] = node
	_nodes = layers.values()


func _find_or_add(layer: String) -> TileMapLayer:
	var title: String = layer.validate_node_name()
	var found: TileMapLayer = _host.get_node_or_null(title) as TileMapLayer
	if found == null:
		for child: Node in _host.get_children():
			if child is TileMapLayer and child.name.nocasecmp_to(title) == 0:
				found = child
	if found != null and layers.find_key(found) == null:
		_painted.append(found.get_used_rect())
		return found
	var node: TileMapLayer = TileMapLayer.new()
	node.name = layer
	node.set_meta(ADDED, true)
	_host.add_child(node, true)
	return node


func _retire(node: TileMapLayer) -> void:
	node.clear()
	if node.has_meta(ADDED):
		node.name = "retired"
		node.queue_free()
