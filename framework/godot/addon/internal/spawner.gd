@tool
extends RefCounted
## Places a scene on each point of some layers. Each layer's instances share a parent: the host's
## own child of the layer's name, or else one that is added here.

const Places := preload("places.gd")
const Stack := preload("stack.gd")

var _host: Node2D
var _data: MapstageData
var _parents: Dictionary[String, Node2D] = {}
## By their key, [layer, cell, nth], and in the map's order.
var _spots: Dictionary[Array, Spot] = {}
## Those that have yet to get their scene, last first.
var _waiting: Array[Spot] = []


class Spot:
	var layer: String
	var point: Dictionary
	var scene: PackedScene
	## Whether the point stands, as far as the map knows.
	var is_wanted: bool = true
	## The id of its instance, or 0. It outlasts an instance that the game has freed.
	var id: int = 0

	func get_instance() -> Node:
		return instance_from_id(id) if id != 0 else null


func _init(host: Node2D) -> void:
	_host = host


## A scene for a point. Its variable "map" gets [param host], if that is empty and can hold it.
static func instantiate(scene: PackedScene, point: Dictionary, place: Vector2, host: Node) -> Node:
	var instance: Node = scene.instantiate()
	instance.set(&"position", place)
	# A point's properties reach script variables alone: "name" or "scale" may mean anything.
	var script: Script = instance.get_script()
	for property: Dictionary in script.get_script_property_list() if script else []:
		var key: String = property["name"]
		if point.has(key):
			instance.set(key, point[key])
		elif key == "map" and instance.get(key) == null:
			if property["type"] == TYPE_NIL or property["class_name"] in _classes_of(host):
				instance.set(key, host)
	instance.set_meta(&"point", point)
	return instance


## The host's own child of a layer's name, or else one that is added.
static func parent_for(host: Node2D, layer: String) -> Node2D:
	var title: String = layer.validate_node_name()
	for child: Node in host.get_children():
		var is_free: bool = child is Node2D and not child.has_meta(Stack.ADDED)
		if is_free and child.name.nocasecmp_to(title) == 0 and not child.is_queued_for_deletion():
			return child
	var parent: Node2D = Node2D.new()
	parent.name = layer
	parent.set_meta(Stack.ADDED, true)
	host.add_child(parent, true)
	return parent


## Frees a parent if [method parent_for] added it.
static func retire(parent: Node2D) -> void:
	if parent.has_meta(Stack.ADDED):
		# It lives to the end of the frame, and its successor needs the name.
		parent.name = "retired"
		parent.queue_free()


static func _classes_of(node: Node) -> Array[StringName]:
	var names: Array[StringName] = []
	var script: Script = node.get_script()
	while script != null:
		if script.get_global_name():
			names.append(script.get_global_name())
		script = script.get_base_script()
	return names


## Frees the instances of the previous map, and lists the points of this one.
func begin(data: MapstageData, scenes: Dictionary[String, PackedScene]) -> void:
	_clear()
	_data = data
	for layer: String in scenes:
		if scenes[layer] == null:
			continue
		_parents[layer] = parent_for(_host, layer)
		for point: Dictionary in data.get_layer(layer):
			var key: Array = [layer, point["cell"], 0]
			while _spots.has(key):
				key[2] += 1
			var spot: Spot = Spot.new()
			spot.layer = layer
			spot.point = point
			spot.scene = scenes[layer]
			_spots[key] = spot
			_waiting.append(spot)
	_waiting.reverse()


func sort(sorted: bool) -> void:
	for parent: Variant in _parents.values():
		if is_instance_valid(parent):
			var node: Node = parent
			Stack.impose(node, Stack.SORTS, true, sorted)


## Returns false if no point was left.
func place_next() -> bool:
	if _waiting.is_empty():
		return false
	var spot: Spot = _waiting.pop_back()
	_place(spot)
	return true


func get_instances(layer: String) -> Array[Node]:
	var found: Array[Node] = []
	for spot: Spot in _spots.values():
		if spot.layer == layer and _is_in_place(spot):
			found.append(spot.get_instance())
	return found


## Tells the map of the instances that the game has freed.
func report_freed() -> void:
	for key: Array in _spots:
		var spot: Spot = _spots[key]
		var instance: Node = spot.get_instance()
		if spot.id != 0 and (instance == null or instance.is_queued_for_deletion()):
			spot.is_wanted = false
			spot.id = 0
			var cell: Vector2i = key[1]
			var nth: int = key[2]
			_data.mark_destroyed(spot.layer, cell, nth)


## Frees the instances of the points with these keys.
func remove(keys: Array) -> void:
	for key: Array in keys:
		var spot: Spot = _spots.get(key)
		if spot == null:
			continue
		if spot.get_instance() != null:
			spot.get_instance().queue_free()
		spot.is_wanted = false
		spot.id = 0


## Gives them new ones.
func restore(keys: Array) -> void:
	for key: Array in keys:
		var spot: Spot = _spots.get(key)
		if spot != null:
			spot.is_wanted = true
			_place(spot)


func _place(spot: Spot) -> void:
	if not spot.is_wanted or spot.id != 0 or not is_instance_valid(_parents[spot.layer]):
		return
	var parent: Node2D = _parents[spot.layer]
	var cell: Vector2i = spot.point["cell"]
	var place: Vector2 = parent.transform.affine_inverse() * Places.place_of(_data, cell)
	var instance: Node = instantiate(spot.scene, spot.point.duplicate(true), place, _host)
	spot.id = instance.get_instance_id()
	parent.add_child(instance)


## An instance that the game has moved to another parent is the game's from then on.
func _is_in_place(spot: Spot) -> bool:
	var instance: Node = spot.get_instance()
	return instance != null and is_same(instance.get_parent(), _parents[spot.layer])


func _clear() -> void:
	for spot: Spot in _spots.values():
		if _is_in_place(spot):
			spot.get_instance().queue_free()
	sort(false)
	for layer: String in _parents:
		if is_instance_valid(_parents[layer]):
			retire(_parents[layer])
	_parents.clear()
	_spots.clear()
	_waiting.clear()
