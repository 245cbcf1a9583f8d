extends Tower
## The world places this scene on each point of its layer "towers", while that point is near.

## The world sets it, as it does [member cell].
var map: MapstageWorld


func _physics_process(delta: float) -> void:
	aim = rotate_toward(aim, global_position.angle_to_point(map.targets[0].global_position), delta)
