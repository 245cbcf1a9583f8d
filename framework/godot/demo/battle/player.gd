class_name Player
extends Unit

const SPEED: float = 240.0


func _init() -> void:
	colour = Color("3f8fe0")
	max_health = 20
	reload_seconds = 0.35
	heading = PI
	aim = PI
	add_to_group(&"players")


func _physics_process(delta: float) -> void:
	drive(Input.get_vector(&"left", &"right", &"up", &"down"), SPEED, delta)
	aim = rotate_toward(aim, get_local_mouse_position().angle(), 12.0 * delta)
	if Input.is_action_pressed(&"fire"):
		fire()
