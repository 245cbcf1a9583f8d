@tool
extends RefCounted
## Places a scene on each point of some layers. Each layer's instances share a parent.

var _host: Node2D
var _parents: Dictionary[String, Node2D] = {}
## The points that are left, last first, each as [layer, scene, point].
var _waiting: Array[Array] = []


func _init(host: Node2D) -> void:
	_host = host


## A scene for a point. Its variable "map" gets [param host], if that is of the variable's class.
static func instantiate(scene: PackedScene, point: Dictionary, place: Vector2, host: Node) -> Node:
	var instance: Node = scene.instantiate()
	instance.set(&"position", place)
	# A point's properties reach script variables alone: "name" or "scale" may mean anything.
	var script: Script = instance.get_script()
	for property: Dictionary in script.get_script_property_list() if script else []:
		var key: String = property["name"]
		if point.has(key):
			instance.set(key, point[key])
		elif key == "map" and property["class_name"] in _classes_of(host):
			instance.set(key, host)
	instance.set_meta(&"point", point)
	return instance


static func _classes_of(node: Node) -> Array[StringName]:
	var names: Array[StringName] = []
	var script: Script = node.get_script()
	while script != null:
		if script.get_global_name():
			names.append(script.get_global_name())
		script = script.get_base_script()
	return names


## Frees the instances of the previous map, and lists the points of this one.
func begin(data: MapstageData, scenes: Dictionary[String, PackedScene], sorted: bool) -> void:
	for layer: String in _parents:
		if is_instance_valid(_parents[layer]):
			# It lives to the end of the frame, and its successor needs the name.
			_parents[layer].name = "retired"
			_parents[layer].queue_free()
	_parents.clear()
	_waiting.clear()
	for layer: String in scenes:
		if scenes[layer] == null:
			continue
		_parents[layer] = Node2D.new()
		_parents[layer].name = layer
		_parents[layer].y_sort_enabled = sorted
		_host.add_child(_parents[layer], true)
		for point: Dictionary in data.get_layer(layer):
			_waiting.append([layer, scenes[layer], point])
	_waiting.reverse()


## Returns false if no point was left. [param place_of] gives the position of a point's cell.
func place_next(place_of: Callable) -> bool:
	if _waiting.is_empty():
		return false
	var next: Array = _waiting.pop_back()
	var scene: PackedScene = next[1]
	var point: Dictionary = next[2]
	var place: Vector2 = place_of.call(point["cell"])
	_parents[next[0]].add_child(instantiate(scene, point, place, _host))
	return true


func get_instances(layer: String) -> Array[Node]:
	if not is_instance_valid(_parents.get(layer)):
		return []
	return _parents[layer].get_children()
