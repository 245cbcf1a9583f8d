@tool
extends RefCounted
## The TileMapLayers of a map: one for each plane, in the right order and set up to show it.

## Marks the layers that were added here, and are therefore also removed here.
const ADDED: StringName = &"_mapstage_added"
## Holds a node's own values of the properties that were changed here.
const OWN: StringName = &"_mapstage_own"

## By the name of their plane, bottom first.
var layers: Dictionary[String, TileMapLayer] = {}
## The same as a list.
var nodes: Array = []
## Whether things, and what else stands on the ground, are sorted by how far down they are.
var sorted: bool = false

var _host: Node2D
## What the nodes were last set up for.
var _state: Array = []
## Where the nodes had the cells (1, 0) and (0, 1). Under another layout, their old cells are
## anywhere.
var _axes: Array[Vector2i] = []


func _init(host: Node2D) -> void:
	_host = host


func is_intact() -> bool:
	return nodes.all(is_instance_valid)


## [param navigates] says whether the layers are to make their own navigation.
func show(data: MapstageData, navigates: bool, may_sort: bool) -> void:
	var planes: Array = data.get_planes()
	var wants_sorting: bool = _own(_host, &"y_sort_enabled")
	var axes: Array[Vector2i] = [
		data.get_coordinates(Vector2i.RIGHT), data.get_coordinates(Vector2i.DOWN)
	]
	var state: Array = [planes, wants_sorting, may_sort, axes]
	if state != _state or not is_intact():
		_state = state
		_arrange(planes.map(func(plane: Dictionary) -> String: return plane["name"]), axes != _axes)
		_axes = axes
		sorted = may_sort and (wants_sorting or planes.any(_stands_out))
		_set_up(planes, may_sort)
	for index: int in planes.size():
		var node: TileMapLayer = nodes[index]
		var plane: Dictionary = planes[index]
		node.tile_set = plane["tile_set"]
		node.navigation_enabled = navigates and plane["navigates"]


static func _stands_out(plane: Dictionary) -> bool:
	return plane["stands"] and plane["overhangs"]


## The value that the game gave a property.
static func _own(node: Node, property: StringName) -> Variant:
	var own: Dictionary = node.get_meta(OWN, {})
	return own.get(property, node.get(property))


## Gives a property [param value] while [param needed], and the game's own value otherwise.
static func _impose(node: Node, property: StringName, value: Variant, needed: bool) -> void:
	var own: Dictionary = node.get_meta(OWN, {})
	if needed:
		own[property] = _own(node, property)
		node.set_meta(OWN, own)
		node.set(property, value)
	elif own.has(property):
		node.set(property, own[property])
		own.erase(property)


func _set_up(planes: Array, may_sort: bool) -> void:
	_impose(_host, &"y_sort_enabled", true, sorted)
	# Sorting would mix the ground with what stands on it, unless the ground has a lower z-index.
	var depth: int = 0
	for index: int in range(planes.size() - 1, -1, -1):
		var node: TileMapLayer = nodes[index]
		var plane: Dictionary = planes[index]
		var stands: bool = plane["stands"]
		var shift: Vector2 = plane["shift"]
		var overhangs: bool = plane["overhangs"]
		var hidden: bool = plane["hidden"]
		depth -= 0 if stands else 1
		_impose(node, &"z_index", depth, sorted and not stands and _own(node, &"z_index") == 0)
		_impose(node, &"y_sort_enabled", true, (sorted and stands) or (may_sort and overhangs))
		_impose(node, &"position", shift, shift != Vector2.ZERO)
		_impose(node, &"visible", false, hidden)
		_impose(node, &"collision_enabled", false, not plane["collides"])


func _arrange(names: Array, must_clear: bool) -> void:
	for layer: String in layers:
		if is_instance_valid(layers[layer]) and layer not in names:
			_retire(layers[layer])
	var previous: Dictionary[String, TileMapLayer] = layers
	layers = {}
	# Added layers go behind the game's own children, and in front of the layer before.
	var place: int = 0
	for layer: String in names:
		var kept: bool = is_instance_valid(previous.get(layer))
		var node: TileMapLayer = previous[layer] if kept else _find_or_add(layer)
		if must_clear or not kept:
			node.clear()
		if node.has_meta(ADDED) and node.get_parent() == _host:
			_host.move_child(node, place if node.get_index() >= place else place - 1)
		place = node.get_index() + 1 if node.get_parent() == _host else place
		layers[layer] = node
	nodes = layers.values()


func _find_or_add(layer: String) -> TileMapLayer:
	var title: String = layer.validate_node_name()
	var found: TileMapLayer = _host.get_node_or_null(title) as TileMapLayer
	if found == null:
		for child: Node in _host.get_children():
			if child is TileMapLayer and child.name.nocasecmp_to(title) == 0:
				found = child
	if found != null and layers.find_key(found) == null:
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
