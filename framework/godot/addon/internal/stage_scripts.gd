@tool
extends RefCounted
## Turns a script that extends [MapstageStage] into a stage of the pipeline.

const TYPE_NAMES: Dictionary[int, String] = {
	TYPE_BOOL: "flag",
	TYPE_INT: "integer",
	TYPE_FLOAT: "number",
	TYPE_STRING: "text",
	TYPE_VECTOR2I: "pair",
	TYPE_PACKED_STRING_ARRAY: "texts",
}
const UNLIMITED: float = 1e15


## Returns what went wrong, if anything.
static func add(generator: MapstageGenerator, stage_name: String, script: GDScript) -> String:
	# A script that did not compile has no base type.
	var compiled: bool = script != null and script.get_instance_base_type() == &"RefCounted"
	var made: Variant = script.new() if compiled else null
	if made is not MapstageStage:
		return "the stage %s needs a script that compiles and extends MapstageStage" % stage_name
	var stage: MapstageStage = made
	var settings: Array[Dictionary] = []
	var enums: Dictionary[String, Dictionary] = {}
	for property: Dictionary in script.get_script_property_list():
		var usage: int = property["usage"]
		if not (usage & PROPERTY_USAGE_SCRIPT_VARIABLE and usage & PROPERTY_USAGE_EDITOR):
			continue
		if not TYPE_NAMES.has(property["type"]):
			var types: String = "bool, int, float, String, an enum, Vector2i or PackedStringArray"
			return "stage %s: the setting %s must be %s" % [stage_name, property["name"], types]
		settings.append(_setting(stage, property, enums))
	stage._declare()
	for key: String in stage._selections:
		var is_it: Callable = func(setting: Dictionary) -> bool: return setting["name"] == key
		var index: int = settings.find_custom(is_it)
		if index < 0 or settings[index]["type"] != "text":
			return "stage %s: the selection %s must be an exported String" % [stage_name, key]
		settings[index]["type"] = "selection"
	var declared: Dictionary = {"settings": settings, "layers": stage._layers}
	declared["places"] = stage._places
	declared["reach"] = stage._reach
	generator.add_stage(stage_name, declared, _run.bind(script, enums))
	return generator.take_error()


## An enum's words are added to [param enums], each with the value that it stands for.
static func _setting(stage: MapstageStage, property: Dictionary, enums: Dictionary) -> Dictionary:
	var key: String = property["name"]
	var hint_string: String = property["hint_string"]
	var hints: PackedStringArray = hint_string.split(",")
	var fallback: Variant = stage.get(key)
	var setting: Dictionary = {"name": key, "type": TYPE_NAMES[property["type"]]}
	if property["hint"] == PROPERTY_HINT_ENUM:
		var values: Dictionary = {}
		var number: int = 0
		for hint: String in hints:
			var word: String = hint.get_slice(":", 0)
			number = hint.get_slice(":", 1).to_int() if ":" in hint else number
			if fallback is String:
				values[word] = word
			else:
				values[word.to_snake_case()] = number
			number += 1
		enums[key] = values
		fallback = values.find_key(fallback)
		setting.merge({"type": "choice", "words": values.keys()}, true)
	var ranged: bool = property["hint"] == PROPERTY_HINT_RANGE
	setting["min"] = hints[0].to_float() if ranged and "or_less" not in hints else -UNLIMITED
	setting["max"] = hints[1].to_float() if ranged and "or_greater" not in hints else UNLIMITED
	# Text settings cannot be empty, so such a default is left to the script.
	setting["default"] = null if fallback is String and not fallback else fallback
	return setting


static func _run(
	settings: Dictionary, turn: MapstageRun, script: GDScript, enums: Dictionary
) -> bool:
	var stage: MapstageStage = script.new()
	for key: String in settings:
		var value: Variant = settings[key]
		if enums.has(key):
			value = enums[key][value]
		elif stage.get(key) is Vector2i:
			var pair: PackedInt32Array = value
			value = Vector2i(pair[0], pair[1])
		stage.set(key, value)
	stage._turn = turn
	return stage._run()
