godot: res://art/own.tres
fallback: [0, 0]
