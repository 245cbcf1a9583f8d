class_name Caption
extends CanvasLayer
## A line of status at the top of the screen, and the keys at the bottom.

@export_multiline var keys: String = ""

var status: Label = _add_line(Control.PRESET_TOP_WIDE)


func _ready() -> void:
	_add_line(Control.PRESET_BOTTOM_WIDE).text = keys


func _add_line(place: Control.LayoutPreset) -> Label:
	var panel: StyleBoxFlat = StyleBoxFlat.new()
	panel.bg_color = Color("161c20")
	panel.set_content_margin_all(6)
	var line: Label = Label.new()
	line.add_theme_stylebox_override(&"normal", panel)
	line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	line.set_anchors_preset(place)
	line.grow_vertical = (
		Control.GROW_DIRECTION_END if place == Control.PRESET_TOP_WIDE
		else Control.GROW_DIRECTION_BEGIN
	)
	add_child(line)
	return line
