@tool
extends VBoxContainer
## The top of a node's inspector: the built-in configs, a new seed, painting, baking, and what is
## wrong with the map, or else its seed.

const Bake := preload("bake.gd")
const Keeping := preload("keeping.gd")
const Undo := preload("undo.gd")
## Short enough to read out.
const SEEDS: int = 1_000_000
## Always this many, as a message that grew would move the slider that is being dragged.
const MESSAGE_LINES: int = 3

var _node: MapstageNode
var _configs: OptionButton = OptionButton.new()
var _paint: MenuButton = MenuButton.new()
var _bake: Button = Button.new()
var _message: Label = Label.new()
var _shown: Array = []


func _init(node: MapstageNode) -> void:
	_node = node
	name = "MapstageTools"
	_configs.clip_text = true
	_configs.fit_to_longest_item = false
	_configs.allow_reselect = true
	for config: String in node.get_form().get_builtin_configs():
		_configs.add_item(config)
	_configs.item_selected.connect(_choose_config)
	var reseed: Button = Button.new()
	reseed.pressed.connect(_draw_seed)
	var row: HBoxContainer = _add_row()
	_put(row, _configs, "Config", "Starts from a built-in config.")
	_put(row, reseed, "New seed", "Makes another map. Painted and locked cells stay.")

	_paint.flat = false
	_paint.about_to_popup.connect(_list_layers)
	_paint.get_popup().index_pressed.connect(_paint_on)
	_bake.pressed.connect(_bake_map, CONNECT_DEFERRED)
	row = _add_row()
	_put(row, _paint, "Paint", "Paints cells that stay, and that the stages work round.")
	_put(row, _bake, "Bake", "Turns the map into ordinary nodes that need no add-on.")
	row.visible = node is MapstageMap

	_message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_message.text_overrun_behavior = TextServer.OVERRUN_TRIM_WORD_ELLIPSIS
	_message.clip_text = true
	_message.mouse_filter = Control.MOUSE_FILTER_STOP
	add_child(_message)


## A tooltip does not wrap by itself.
static func wrapped(text: String) -> String:
	return RegEx.create_from_string(r"(.{1,70})(?:\s|$)").sub(text, "$1\n", true).strip_edges()


func _process(_delta: float) -> void:
	# A node that was baked has lost its script.
	if not is_instance_valid(_node) or _node.get_script() == null:
		return
	var used_seed: String = _node.call(&"get_seed") if _node.call(&"has_map") else ""
	var state: Array = [used_seed, _node.config, _node.last_error, _node.last_warnings.duplicate()]
	if state == _shown:
		return
	_shown = state
	var config: String = _node.get_config()
	_configs.select(_node.get_form().get_builtin_configs().find(config))
	_configs.text = config.get_file()
	_bake.disabled = not _node.last_error.is_empty()
	var problems: String = "\n".join(_node._get_configuration_warnings())
	var colour: StringName = &"error_color" if _node.last_error else &"warning_color"
	_message.text = problems
	_message.tooltip_text = wrapped(problems)
	if "has no tile for" in _node.last_error and _node.tile_set != null:
		_message.text = _node.last_error.get_slice(": add ", 0) + ": see Picked Tiles below"
	elif problems.is_empty():
		_message.text = "This is the map of seed %s." % used_seed if used_seed else ""
		colour = &"font_placeholder_color"
	_message.add_theme_color_override(&"font_color", get_theme_color(colour, &"Editor"))
	var line: int = _message.get_line_height() + _message.get_theme_constant(&"line_spacing")
	_message.custom_minimum_size.y = line * MESSAGE_LINES + line / 2.0


func _add_row() -> HBoxContainer:
	var row: HBoxContainer = HBoxContainer.new()
	add_child(row)
	return row


static func _put(row: HBoxContainer, button: Button, title: String, help: String) -> void:
	button.name = title
	button.text = title
	button.tooltip_text = help
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	row.add_child(button)


func _choose_config(index: int) -> void:
	_node.get_form().choose_config(_configs.get_item_text(index))


func _draw_seed() -> void:
	var step: Undo = Undo.new("New seed", _node)
	step.change(_node, &"seed", str(randi_range(1, SEEDS)))
	step.commit()


func _list_layers() -> void:
	var menu: PopupMenu = _paint.get_popup()
	menu.clear()
	for layer: String in Keeping.layers_to_paint(_node):
		menu.add_item(layer)
	if menu.item_count == 0:
		menu.add_separator("Mend the config first")


func _paint_on(index: int) -> void:
	var layer: TileMapLayer = Keeping.layer_to_paint(_node, _paint.get_popup().get_item_text(index))
	if layer != null:
		EditorInterface.get_selection().clear()
		EditorInterface.get_selection().add_node(layer)


func _bake_map() -> void:
	var map: MapstageMap = _node
	Bake.bake(map)
