@tool
extends RefCounted
## Turns a map into ordinary nodes, as one step of the history. The node itself only loses its
## script, so its name, its children and whatever refers to it stay.

const Navigation := preload("../internal/navigation.gd")
const Painted := preload("../internal/painted.gd")
const ProjectArt := preload("project_art.gd")
const Stack := preload("../internal/stack.gd")
const Undo := preload("undo.gd")
## What showing a map sets on a TileMapLayer, whatever it had.
const FILLED: Array[StringName] = [&"tile_set", &"tile_map_data", &"navigation_enabled"]
## And what it sets only where the art needs it.
const ARRANGED: Array[StringName] = [
	&"z_index", &"y_sort_enabled", &"position", &"visible", &"modulate", &"collision_enabled"
]
## The dialog that adds a node notes its script here.
const CUSTOM_TYPE: StringName = &"_custom_type_script"

var _map: MapstageMap
var _data: MapstageData
var _root: Node
var _step: Undo


## Returns whether it was done. If not, the node or the log says why.
static func bake(map: MapstageMap) -> bool:
	if _is_instance(map) or _is_inherited(map):
		push_error("Mapstage: this map belongs to another scene: open that one to bake it")
		return false
	return map.generate() == OK and new(map)._run()


func _init(map: MapstageMap) -> void:
	_map = map
	_data = map._data
	_root = Undo.owner_for(map)


## Or a part of one.
static func _is_instance(map: MapstageMap) -> bool:
	var root: Node = Undo.owner_for(map)
	return map != root and (map.owner not in [null, root] or not map.scene_file_path.is_empty())


## The base scene would still need the add-on, and would bring its painted layers back.
static func _is_inherited(map: MapstageMap) -> bool:
	var root: Node = Undo.owner_for(map)
	var path: NodePath = ^"." if map == root else NodePath("./%s" % root.get_path_to(map))
	var file: String = root.scene_file_path
	var scene: PackedScene = load(file) if ResourceLoader.exists(file) else null
	var base: PackedScene = scene.get_state().get_node_instance(0) if scene else null
	while base != null:
		var state: SceneState = base.get_state()
		for index: int in state.get_node_count():
			if state.get_node_path(index) == path:
				return true
		base = state.get_node_instance(0)
	return false


func _run() -> bool:
	# The layers are set up as in a game, on a stand-in for the node.
	var host: Node2D = Node2D.new()
	host.y_sort_enabled = _map.y_sort_enabled
	var merged: bool = _map.merge_navigation and _data.can_merge_navigation()
	var stack: Stack = Stack.new(host)
	stack.show(_data, not merged, _map.sort_tiles)
	_data.fill(stack.nodes)
	for layer: TileMapLayer in stack.nodes:
		layer.tile_set = ProjectArt.lasting(layer.tile_set)
		if layer.tile_set == null:
			host.free()
			return false

	_step = Undo.new("Bake the map", _map)
	_add_layers(stack)
	if merged:
		_add_navigation()
	var kinds: Dictionary = _map.get_layer_kinds()
	for layer: String in kinds:
		if kinds[layer] == "points":
			_add_points(layer, stack.sorted)
	if _map.has_node(Painted.FOLDER):
		_step.remove(_map.get_node(Painted.FOLDER))
	_step.change(_map, &"y_sort_enabled", host.y_sort_enabled)
	_drop_connections()
	_drop_script()
	host.free()
	_step.commit()
	return true


## A layer that the scene has already is filled, and keeps its other properties.
func _add_layers(stack: Stack) -> void:
	var children: Array[Node] = _map.get_children()
	var place: int = 0
	for made: TileMapLayer in stack.nodes:
		var own: TileMapLayer = _own_child(made.name, "TileMapLayer")
		var layer: TileMapLayer = TileMapLayer.new()
		layer.name = made.name
		for property: StringName in FILLED + ARRANGED:
			var is_set: bool = property in FILLED or made.get(property) != layer.get(property)
			if own == null:
				layer.set(property, made.get(property))
			elif is_set and not (property == &"z_index" and own.z_index != 0):
				_step.change(own, property, made.get(property))
		if own == null:
			children.insert(place, layer)
			_step.add(_map, layer, _root, place)
			place += 1
		else:
			layer.free()
			place = children.find(own) + 1


