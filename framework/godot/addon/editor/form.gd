@tool
extends RefCounted
## A node's params and the settings of its stages, as properties. They are only a view: each is
## read from the config and the node's overrides, and is written to the overrides.

const Field := preload("field.gd")
const Section := preload("section.gd")
const Setup := preload("../internal/setup.gd")
const Undo := preload("undo.gd")

var _node: MapstageNode
## Knows the node's stages, and is never configured, so no thread uses it.
var _generator: MapstageGenerator
var _types: Dictionary = {}
var _extensions: Array = []
## The config and overrides that the rest was made from.
var _source: Array = []
## By their stamps. Making all of them again would take longer than most maps.
var _sections: Dictionary[String, Section] = {}
var _fields: Dictionary[StringName, Field] = {}
var _buttons: Dictionary[StringName, Callable] = {}
var _properties: Array[Dictionary] = []


func _init(node: MapstageNode) -> void:
	_node = node


func get_properties() -> Array[Dictionary]:
	refresh()
	return _properties


func has(property: StringName) -> bool:
	return _fields.has(property) and Field.TYPES.has(_fields[property].kind)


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
	var form: Variant = _generator.get_form(config, kept, {})
	if _generator.take_error().is_empty():
		var known: Array[String] = []
		for section: Dictionary in form["sections"]:
			for row: Dictionary in section["fields"]:
				known.append(row["key"])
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
		_sections = {}
		_source = [_source[0]] if _source else []
	var config: String = _node.get_config()
	if [config, _node.overrides] == _source:
		return
	var is_same_file: bool = _source and _source[0] == config
	_source = [config, _node.overrides.duplicate(true)]
	var known: Dictionary = _sections if is_same_file else {}
	var form: Variant = _generator.get_form(config, _node.overrides, known)
	# A file that is half edited keeps the fields that it had.
	if _generator.take_error() and is_same_file:
		return
	var before: Array[Dictionary] = _properties
	var sections: Array = form["sections"] if form else []
	_list(sections)
	if _properties != before:
		_node.notify_property_list_changed.call_deferred()


func _list(sections: Array) -> void:
	var known: Dictionary[String, Section] = _sections
	_sections = {}
	_fields = {}
	_buttons = {}
	_properties = []
	for given: Dictionary in sections:
		var section: Section = known.get(given["stamp"])
		if given.has("fields"):
			var rows: Array = given["fields"]
			section = Section.new(rows, _types, _press)
		_sections[given["stamp"]] = section
		_fields.merge(section.fields)
		_buttons.merge(section.buttons)
		_properties.append_array(section.properties)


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
			items.insert(index - 1, item)
	var is_base: bool = title == "Revert" or (items.is_empty() and list.base == null)
	var step: Undo = Undo.new("%s %s" % [title, list.key], _node)
	step.change(_node, &"overrides", _overrides_with(list, list.base if is_base else items))
	step.commit()


## The field of a whole override, or null.
func _field_for(key: String) -> Field:
	return _fields.get(Field.name_for(key))


## A new Dictionary, as the history and inherited scenes hold the old one.
func _overrides_with(field: Field, value: Variant) -> Dictionary:
	var whole: Field = _field_for(field.key)
	var result: Variant = _with(Field.copy_of(whole.value), whole.base, field, 0, value)
	var overrides: Dictionary = _node.overrides.duplicate()
	for key: String in overrides.keys():
		var is_part: bool = key.to_lower().begins_with(field.key.to_lower() + ".")
		if is_part or key.nocasecmp_to(field.key) == 0 or _is_swapped_out(key, field, str(value)):
			overrides.erase(key)
	if not Field.is_same_value(result, whole.base):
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
	var is_default: bool = not base_table.has(step) and Field.is_same_value(table[step], field.base)
	if table[step] == null or is_default:
		table.erase(step)
	return table


## Text in the overrides is read as YAML, and this must come back as it is.
static func _as_yaml(text: String) -> String:
	# A game loads this script too, and its export template may have no RegEx.
	var word: String = text
	for allowed: String in [":/", ".", "/", " "]:
		word = word.left(1) + word.substr(1).replace(allowed, "_")
	var is_word: bool = not text.is_empty() and ("_" + word).is_valid_ascii_identifier()
	var is_plain: bool = is_word and not text.ends_with(" ") and text.to_lower() != "null"
	return text if is_plain else JSON.stringify(text)
