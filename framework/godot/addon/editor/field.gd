@tool
extends RefCounted
## One setting, or one part of it, as a property of the inspector.

const Platform := preload("../internal/platform.gd")
const TYPES: Dictionary[String, int] = {
	"flag": TYPE_BOOL,
	"boolean": TYPE_BOOL,
	"integer": TYPE_INT,
	"number": TYPE_FLOAT,
	"string": TYPE_STRING,
	"use": TYPE_STRING,
	"choice": TYPE_STRING,
	"text": TYPE_STRING,
	"file": TYPE_STRING,
	"pair": TYPE_VECTOR2I,
	"interval": TYPE_VECTOR2I,
	"list": TYPE_ARRAY,
	"table": TYPE_DICTIONARY,
}
## A limit beyond this stands for none.
const FAR: float = 1e9

## The override that holds it, and the way to it inside that.
var key: String
var path: Array
var kind: String
## As a config has them: now, and without any override. Null is left out.
var value: Variant
var base: Variant
var schema: Dictionary


## [param row] is from [code]MapstageGenerator.get_form[/code].
func _init(row: Dictionary) -> void:
	key = row["key"]
	path = row["path"]
	kind = row["kind"]
	value = row["value"]
	base = row["base"]
	schema = row["schema"]


## The property of a whole override. The inspector makes a section of each part but the last.
static func name_for(override: String) -> String:
	var id: String = override.get_basename()
	return ("%s/%s" if id == "params" else "settings/%s/%s") % [id, override.get_extension()]


static func is_same_value(a: Variant, b: Variant) -> bool:
	return typeof(a) == typeof(b) and a == b


func get_name() -> String:
	var parts: PackedStringArray = [name_for(key)]
	for step: Variant in path:
		parts.append(str(step + 1 if step is int else step))
	return "/".join(parts)


func get_help() -> String:
	var help: String = schema["description"] if schema.get("description") else ""
	if kind == "text" and _item()["type"] in ["integer", "number"]:
		help += " This is a number or an expression."
	return "%s\n\noverrides[\"%s\"]" % [help, key]


func get_property() -> Dictionary:
	var property: Dictionary = {"name": get_name(), "type": TYPES[kind]}
	property["usage"] = PROPERTY_USAGE_EDITOR
	# Other kinds are left out by emptying them.
	if TYPES[kind] not in [TYPE_STRING, TYPE_ARRAY, TYPE_DICTIONARY] and not schema.has("default"):
		if not key.begins_with("params.") and not (path and path.back() is int):
			property["usage"] |= PROPERTY_USAGE_CHECKABLE
			property["usage"] |= 0 if value == null else PROPERTY_USAGE_CHECKED
	var hint: Array = _hint()
	property["hint"] = hint[0]
	property["hint_string"] = hint[1]
	return property


## What the inspector shows for a value of the config.
func to_shown(raw: Variant) -> Variant:
	if raw == null:
		var empty: Dictionary = {TYPE_STRING: "", TYPE_ARRAY: [], TYPE_DICTIONARY: {}}
		return empty.get(TYPES[kind])
	if TYPES[kind] == TYPE_VECTOR2I:
		var ends: Array = raw if raw is Array else [raw, raw]
		if ends.size() != 2 or ends[0] is not int or ends[1] is not int:
			return null
		var whole: PackedInt32Array = ends
		return Vector2i(whole[0], whole[1])
	return str(raw) if TYPES[kind] == TYPE_STRING else copy_of(raw)


## The value of the config for what the inspector gives. One that equals the base is the base.
func from_shown(shown: Variant) -> Variant:
	if _is_base(shown):
		return base
	if shown is String:
		return _text_from(str(shown))
	if shown is Vector2i:
		var pair: Vector2i = shown
		return _pair_from(pair)
	return _within_limits(shown) if shown is int or shown is float else copy_of(shown)


static func copy_of(raw: Variant) -> Variant:
	return bytes_to_var(var_to_bytes(raw))


func _is_base(shown: Variant) -> bool:
	var was: Variant = to_shown(base)
	if shown is float and was is float:
		var numbers: PackedFloat64Array = [shown, was]
		return is_equal_approx(numbers[0], numbers[1])
	return is_same_value(shown, was)


func _text_from(text: String) -> Variant:
	if text.is_empty():
		return schema.get("default")
	return Platform.path_of(text) if kind == "file" else text


func _pair_from(pair: Vector2i) -> Variant:
	var ends: Array = [_within_limits(pair.x), _within_limits(pair.y)]
	if kind != "interval" or ends[0] < ends[1]:
		return ends
	# The end that was moved pushes the other.
	var before: Variant = to_shown(value)
	return ends[1] if before is Vector2i and before.x == pair.x else ends[0]


## The schema of a list's items, of a table's values, or else its own.
func _item() -> Dictionary:
	var item: Variant = schema.get("items", schema.get("additionalProperties"))
	var found: Dictionary = item if item is Dictionary else schema
	return found.merged({"type": ""})


## Ticking a setting that was left out gives it 0, which it may not allow.
func _within_limits(number: Variant) -> Variant:
	return clamp(number, _item().get("minimum", number), _item().get("maximum", number))


func _hint() -> Array:
	var item: Dictionary = _item()
	var item_type: int = TYPES.get(str(item["type"]), TYPE_NIL)
	# Among numbers there may be an expression.
	for each: Variant in value if value is Array or value is Dictionary else []:
		if typeof(value[each] if value is Dictionary else each) != item_type:
			item_type = TYPE_NIL
	match kind:
		"choice":
			var words: PackedStringArray = schema["enum"]
			return [PROPERTY_HINT_ENUM, ",".join(words)]
		"file":
			return [PROPERTY_HINT_FILE, ""]
		"text" when "\n" in str(value) + str(base):
			return [PROPERTY_HINT_MULTILINE_TEXT, ""]
		"list" when item_type != TYPE_NIL:
			return [PROPERTY_HINT_TYPE_STRING, "%d:" % item_type]
		"table":
			return [PROPERTY_HINT_TYPE_STRING, "%d:;%d:" % [TYPE_STRING, item_type]]
		"integer", "number", "pair", "interval" when item.has("minimum"):
			return [PROPERTY_HINT_RANGE, _range(item)]
	return [PROPERTY_HINT_NONE, ""]


func _range(item: Dictionary) -> String:
	var lowest: float = item["minimum"]
	var highest: float = item["maximum"]
	var step: String = "1" if kind != "number" else "0.001" if highest <= 100 else "0.01"
	var text: String = "%s,%s,%s" % [maxf(lowest, -FAR), minf(highest, FAR), step]
	text += ",exp" if kind == "number" and lowest > 0 and highest > 100 * lowest else ""
	text += ",or_less" if lowest < -FAR else ""
	text += ",or_greater" if highest > FAR else ""
	return text + (",suffix:%s" % item["x-unit"] if item.has("x-unit") else "")
