@tool
extends RefCounted
## A node's params and the settings of its stages, as properties. They are only a view: each is
## read from the config and the node's overrides, and is written to the overrides.

const Field := preload("field.gd")
const Setup := preload("../internal/setup.gd")
const Undo := preload("undo.gd")
## Kinds of field that have no value of their own to show, and the buttons that they get.
const BUTTONS: Dictionary[String, Array] = {
	"items": ["Add", "Revert"], "item": ["Move up", "Remove"], "parts": []
}
const ICONS: Dictionary[String, String] = {
	"Add": "Add", "Revert": "Reload", "Move up": "MoveUp", "Remove": "Remove"
}

var _node: MapstageNode
## Knows the node's stages, and is never configured, so no thread uses it.
var _generator: MapstageGenerator
var _types: Dictionary = {}
var _extensions: Array = []
## The config and overrides that the rest was made from.
var _source: Array = []
var _last_config: String = ""
var _fields: Dictionary[StringName, Field] = {}
var _buttons: Dictionary[StringName, Callable] = {}
var _properties: Array[Dictionary] = []


func _init(node: MapstageNode) -> void:
	_node = node


func get_properties() -> Array[Dictionary]:
	refresh()
	return _properties


func has(property: StringName) -> bool:
	return _fields.has(property) and not BUTTONS.has(_fields[property].kind)


func get_help(property: StringName) -> String:
	return _fields[property].get_help()


func read(property: StringName) -> Variant:
	if has(property):
		refresh()
	if has(property):
		return _fields[property].to_shown(_fields[property].value)
	return _buttons.get(property)


func read_base(property: StringName) -> Variant:
	return _fields[property].to_shown(_fields[property].base) if has(property) else null


func write(property: StringName, shown: Variant) -> void:
	refresh()
	if has(property):
		var field: Field = _fields[property]
		_node.overrides = _overrides_with(field, field.from_shown(shown))
		refresh()


func get_builtin_configs() -> Array:
	refresh()
	return _generator.get_builtin_configs()


## Takes another config as one step of the history, and drops the overrides that do not fit it.
func choose_config(config: String) -> void:
	refresh()
	var kept: Dictionary = _node.overrides.duplicate()
	var form: Variant = _generator.get_form(config, kept)
	if _generator.take_error().is_empty():
		var rows: Array = form["fields"]
		var known: Array = rows.map(func(row: Dictionary) -> String: return row["key"])
		for key: String in kept.keys():
			if key in form["strays"] or (key not in known and _field_for(key) != null):
				kept.erase(key)
	var step: Undo = Undo.new("Choose the config " + config, _node)
	step.change(_node, &"config", config)
	step.change(_node, &"overrides", kept)
	step.commit()


func reload() -> void:
	_generator = null


## Follows the node, and has the inspector built again only if the list of properties differs.
func refresh() -> void:
	var extensions: Array = [_node.stages, _node.plugins]
	if _generator == null or extensions != _extensions:
		_extensions = extensions.duplicate(true)
		_generator = MapstageGenerator.new()
		# The node reports a stage that cannot be added.
		Setup.new(_node.get_inputs()).add_stages(_generator)
		_types = _generator.get_stage_types()
		_source = []
	var source: Array = [_node.get_config(), _node.overrides]
	if source == _source:
		return
	var form: Variant = _generator.get_form(str(source[0]), _node.overrides)
	var is_same_file: bool = _last_config == source[0]
	_source = source.duplicate(true)
	_last_config = source[0]
	# A file that is half edited keeps the fields that it had.
	if _generator.take_error() and is_same_file:
		return
	var before: Array[Dictionary] = _properties
	var rows: Array = form["fields"] if form else []
	_list(rows)
	if _properties != before:
		_node.notify_property_list_changed.call_deferred()


func _list(rows: Array) -> void:
	_fields = {}
	_buttons = {}
	_properties = []
	for row: Dictionary in rows:
		var field: Field = Field.new(row)
		_fields[field.get_name()] = field
		if field.kind == "use":
			var names: String = ",".join(_choices_for(field))
			var hint: Dictionary = {"hint": PROPERTY_HINT_ENUM, "hint_string": names}
			_properties.append(field.get_property().merged(hint, true))
		elif not BUTTONS.has(field.kind):
			_properties.append(field.get_property())
		for title: String in BUTTONS.get(field.kind, []):
			if title != "Revert" or (field.path.is_empty() and not _same(field.value, field.base)):
				_add_button(field, title)


