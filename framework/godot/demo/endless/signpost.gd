extends Node2D
## The name of a village, which is a property of its point.


func _ready() -> void:
	var label: Label = $Name
	label.text = get_meta(&"point")["name"]
