@tool
extends RefCounted
## Moves a game's nodes when the origin of their world shifts. Offsets and places are global.

## Nodes of this group move too.
const GROUP: StringName = &"mapstage_movers"
const PLACE: PhysicsServer2D.BodyState = PhysicsServer2D.BODY_STATE_TRANSFORM

var _world: MapstageWorld


func _init(world: MapstageWorld) -> void:
	_world = world


## Those that are in the scene tree. In the editor there are none.
func get_targets() -> Array[Node2D]:
	var live: Array[Node2D] = []
	for target: Variant in [] if Engine.is_editor_hint() else _world.targets:
		if is_instance_valid(target):
			var node: Node2D = target
			if node.is_inside_tree() and not node.is_queued_for_deletion():
				live.append(node)
	return live


func holds_target(node: Node) -> bool:
	var targets: Array[Node2D] = get_targets()
	return targets.any(node.is_ancestor_of) or (node is Node2D and targets.has(node))


## Puts the first target on a place, with the others beside it, and moves the rest by an offset.
## The world's [param layers] stay, and of the [param parents] of its scenes the children move.
func jump(place: Vector2, offset: Vector2, layers: Array, parents: Array) -> void:
	var targets: Array[Node2D] = get_targets()
	var way: Vector2 = place - targets[0].global_position if targets else Vector2.ZERO
	var offsets: Dictionary[Node, Vector2] = {}
	for node: Node in _find_movers(layers, parents):
		offsets[node] = way if holds_target(node) else offset
	_move(offsets)
	if _camera() != null:
		_snap(_camera())


## Moves all by an offset, the camera too, and keeps the screen as it is.
func follow(offset: Vector2, layers: Array, parents: Array) -> void:
	var camera: Camera2D = _camera()
	var offsets: Dictionary[Node, Vector2] = {}
	for node: Node in _find_movers(layers, parents):
		offsets[node] = offset
	var centre: Vector2 = Vector2.ZERO
	if camera != null:
		centre = camera.get_screen_center_position() + offset
		offsets[camera] = offset
	# The server is a step ahead of a rigid body's node, and that step must not be lost.
	var bodies: Dictionary[RID, Transform2D] = {}
	for node: Node in offsets:
		var body: RigidBody2D = node as RigidBody2D
		if body != null and not body.freeze:
			bodies[body.get_rid()] = PhysicsServer2D.body_get_state(body.get_rid(), PLACE)
	_move(offsets)
	for body: RID in bodies:
		PhysicsServer2D.body_set_state(body, PLACE, bodies[body].translated(offset))
	if camera != null:
		_look_at(camera, centre)


## A camera that lags behind its position has no setter for that, so it is put there for a moment.
static func _look_at(camera: Camera2D, centre: Vector2) -> void:
	var own: Vector2 = camera.position
	_snap(camera)
	camera.global_position += centre - camera.get_screen_center_position()
	_snap(camera)
	camera.position = own


## A node below one that moves is left to follow that.
static func _move(offsets: Dictionary[Node, Vector2]) -> void:
	for node: CanvasItem in offsets:
		if offsets[node] == Vector2.ZERO or _follows(node, offsets):
			continue
		node.set(&"global_position", node.get(&"global_position") + offsets[node])
		node.reset_physics_interpolation()
		# Otherwise the physics server could put a body back before it hears of this.
		node.force_update_transform()


static func _follows(node: CanvasItem, moved: Dictionary[Node, Vector2]) -> bool:
	var item: CanvasItem = node
	while item != null and not item.top_level:
		item = item.get_parent() as CanvasItem
		if moved.has(item):
			return true
	return false


## Has a camera drop its smoothing and drag, and show what its position says.
static func _snap(camera: Camera2D) -> void:
	camera.align()
	camera.reset_smoothing()
	camera.force_update_scroll()


## Whether a node only groups others. If it moved in their place, their own positions would grow.
static func _is_folder(node: Node) -> bool:
	if node.get_class() == "Node":
		return true
	var is_plain: bool = node.get_script() == null and node.scene_file_path.is_empty()
	return node.get_class() == "Node2D" and is_plain and node.get(&"position") == Vector2.ZERO


func _is_playing() -> bool:
	return _world.is_inside_tree() and not Engine.is_editor_hint()


func _camera() -> Camera2D:
	return _world.get_viewport().get_camera_2d() if _is_playing() else null


func _find_movers(layers: Array, parents: Array) -> Array[Node]:
	var movers: Array[Node] = []
	if not _is_playing():
		return movers
	var nodes: Array[Node] = _world.get_tree().get_nodes_in_group(GROUP)
	nodes.append_array(get_targets())
	var children: Array[Node] = _world.get_children()
	while not children.is_empty():
		var child: Node = children.pop_back()
		if (child is Node2D and child in parents) or (_is_folder(child) and child not in nodes):
			children.append_array(child.get_children())
		elif child is not TileMapLayer or child not in layers:
			nodes.append(child)
	for node: Node in nodes:
		if node is CanvasItem and not node.is_queued_for_deletion():
			movers.append(node)
	return movers
