@tool
extends RefCounted
## Moves the game's nodes when the origin of their world shifts, without a jolt on the screen.


## Moves [param targets] by one global offset, and [param others] by another. A node below one that
## moves is left to follow that.
static func move(
	targets: Array[Node2D], by: Vector2, others: Array[Node2D], others_by: Vector2
) -> void:
	var offsets: Dictionary[Node, Vector2] = {}
	for node: Node2D in others:
		offsets[node] = by if targets.any(node.is_ancestor_of) else others_by
	for node: Node2D in targets:
		offsets[node] = by
	for node: Node2D in offsets:
		if not _follows(node, offsets):
			node.global_position += offsets[node]
			node.reset_physics_interpolation()


## Has a camera drop its smoothing and drag, and show what its position says.
static func snap(camera: Camera2D) -> void:
	camera.align()
	camera.reset_smoothing()
	camera.force_update_scroll()


## Has a camera that lags behind its position show [param centre], and catch up from there.
static func look_at(camera: Camera2D, centre: Vector2) -> void:
	var own: Vector2 = camera.position
	snap(camera)
	camera.global_position += centre - camera.get_screen_center_position()
	snap(camera)
	camera.position = own


static func _follows(node: Node2D, moved: Dictionary[Node, Vector2]) -> bool:
	var item: CanvasItem = node
	while item != null and not item.top_level:
		item = item.get_parent() as CanvasItem
		if moved.has(item):
			return true
	return false
