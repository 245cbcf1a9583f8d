@tool
extends RefCounted
## The properties of one stage, or of the params.

const Field := preload("field.gd")
## The buttons that stand for a list of tables and for each of its items, with their icons.
const BUTTONS: Dictionary[String, Dictionary] = {
	"items": {"Add": "Add", "Revert": "Reload"},
	"item": {"Move up": "MoveUp", "Remove": "Remove"},
}

var fields: Dictionary[StringName, Field] = {}
var buttons: Dictionary[StringName, Callable] = {}
var properties: Array[Dictionary] = []


## [param rows] and [param types] are from the generator. A button calls [param press] with its
## field's name and its own title.
func _init(rows: Array, types: Dictionary, press: Callable) -> void:
	for row: Dictionary in rows:
		var field: Field = Field.new(row)
		fields[field.get_name()] = field
		if Field.TYPES.has(field.kind):
			properties.append(field.get_property())
		if field.kind == "use":
			properties[-1]["hint"] = PROPERTY_HINT_ENUM
			properties[-1]["hint_string"] = ",".join(_choices_for(field, types))
		for title: String in BUTTONS.get(field.kind, {}):
			if title != "Move up" or field.path.back() > 0:
				_add_button(field, title, press)


func _add_button(field: Field, title: String, press: Callable) -> void:
	var property: String = "%s/_%s" % [field.get_name(), title.to_snake_case()]
	buttons[property] = press.bind(field.get_name(), title)
	properties.append({
		"name": property,
		"type": TYPE_CALLABLE,
		"hint": PROPERTY_HINT_TOOL_BUTTON,
		"hint_string": "%s,%s" % [title, BUTTONS[field.kind][title]],
		"usage": PROPERTY_USAGE_EDITOR,
	})


## The algorithms that can stand in a stage's place, those that write the same layers first.
static func _choices_for(field: Field, types: Dictionary) -> PackedStringArray:
	var own: Dictionary = types.get(field.base, {"starts_map": false, "writes": []})
	var alike: PackedStringArray = []
	var others: PackedStringArray = []
	for use: String in types:
		if use in ["group", "keep"] or types[use]["starts_map"] != own["starts_map"]:
			continue
		var writes: Array = types[use]["writes"]
		if use == field.base or (writes and writes[0] in own["writes"]):
			alike.append(use)
		else:
			others.append(use)
	if field.value not in alike + others:
		alike.append(str(field.value))
	return alike + others
