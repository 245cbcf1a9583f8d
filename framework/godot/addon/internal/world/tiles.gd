@tool
extends RefCounted
## The tiles and navigation of a world's chunks, each of which is known by its first cell.
##
## The stack's TileMapLayers stay empty. Each has a child for every chunk with tiles of its plane,
## whose cells count from 0, so no coordinate comes near the 16 bits that a TileMapLayer keeps.

const Navigation := preload("../navigation.gd")
const Origin := preload("origin.gd")
const Stack := preload("../stack.gd")
## What a chunk's layer takes from its parent, as Godot does not hand it down.
const COPIED: Array[StringName] = [
	&"enabled",
	&"y_sort_enabled",
	&"y_sort_origin",
	&"x_draw_order_reversed",
	&"self_modulate",
	&"light_mask",
	&"visibility_layer",
	&"occlusion_enabled",
	&"collision_enabled",
	&"use_kinematic_bodies",
	&"navigation_enabled",
	&"tile_set",
]
const CORNER: StringName = &"_mapstage_corner"
const DATA: StringName = &"_mapstage_data"

var stack: Stack

var _origin: Origin
var _navigation: Navigation = Navigation.new()
var _merges: bool = false
## By chunk, its TileMapLayers by the name of their plane.
var _layers: Dictionary[Vector2i, Dictionary] = {}


func _init(host: Node2D, origin: Origin) -> void:
	stack = Stack.new(host)
	_origin = origin
	host.add_child(_navigation, false, Node.INTERNAL_MODE_BACK)


## Sets the stack up for the planes of the origin's sample. Returns whether they differ from those
## of [param earlier], in which case all tiles are gone.
func arrange(earlier: MapstageData, merge: bool, may_sort: bool) -> bool:
	var sample: MapstageData = _origin.sample
	if earlier != null and _planes_of(earlier) == _planes_of(sample):
		return false
	for corner: Vector2i in _layers.keys():
		erase(corner)
	var playing: bool = not Engine.is_editor_hint()
	_merges = playing and merge and sample.can_merge_navigation()
	stack.show(sample, playing and not _merges, may_sort)
	return true


func sort(may_sort: bool) -> void:
	if not stack.is_intact():
		return
	stack.sort(_origin.sample, may_sort)
	for parent: TileMapLayer in stack.nodes:
		for child: Node in parent.get_children():
			if child.has_meta(CORNER):
				child.set(Stack.SORTS, parent.y_sort_enabled)


## Gives a chunk the tiles that [method MapstageStream.get_tiles] gave.
func show(corner: Vector2i, planes: Dictionary) -> void:
	var layers: Dictionary = _layers.get_or_add(corner, {})
	for plane: String in layers.keys():
		if not planes.has(plane) or not is_instance_valid(layers[plane]):
			_retire(layers[plane])
			layers.erase(plane)
	for plane: String in planes:
		if not is_instance_valid(stack.layers.get(plane)):
			continue
		if not layers.has(plane):
			layers[plane] = _add_layer(stack.layers[plane], corner)
		var layer: TileMapLayer = layers[plane]
		if layer.get_meta(DATA, PackedByteArray()) == planes[plane]:
			continue
		layer.set_meta(DATA, planes[plane])
		layer.tile_map_data = planes[plane]
		# So the work counts against this frame's budget. A physics signal may not add shapes.
		if not Engine.is_in_physics_frame():
			layer.update_internals()


func navigate(stream: MapstageStream, chunk: Rect2i) -> void:
	if _merges:
		var polygons: Dictionary = stream.get_navigation(chunk, _origin.cell)
		_navigation.put(chunk.position, polygons)


func erase(corner: Vector2i) -> void:
	show(corner, {})
	_layers.erase(corner)
	_navigation.put(corner, {})


func layer_of(corner: Vector2i, plane: String) -> TileMapLayer:
	var layers: Dictionary = _layers.get(corner, {})
	return layers[plane] if is_instance_valid(layers.get(plane)) else null


## Follows the origin. Navigation must then be built again: the server would move its regions one by
## one, over each other, and neighbours' corners are equal only if they count from one origin.
func shift(drops_navigation: bool) -> void:
	for corner: Vector2i in _layers:
		if drops_navigation:
			_navigation.put(corner, {})
		var place: Vector2 = _origin.offset_of(corner)
		for layer: Variant in _layers[corner].values():
			if is_instance_valid(layer):
				var node: TileMapLayer = layer
				node.position = place


static func _planes_of(sample: MapstageData) -> Array:
	return [sample.get_plane_names(), sample.get_planes()]


static func _retire(layer: Variant) -> void:
	if not is_instance_valid(layer):
		return
	var node: TileMapLayer = layer
	if Engine.is_in_physics_frame():
		node.queue_free()
	else:
		node.free()


static func _is_before(node: Node, other: Node) -> bool:
	return node.get_meta(CORNER, Vector2i.MIN) < other.get_meta(CORNER, Vector2i.MIN)


func _add_layer(parent: TileMapLayer, corner: Vector2i) -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	for property: StringName in COPIED:
		layer.set(property, parent.get(property))
	layer.use_parent_material = true
	layer.position = _origin.offset_of(corner)
	layer.set_meta(CORNER, corner)
	# Tiles that overlap at one height are drawn in this order, which must not be that of loading.
	var place: int = parent.get_children().bsearch_custom(layer, _is_before)
	parent.add_child(layer)
	parent.move_child(layer, place)
	return layer
