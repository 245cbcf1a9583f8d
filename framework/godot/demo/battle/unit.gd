class_name Unit
extends CharacterBody2D
## Anything that has a gun and can be destroyed. It is drawn as a tank, unless it draws itself.

const RADIUS: float = 22.0
const OUTLINE: Color = Color("20262b")
const STEEL: Color = Color("566069")
const SHADOW: Color = Color(0, 0, 0, 0.22)

var game: Game
var colour: Color = Color("c9523f")
var max_health: int = 3
var health: int
var reload_seconds: float = 1.6
var fires_missiles: bool = false
## The directions of the hull and of the gun, in radians.
var heading: float = 0.0
var aim: float = 0.0

var _since_shot: float = 0.0
var _since_hit: float = 1.0
var _driven: float = 0.0


func _ready() -> void:
	health = max_health
	motion_mode = MOTION_MODE_FLOATING
	# The tiles are on layer 1. Units pass through each other, so that no patrol jams.
	collision_layer = 2
	var circle: CircleShape2D = CircleShape2D.new()
	circle.radius = RADIUS
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = circle
	add_child(shape)


func _process(delta: float) -> void:
	_since_shot += delta
	_since_hit += delta
	queue_redraw()


func _draw() -> void:
	_draw_base()
	draw_set_transform(Vector2.ZERO, aim)
	_draw_gun()
	draw_set_transform(Vector2.ZERO)
	if health < max_health:
		draw_rect(Rect2(-23, -42, 46, 7), OUTLINE)
		draw_rect(Rect2(-22, -41, 44.0 * health / max_health, 5), Color("8be06a"))


func hit(damage: int) -> void:
	if health <= 0:
		return
	health -= damage
	_since_hit = 0.0
	if health <= 0:
		_die()


func drive(direction: Vector2, speed: float, delta: float) -> void:
	velocity = velocity.move_toward(direction * speed, 1200.0 * delta)
	if direction:
		heading = rotate_toward(heading, direction.angle(), 7.0 * delta)
	_driven += velocity.length() * delta
	move_and_slide()


func fire() -> void:
	if _since_shot >= reload_seconds:
		_since_shot = 0.0
		game.units.add_child(Shell.new(self))


## Turns the gun to the player and fires, if the player is in sight. Returns whether that is so.
func attack(reach: float, delta: float) -> bool:
	if not is_instance_valid(game.player):
		return false
	var target: Vector2 = game.player.global_position
	if global_position.distance_to(target) > reach or not game.is_clear(global_position, target):
		return false
	var wanted: float = global_position.angle_to_point(target)
	aim = rotate_toward(aim, wanted, 2.5 * delta)
	if absf(angle_difference(aim, wanted)) < 0.1:
		fire()
	return true


func _die() -> void:
	game.units.add_child(Blast.new(global_position, 70.0))
	queue_free()


func _draw_base() -> void:
	draw_set_transform(Vector2(3, 5), heading)
	_box(Rect2(-28, -24, 56, 48), SHADOW, Color.TRANSPARENT)
	draw_set_transform(Vector2.ZERO, heading)
	for top: float in [-24.0, 12.0]:
		_box(Rect2(-28, top, 56, 12), Color("3a4147"))
		for link: int in 6:
			var x: float = -24.0 + fmod(link * 8.0 + _driven * 0.5, 48.0)
			draw_line(Vector2(x, top + 2), Vector2(x, top + 10), STEEL.lightened(0.15), 2.0)
	_box(Rect2(-24, -17, 49, 34), _paint().darkened(0.18))
	draw_rect(Rect2(17, -12, 4, 24), _paint().lightened(0.15))
	draw_rect(Rect2(-21, -9, 5, 18), _paint().darkened(0.45))


func _draw_gun() -> void:
	var recoil: float = 7.0 * maxf(0.0, 1.0 - _since_shot * 6.0)
	if fires_missiles:
		_box(Rect2(-16, -14, 27, 28), _paint())
		for y: float in [-7.0, 7.0]:
			draw_circle(Vector2(19 - recoil, y), 4.5, Color("e8483a"), true, -1.0, true)
			_box(Rect2(-12 - recoil, y - 5, 31, 10), Color("ece7da"))
		return
	_box(Rect2(4 - recoil, -4.5, 32, 9), STEEL)
	_box(Rect2(30 - recoil, -6, 9, 12), STEEL.darkened(0.2))
	draw_circle(Vector2.ZERO, 15.0, OUTLINE, true, -1.0, true)
	draw_circle(Vector2.ZERO, 13.0, _paint(), true, -1.0, true)
	draw_circle(Vector2(-3, -2), 5.0, _paint().lightened(0.35), true, -1.0, true)


## The unit's colour, which flashes after a hit.
func _paint() -> Color:
	return colour.lerp(Color.WHITE, maxf(0.0, 1.0 - _since_hit * 6.0))


func _box(rect: Rect2, fill: Color, edge: Color = OUTLINE) -> void:
	var style: StyleBoxFlat = StyleBoxFlat.new()
	style.bg_color = fill
	style.border_color = edge
	style.set_border_width_all(2)
	style.set_corner_radius_all(4)
	draw_style_box(style, rect)
