class_name Tower
extends Unit
## The map places this scene on each point of its layer "towers".

## The map sets it, because the point has a property of this name.
var cell: Vector2i


func _init() -> void:
	colour = Color("a4489c")
	max_health = 4
	aim = randf() * TAU
	add_to_group(&"hostile")
	add_to_group(&"towers")


func _physics_process(delta: float) -> void:
	if not attack(400.0, delta):
		aim += 0.4 * delta


func _die() -> void:
	game.map.set_blocked(cell, false)
	super()


func _draw_base() -> void:
	var stone: Color = Color("aab0b3")
	draw_circle(Vector2(3, 5), 31.0, SHADOW, true, -1.0, true)
	draw_circle(Vector2.ZERO, 31.0, OUTLINE, true, -1.0, true)
	draw_circle(Vector2.ZERO, 29.0, stone.darkened(0.3), true, -1.0, true)
	for merlon: int in 8:
		var start: float = merlon * TAU / 8
		draw_arc(Vector2.ZERO, 25.0, start, start + TAU / 12, 6, stone.lightened(0.25), 7.0, true)
	draw_circle(Vector2.ZERO, 20.0, stone.darkened(0.5), true, -1.0, true)