func _add_button(field: Field, title: String) -> void:
	var property: String = "%s/_%s" % [field.get_name(), title.to_snake_case()]
	_buttons[property] = _press.bind(field.get_name(), title)
	_properties.append({
		"name": property,
		"type": TYPE_CALLABLE,
		"hint": PROPERTY_HINT_TOOL_BUTTON,
		"hint_string": "%s,%s" % [title, ICONS[title]],
		"usage": PROPERTY_USAGE_EDITOR,
	})


func _press(property: String, title: String) -> void:
	refresh()
	var field: Field = _fields[property]
	var list: Field = field if field.kind == "items" else _fields[property.get_base_dir()]
	var items: Array = Field.copy_of(list.value) if list.value else []
	if title == "Add":
		items.append(Field.copy_of(items.back()) if items else {})
	elif title != "Revert":
		var index: int = field.path.back()
		var item: Variant = items.pop_at(index)
		if title == "Move up":
			items.insert(maxi(index - 1, 0), item)
	var is_base: bool = title == "Revert" or (items.is_empty() and list.base == null)
	var step: Undo = Undo.new("%s %s" % [title, list.key], _node)
	step.change(_node, &"overrides", _overrides_with(list, list.base if is_base else items))
	step.commit()


## The algorithms that can stand in a stage's place, those that write the same layers first.
func _choices_for(field: Field) -> PackedStringArray:
	var own: Dictionary = _types.get(field.base, {"starts_map": false, "writes": []})
	var alike: PackedStringArray = []
	var others: PackedStringArray = []
	for use: String in _types:
		if use in ["group", "keep"] or _types[use]["starts_map"] != own["starts_map"]:
			continue
		var writes: Array = _types[use]["writes"]
		if use == field.base or (writes and writes[0] in own["writes"]):
			alike.append(use)
		else:
			others.append(use)
	if not _types.has(field.value):
		alike.append(str(field.value))
	return alike + others


## The field of a whole override, or null.
func _field_for(key: String) -> Field:
	for field: Field in _fields.values():
		if field.path.is_empty() and field.key.nocasecmp_to(key) == 0:
			return field
	return null


## A new Dictionary, as the history and inherited scenes hold the old one.
func _overrides_with(field: Field, value: Variant) -> Dictionary:
	var whole: Field = _field_for(field.key)
	var result: Variant = _with(Field.copy_of(whole.value), whole.base, field, 0, value)
	var overrides: Dictionary = _node.overrides.duplicate()
	for key: String in overrides.keys():
		var is_part: bool = key.to_lower().begins_with(field.key.to_lower() + ".")
		if is_part or key.nocasecmp_to(field.key) == 0 or _is_swapped_out(key, field, str(value)):
			overrides.erase(key)
	if not _same(result, whole.base):
		overrides[field.key] = _as_yaml(str(result)) if result is String else result
	return overrides


## Whether an override sets what the stage will not have under the algorithm [param use].
func _is_swapped_out(key: String, field: Field, use: String) -> bool:
	var other: Field = _field_for(key) if field.kind == "use" else null
	if other == null or other.key.get_basename() != field.key.get_basename():
		return false
	return _types.has(use) and other.key.get_extension() not in _types[use]["keys"]


## [param whole] with a value at the field's path, from [param depth] on. A key that the config
## leaves out is left out again when it gets its default back.
static func _with(
	whole: Variant, base: Variant, field: Field, depth: int, value: Variant
) -> Variant:
	if depth == field.path.size():
		return value
	var step: Variant = field.path[depth]
	if step is int:
		var items: Array = whole
		var was: Array = base if base is Array else []
		var item_base: Variant = was[step] if step < was.size() else null
		items[step] = _with(items[step], item_base, field, depth + 1, value)
		return items
	var table: Dictionary = whole if whole is Dictionary else {}
	var base_table: Dictionary = base if base is Dictionary else {}
	table[step] = _with(table.get(step), base_table.get(step), field, depth + 1, value)
	if table[step] == null or (not base_table.has(step) and _same(table[step], field.base)):
		table.erase(step)
	return table


static func _same(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and a == b


## Text in the overrides is read as YAML, and this must come back as it is.
static func _as_yaml(text: String) -> String:
	var plain: RegEx = RegEx.create_from_string(r"^(?!(?i:null)$)\w([\w./ ]|:/)*(?<! )\z")
	return text if plain.search(text) else JSON.stringify(text)
