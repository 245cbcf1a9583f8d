class_name Blast
extends Node2D
## Balls of fire that fly apart and turn to smoke.

var _radius: float
var _age: float = 0.0
var _puffs: PackedVector2Array = []


func _init(place: Vector2, radius: float) -> void:
	position = place
	_radius = radius
	z_index = 1
	for _puff: int in 10:
		_puffs.append(Vector2.from_angle(randf() * TAU) * randf_range(0.2, 0.9))


func _process(delta: float) -> void:
	_age += delta / (0.25 + _radius / 140.0)
	queue_redraw()
	if _age >= 1.0:
		queue_free()


func _draw() -> void:
	var reach: float = _radius * sqrt(_age)
	var fading: float = maxf(0.0, 1.0 - _age * _age)
	var fire: Color = Color(Color("ff7a2e").lerp(Color("4a4643"), _age * _age), fading)
	for puff: Vector2 in _puffs:
		draw_circle(puff * reach, _radius * 0.4 * fading, fire, true, -1.0, true)
	for puff: Vector2 in _puffs:
		var core: float = _radius * 0.26 * maxf(0.0, 1.0 - 1.5 * _age)
		draw_circle(puff * reach * 0.7, core, Color("ffe680"), true, -1.0, true)
