class_name Shell
extends Node2D
## A shell, or a missile that turns toward the player. Blocked cells stop both.

const REACH: float = 800.0

var _game: Game
var _targets: StringName
var _is_missile: bool
var _speed: float
## A tower fires from inside a blocked cell.
var _home: Vector2i
var _flown: float = 0.0


func _init(shooter: Unit) -> void:
	_game = shooter.game
	_targets = &"hostile" if shooter is Player else &"players"
	_is_missile = shooter.fires_missiles
	_speed = 300.0 if _is_missile else 800.0 if shooter is Player else 480.0
	_home = _game.map.position_to_cell(shooter.global_position)
	rotation = shooter.aim
	position = shooter.global_position + transform.x * 30.0


func _physics_process(delta: float) -> void:
	if _is_missile and is_instance_valid(_game.player):
		rotation = rotate_toward(rotation, position.angle_to_point(_game.player.position), delta)
	position += transform.x * _speed * delta
	_flown += _speed * delta
	var cell: Vector2i = _game.map.position_to_cell(position)
	for unit: Unit in get_tree().get_nodes_in_group(_targets):
		var tower: Tower = unit as Tower
		var in_its_cell: bool = tower != null and tower.cell == cell
		if in_its_cell or position.distance_to(unit.global_position) < Unit.RADIUS + 6.0:
			unit.hit(2 if _is_missile else 1)
			_burst()
			return
	if _flown > REACH or (cell != _home and _game.map.is_blocked(cell)):
		_burst()


func _draw() -> void:
	var trail: PackedVector2Array = [Vector2(0, -4), Vector2(0, 4), Vector2(-46, 0)]
	var glow: Color = Color("ffd45e")
	draw_polygon(trail, [glow, glow, Color(glow, 0.0)])
	if _is_missile:
		draw_rect(Rect2(-10, -4, 20, 8), Color("ece7da"))
	draw_circle(Vector2(10 if _is_missile else 0, 0), 5.5, Unit.OUTLINE, true, -1.0, true)
	var tip: Color = Color("e8483a") if _is_missile else Color("fff3c4")
	draw_circle(Vector2(10 if _is_missile else 0, 0), 4.0, tip, true, -1.0, true)


func _burst() -> void:
	_game.units.add_child(Blast.new(position, 36.0 if _is_missile else 20.0))
	queue_free()
