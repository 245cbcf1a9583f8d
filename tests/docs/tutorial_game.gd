extends SceneTree
## Builds the tutorial's scene around player.gd, and plays it with the arrow keys.

const KEYS: Dictionary = {
	Vector2i.LEFT: "ui_left",
	Vector2i.RIGHT: "ui_right",
	Vector2i.UP: "ui_up",
	Vector2i.DOWN: "ui_down",
}
const CELL: float = 64.0

var player: CharacterBody2D


func _initialize() -> void:
	var main := Node2D.new()
	var map: Node2D = load("res://level.tscn").instantiate()
	main.add_child(map)
	player = load("res://player.gd").new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 20
	player.add_child(shape)
	main.add_child(player)
	root.add_child(main)
	await physics_frame

	var start: Vector2 = player.position
	await walk_to(start + Vector2.LEFT * 20 * CELL, 180)
	print("stopped by the sea: ", player.position.x > 0 and player.position.x < start.x - CELL)
	player.position = start
	var route: Curve2D = map.get_node("route/route_1").curve
	for index: int in range(route.point_count - 1, -1, -1):
		await walk_to(route.get_point_position(index), 600)
	var goal: Vector2 = map.get_node("enemy_start/enemy_start_1").position
	print("reached the enemy: ", player.position.distance_to(goal) < CELL / 2)
	quit()


func walk_to(target: Vector2, frames: int) -> void:
	while frames > 0 and player.position.distance_to(target) > 8:
		var gap: Vector2 = target - player.position
		var step := Vector2i(gap.sign())
		step[gap.abs().min_axis_index()] = 0
		Input.action_press(KEYS[step])
		await physics_frame
		Input.action_release(KEYS[step])
		frames -= 1
