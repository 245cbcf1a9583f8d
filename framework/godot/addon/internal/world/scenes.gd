@tool
extends RefCounted
## The scenes on the points of a world's chunks. One that the game frees, or gives another parent,
## counts as destroyed, and is not placed again.

const Movers := preload("movers.gd")
const Origin := preload("origin.gd")
const Spawner := preload("../spawner.gd")
const Stack := preload("../stack.gd")

## By layer.
var parents: Dictionary[String, Node2D] = {}

var _stream: MapstageStream
var _origin: Origin
var _world: MapstageWorld
var _scenes: Dictionary[String, PackedScene] = {}
## By the chunk of their points: the instances, by [layer, cell, nth].
var _placed: Dictionary[Vector2i, Dictionary] = {}
## The chunks that are gone, but whose instances have walked onto others.
var _deserted: Dictionary[Vector2i, bool] = {}


## [param world] is what the scenes get for their variable "map".
func _init(stream: MapstageStream, origin: Origin, world: MapstageWorld) -> void:
	_stream = stream
	_origin = origin
	_world = world


func begin(host: Node2D, scenes: Dictionary[String, PackedScene]) -> void:
	for layer: String in scenes:
		if scenes[layer] != null:
			_scenes[layer] = scenes[layer]
			parents[layer] = Spawner.parent_for(host, layer)


func sort(sorted: bool) -> void:
	for layer: String in _living_layers():
		Stack.impose(parents[layer], Stack.SORTS, true, sorted)


func end() -> void:
	sort(false)
	for layer: String in _living_layers():
		for instance: Node in get_instances(layer):
			instance.queue_free()
		Spawner.retire(parents[layer])
	parents = {}
	_placed = {}
	_deserted = {}


## Makes a chunk's instances those of its points.
func show(chunk: Rect2i) -> void:
	_deserted.erase(chunk.position)
	_note_destroyed(chunk.position)
	var earlier: Dictionary = _placed.get(chunk.position, {})
	var placed: Dictionary = {}
	var added: Array[Array] = []
	for layer: String in _living_layers():
		var to_parent: Transform2D = parents[layer].transform.affine_inverse()
		for found: Array in _stream.get_points(layer, chunk):
			var point: Dictionary = found[0]
			var key: Array = _key_of(layer, found)
			if point.get("destroyed") is bool and point["destroyed"]:
				continue
			if earlier.has(key):
				placed[key] = earlier[key]
				earlier.erase(key)
			else:
				var cells: Rect2i = found[2]
				var place: Vector2 = to_parent * _origin.middle_of(cells)
				placed[key] = Spawner.instantiate(_scenes[layer], point, place, _world)
				added.append([parents[layer], placed[key]])
	for instance: Node in earlier.values():
		instance.queue_free()
	_placed[chunk.position] = placed
	# This comes last, since a scene's _ready() may call the world.
	for pair: Array in added:
		var parent: Node = pair[0]
		var instance: Node = pair[1]
		parent.add_child(instance)


## Frees the instances of a chunk that is gone, and of earlier ones, once they are on no cell for
## which [param is_loaded] holds. So an enemy that follows the player does not vanish.
func desert(corner: Vector2i, is_loaded: Callable) -> void:
	_deserted[corner] = true
	for home: Vector2i in _deserted.keys():
		_note_destroyed(home)
		var placed: Dictionary = _placed.get(home, {})
		for key: Array in placed.keys():
			var instance: Node = placed[key]
			if not _stays(instance, is_loaded):
				instance.queue_free()
				placed.erase(key)
		if placed.is_empty():
			_placed.erase(home)
			_deserted.erase(home)


## After a change of some cells, frees the instances that have outlived their chunk and now lost
## their point. [method show] does that for the others.
func free_pointless_strays(cells: Rect2i) -> void:
	for home: Vector2i in _deserted:
		var placed: Dictionary = _placed.get(home, {})
		for key: Array in placed.keys():
			var cell: Vector2i = key[1]
			if cells.has_point(cell) and not (_is_destroyed(key, placed[key]) or _has_point(key)):
				var instance: Node = placed[key]
				instance.queue_free()
				placed.erase(key)


## Adds all destroyed instances to the changes.
func note_destroyed() -> void:
	for corner: Vector2i in _placed:
		_note_destroyed(corner)


## For another list of changes, by which destroyed instances may be back, and strays may be gone.
func forget_strays_and_destroyed() -> void:
	for corner: Vector2i in _placed:
		var placed: Dictionary = _placed[corner]
		for key: Array in placed.keys():
			if _is_destroyed(key, placed[key]):
				placed.erase(key)
				continue
			var instance: Node = placed[key]
			if _deserted.has(corner) and not Movers.new(_world).holds_target(instance):
				instance.queue_free()
				placed.erase(key)


func get_instances(layer: String) -> Array[Node]:
	var found: Array[Node] = []
	for placed: Dictionary in _placed.values():
		for key: Array in placed:
			if key[0] == layer and not _is_destroyed(key, placed[key]):
				found.append(placed[key])
	return found


## Takes an item of [method MapstageStream.get_points].
static func _key_of(layer: String, found: Array) -> Array:
	return [layer, found[0]["cell"], found[1]]


func _has_point(key: Array) -> bool:
	var layer: String = key[0]
	var cell: Vector2i = key[1]
	var points: Array = _stream.get_points(layer, Rect2i(cell, Vector2i.ONE))
	return points.any(func(found: Array) -> bool: return _key_of(layer, found) == key)


func _living_layers() -> Array:
	return parents.keys().filter(func(key: String) -> bool: return is_instance_valid(parents[key]))


func _stays(instance: Node, is_loaded: Callable) -> bool:
	var body: Node2D = instance as Node2D
	var parent: Node2D = instance.get_parent()
	if body != null and parent != null:
		if is_loaded.call(_origin.cell_at(parent.transform * body.position)):
			return true
	return Movers.new(_world).holds_target(instance)


func _is_destroyed(key: Array, instance: Variant) -> bool:
	if not is_instance_valid(instance):
		return true
	var node: Node = instance
	# It has no parent yet while those before it are added.
	var is_taken: bool = node.is_node_ready() and not is_same(node.get_parent(), parents[key[0]])
	return is_taken or node.is_queued_for_deletion()


func _note_destroyed(corner: Vector2i) -> void:
	var placed: Dictionary = _placed.get(corner, {})
	for key: Array in placed.keys():
		if _is_destroyed(key, placed[key]):
			placed.erase(key)
			_stream.callv(&"mark_destroyed", key)
