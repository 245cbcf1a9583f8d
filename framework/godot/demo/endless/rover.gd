class_name Rover
extends Unit
## The battle's tank, with a gun that leaves the hitting to the game.

signal fired

const SPEED: float = 480.0


func _init() -> void:
	colour = Color("3f8fe0")
	reload_seconds = 0.2


func _physics_process(delta: float) -> void:
	drive(Input.get_vector(&"left", &"right", &"up", &"down"), SPEED, delta)
	aim = rotate_toward(aim, get_local_mouse_position().angle(), 12.0 * delta)
	if Input.is_action_pressed(&"fire") and _since_shot >= reload_seconds:
		_since_shot = 0.0
		fired.emit()
