@tool
extends RefCounted
## The TileMapLayers of a map: one for each plane, in the right order and set up to show it.

## Marks the nodes that were added here, and are therefore also removed here.
const ADDED: StringName = &"_mapstage_added"
## Holds a node's own values of the properties that were changed here.
const OWN: StringName = &"_mapstage_own"
const SORTS: StringName = &"y_sort_enabled"

## By the name of their plane, bottom first.
var layers: Dictionary[String, TileMapLayer] = {}
## The same as a list.
var nodes: Array = []
## Whether things, and what else stands on the ground, are sorted by how far down they are.
var sorted: bool = false

var _host: Node2D
var _names: Array = []
## Where the nodes have the cell (5, 2), which no two layouts agree on.
var _layout: Vector2i
## Whether any node may have a value that the game did not give it.
var _has_imposed: bool = false
var _is_setting_up: bool = false


func _init(host: Node2D) -> void:
	_host = host


func is_intact() -> bool:
	return nodes.all(is_instance_valid)


## [param navigates] says whether the layers are to make their own navigation.
func show(data: MapstageData, navigates: bool, may_sort: bool) -> void:
	var names: Array = data.get_plane_names()
	var layout: Vector2i = data.get_coordinates(Vector2i(5, 2))
	if names != _names or layout != _layout or not is_intact():
		# Cells that were set under another layout could be anywhere.
		_arrange(names, layout != _layout)
		_names = names
		_layout = layout
	data.equip(nodes, navigates)
	sort(data, may_sort)


## Call it when the host's y_sort_enabled is being set. Returns whether the game does that, and so
## wants [method sort] again.
func note_sorting(is_on: bool) -> bool:
	var own: Dictionary = _host.get_meta(OWN, {})
	if not _is_setting_up and own.has(SORTS):
		own[SORTS] = is_on
	return not _is_setting_up


## Sets the nodes up for the art, and for whether the game has the host sorted.
func sort(data: MapstageData, may_sort: bool) -> void:
	var imposes: bool = not data.is_flat() or (_host.y_sort_enabled and own_value(_host, SORTS))
	# Most art needs none of this, and it would add a third to the time of a small map.
	if imposes or _has_imposed:
		var planes: Array = data.get_planes()
		_is_setting_up = true
		_set_up(planes, may_sort)
		_is_setting_up = false
	_has_imposed = imposes


static func _stands_out(plane: Dictionary) -> bool:
	return plane["stands"] and plane["overhangs"]


## The value that the game gave a property.
static func own_value(node: Node, property: StringName) -> Variant:
	var own: Dictionary = node.get_meta(OWN, {})
	return own.get(property, node.get(property))


## Gives a property [param value] while [param needed], and the game's own value otherwise.
static func impose(node: Node, property: StringName, value: Variant, needed: bool) -> void:
	var own: Dictionary = node.get_meta(OWN, {})
	if needed:
		own[property] = own_value(node, property)
		node.set_meta(OWN, own)
		node.set(property, value)
	elif own.has(property):
		node.set(property, own[property])
		own.erase(property)


func _set_up(planes: Array, may_sort: bool) -> void:
	sorted = may_sort and (own_value(_host, SORTS) or planes.any(_stands_out))
	impose(_host, SORTS, true, sorted)
	# Sorting would mix the ground with what stands on it, unless the ground has a lower z-index.
	var depth: int = 0
	for index: int in range(planes.size() - 1, -1, -1):
		var node: TileMapLayer = nodes[index]
		var plane: Dictionary = planes[index]
		var stands: bool = plane["stands"]
		var shift: Vector2 = plane["shift"]
		var overhangs: bool = plane["overhangs"]
		var hidden: bool = plane["hidden"]
		var collides: bool = plane["collides"]
		var tint: Color = plane["tint"]
		var own_depth: int = own_value(node, &"z_index")
		depth -= 0 if stands else 1
		impose(node, &"z_index", depth, sorted and not stands and own_depth == 0)
		impose(node, SORTS, true, (sorted and stands) or (may_sort and overhangs))
		impose(node, &"position", shift, shift != Vector2.ZERO)
		impose(node, &"visible", false, hidden)
		impose(node, &"modulate", tint, tint != Color.WHITE)
		impose(node, &"collision_enabled", false, not collides)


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
		if kept and must_clear:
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
		found.clear()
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
