@tool
extends HBoxContainer
## Two buttons above the 2D view. While one is down, dragging locks or releases a rectangle.

const Keeping := preload("keeping.gd")

var _map: Node2D
var _group: ButtonGroup = ButtonGroup.new()
var _lock: Button = _add_button("Lock cells", "Drag over cells to keep them as they are.")
var _dragging: bool = false
var _first: Vector2i
var _last: Vector2i


func _init() -> void:
	_add_button("Release cells", "Drag over locked or painted cells to have them generated again.")
	_group.allow_unpress = true
	visible = false


# Baking takes the script from a node that stays selected.
func _process(_delta: float) -> void:
	visible = is_instance_valid(_map) and _map is MapstageMap


## [param map] is null once no map is selected.
func edit(map: Node2D) -> void:
	_map = map
	_dragging = false
	if _group.get_pressed_button() != null:
		_group.get_pressed_button().button_pressed = false


## Returns whether the event was used.
func take_input(event: InputEvent) -> bool:
	var map: MapstageMap = _map as MapstageMap if is_instance_valid(_map) else null
	if map == null or _group.get_pressed_button() == null:
		return false
	if _dragging and event.is_action_pressed(&"ui_cancel"):
		_dragging = false
		return true
	var mouse: InputEventMouse = event as InputEventMouse
	var click: InputEventMouseButton = event as InputEventMouseButton
	if mouse == null or (click != null and click.button_index != MOUSE_BUTTON_LEFT):
		return false
	_last = map.position_to_cell(map.get_viewport_transform().affine_inverse() * mouse.position)
	if click == null:
		return _dragging
	if click.pressed:
		_first = _last
	elif _dragging and _lock.button_pressed:
		Keeping.lock(map, _dragged())
	elif _dragging:
		Keeping.release(map, _dragged())
	_dragging = click.pressed
	return true


func draw_over(overlay: Control) -> void:
	if not _dragging:
		return
	var map: MapstageMap = _map
	var cells: Rect2i = _dragged()
	var first: Vector2 = map.cell_to_position(Vector2i.ZERO)
	var half: Vector2 = (map.cell_to_position(Vector2i.ONE) - first) / 2
	var corners: PackedVector2Array = []
	for way: Vector2i in [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.ONE, Vector2i.DOWN]:
		var corner: Vector2 = map.cell_to_position(cells.position + cells.size * way) - half
		corners.append(map.get_viewport_transform() * corner)
	overlay.draw_colored_polygon(corners, Color(Color.WHITE, 0.35))


func _dragged() -> Rect2i:
	return Rect2i(_first.min(_last), (_last - _first).abs() + Vector2i.ONE)


func _add_button(title: String, help: String) -> Button:
	var button: Button = Button.new()
	button.name = title
	button.text = title
	button.tooltip_text = help
	button.toggle_mode = true
	button.button_group = _group
	button.theme_type_variation = &"FlatButton"
	add_child(button)
	return button
