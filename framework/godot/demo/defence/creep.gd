extends Node2D
## An enemy that walks from cell to cell, and finds its way anew whenever the map changes.

signal arrived
signal killed

const SPEED: float = 130.0

## The cell that it is walking to, and the way from there. That is empty if there is none.
var next: Vector2i
var path: Array[Vector2i]

var _map: MapstageMap
var _goal: Vector2i
var _health: float
var _full_health: float


func _init(map: MapstageMap, start: Vector2i, goal: Vector2i, health: float) -> void:
	_map = map
	next = start
	_goal = goal
	_health = health
	_full_health = health
	position = map.cell_to_position(start)
	map.changed.connect(_find_way.unbind(1))
	_find_way()


func _physics_process(delta: float) -> void:
	position = position.move_toward(_map.cell_to_position(next), SPEED * delta)
	if position != _map.cell_to_position(next):
		return
	if next == _goal:
		arrived.emit()
		queue_free()
	elif path.size() > 1:
		path.pop_front()
		next = path[0]


func _draw() -> void:
	draw_circle(Vector2.ZERO, 24.0, Color("20262b"), true, -1.0, true)
	var core: float = 6.0 + 15.0 * _health / _full_health
	draw_circle(Vector2.ZERO, core, Color("e8483a"), true, -1.0, true)


func hit(damage: float) -> void:
	_health -= damage
	queue_redraw()
	if _health <= 0.0 and not is_queued_for_deletion():
		killed.emit()
		queue_free()


func _find_way() -> void:
	path = _map.find_path(next, _goal, 1, true)
