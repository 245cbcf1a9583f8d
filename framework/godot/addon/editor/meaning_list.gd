@tool
extends EditorProperty
## The meanings that a node's map has, each with its tile or marked as missing. Pressing one picks
## its tiles.

const Setup := preload("../internal/setup.gd")
const TilePicker := preload("tile_picker.gd")
## Finding the meanings makes a map, so it waits until a slider or a brush has come to rest.
const REST_SECONDS: float = 0.25

var _buttons: HFlowContainer = HFlowContainer.new()
var _summary: Label = Label.new()
var _picker: TilePicker = TilePicker.new()
var _inputs: Array = []
var _wait: float = INF


func _init() -> void:
	_summary.clip_text = true
	add_child(_summary)
	add_child(_buttons)
	set_bottom_editor(_buttons)
	add_child(_picker)
	_picker.picked.connect(_store)


func _process(delta: float) -> void:
	var node: MapstageNode = get_edited_object() as MapstageNode
	if node == null:
		return
	var inputs: Array = [node.get_inputs(), node.last_error, node.seed]
	if inputs != _inputs:
		_wait = REST_SECONDS if _inputs else 0.0
		_inputs = inputs.duplicate(true)
	_wait -= delta
	if _wait < 0:
		_wait = INF
		_list(node)


func _list(node: MapstageNode) -> void:
	var rows: Array = []
	if node.tile_set != null:
		rows = _meanings_of(node)
	for button: Node in _buttons.get_children():
		_buttons.remove_child(button)
		button.queue_free()
	var missing: int = 0
	for row: Dictionary in rows:
		missing += 1 if row["missing"] else 0
		_buttons.add_child(_button_for(node, row))
	_summary.text = "%d missing" % missing if missing else "None missing"
	if rows.is_empty():
		_summary.text = "Needs a Tile Set" if node.tile_set == null else "Needs a map"


## If a pick is what is wrong, the meanings are found without any, so that it can be changed.
static func _meanings_of(node: MapstageNode) -> Array:
	var inputs: Array = node.get_inputs()
	var generator: MapstageGenerator = Setup.new(inputs).get_generator()
	if generator == null:
		inputs[Setup.PICKED_TILES] = {}
		generator = Setup.new(inputs).get_generator()
	var seed_text: String = node._seed_text()
	if seed_text.is_empty() and node.has_map():
		seed_text = node.get_seed()
	var rows: Variant = generator.get_meanings(seed_text if seed_text else "1") if generator else []
	return rows if rows else []


func _button_for(node: MapstageNode, row: Dictionary) -> Button:
	var meaning: String = row["meaning"]
	var own_tiles: TileSet = node.layer_tile_sets.get(row["layer"])
	var button: Button = Button.new()
	button.name = meaning
	button.text = meaning
	button.tooltip_text = "Picks the tiles of %s, in the layer %s." % [meaning, row["layer"]]
	button.add_theme_constant_override(&"icon_max_width", roundi(TilePicker.icon_side() / 2))
	if own_tiles != null:
		button.disabled = true
		button.tooltip_text = "This layer's own TileSet must name the meaning."
	if row["missing"]:
		button.icon = get_theme_icon(&"StatusError", &"EditorIcons")
		button.add_theme_color_override(&"font_color", get_theme_color(&"error_color", &"Editor"))
	elif row.has("source"):
		var source: int = row["source"]
		var at: Vector2i = row["at"]
		button.icon = TilePicker.picture(own_tiles if own_tiles else node.tile_set, source, at)
	button.pressed.connect(_pick.bind(meaning))
	return button


func _pick(meaning: String) -> void:
	var node: MapstageNode = get_edited_object()
	_picker.ask(node.tile_set, meaning, node.picked_tiles.get(meaning))


func _store(meaning: String, art: Variant) -> void:
	var node: MapstageNode = get_edited_object()
	var picks: Dictionary = node.picked_tiles.duplicate()
	picks[meaning] = art
	if art == null:
		picks.erase(meaning)
	emit_changed(get_edited_property(), picks)