func _add_navigation() -> void:
	var built: Navigation = Navigation.new()
	built.begin(_data)
	built.build([_data.get_plane_bounds()])
	var folder: Node2D = Node2D.new()
	folder.name = "navigation"
	folder.set_display_folded(true)
	# The editor would draw the regions over the level. Hidden ones work all the same.
	folder.hide()
	for region: Node in built.get_children():
		built.remove_child(region)
		region.name = "region_%d" % (folder.get_child_count() + 1)
		folder.add_child(region)
	built.free()
	_step.add(_map, folder, _root)


## Each point gets its scene, or else a Marker2D.
func _add_points(layer: String, sorted: bool) -> void:
	var points: Array = _map.get_layer(layer)
	if points.is_empty():
		return
	var folder: Node2D = _own_child(layer, "Node2D")
	if folder == null:
		folder = Node2D.new()
		var is_taken: bool = layer in _data.get_plane_names() or _map.has_node(layer)
		folder.name = layer + "_points" if is_taken else layer
		folder.set_display_folded(true)
		_step.add(_map, folder, _root)
	_step.change(folder, &"y_sort_enabled", sorted or folder.y_sort_enabled)
	var places: Array[Vector2] = _map.get_points(layer)
	var scene: PackedScene = _map.scenes.get(layer)
	for index: int in points.size():
		var point: Dictionary = points[index]
		var node: Node = _instance_for(scene, point) if scene != null else Marker2D.new()
		node.name = "%s_%d" % [layer, index + 1]
		node.set(&"position", folder.transform.affine_inverse() * _map.to_local(places[index]))
		node.set_meta(&"point", point)
		_step.add(folder, node, _root)


## A scene file holds only the variables that are exported.
static func _instance_for(scene: PackedScene, point: Dictionary) -> Node:
	var node: Node = scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	var script: Script = node.get_script()
	for property: Dictionary in script.get_script_property_list() if script else []:
		var key: String = property["name"]
		if point.has(key) and property["usage"] & PROPERTY_USAGE_STORAGE:
			node.set(key, point[key])
	return node


func _own_child(title: String, type: String) -> Node:
	for child: Node in _map.get_children():
		if child.is_class(type) and child.name.nocasecmp_to(title) == 0:
			return child
	return null


## Those of the script's own signals and methods. A scene that kept them would load with errors.
func _drop_connections() -> void:
	var connections: Array[Dictionary] = _map.get_incoming_connections().filter(
		func(connection: Dictionary) -> bool:
			var callable: Callable = connection["callable"]
			return not ClassDB.class_has_method(_map.get_class(), callable.get_method())
	)
	var script: Script = _map.get_script()
	for declared: Dictionary in script.get_script_signal_list():
		var title: StringName = declared["name"]
		for connection: Dictionary in _map.get_signal_connection_list(title):
			if connection not in connections:
				connections.append(connection)
	for connection: Dictionary in connections:
		var source: Signal = connection["signal"]
		var arguments: Array = [source.get_name(), connection["callable"]]
		if connection["flags"] & CONNECT_PERSIST:
			_step.on_do(source.get_object(), &"disconnect", arguments)
			_step.on_undo(source.get_object(), &"connect", arguments + [connection["flags"]])


func _drop_script() -> void:
	var script: Script = _map.get_script()
	var values: Dictionary[StringName, Variant] = {}
	for property: Dictionary in _map.get_property_list():
		var usage: int = property["usage"]
		var key: StringName = property["name"]
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and usage & PROPERTY_USAGE_STORAGE:
			values[key] = _map.get(key)
	# With no seed given, undoing would otherwise bring back another map.
	values[&"seed"] = _map.seed if _map.seed else _map.get_seed()
	if _map.has_meta(CUSTOM_TYPE):
		_step.on_do(_map, &"remove_meta", [CUSTOM_TYPE])
		_step.on_undo(_map, &"set_meta", [CUSTOM_TYPE, _map.get_meta(CUSTOM_TYPE)])
	_step.on_do(self, &"_strip", [_map])
	_step.on_undo(self, &"_restore", [_map, script, values])


func _strip(map: MapstageMap) -> void:
	map._stop()
	map._preview.free()
	map.set_script(null)
	map.update_configuration_warnings()


func _restore(node: Node2D, script: Script, values: Dictionary) -> void:
	node.set_script(script)
	for key: StringName in values:
		node.set(key, values[key])
	node.notification(Node.NOTIFICATION_READY)
