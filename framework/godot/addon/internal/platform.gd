@tool
extends RefCounted
## The export plugin loads this before the editor knows any class_name, so it must use none.


## A plugin's path with the platform's extension.
static func plugin_file(path: String, windows: bool) -> String:
	var stem: String = path.trim_suffix(".so").trim_suffix(".dll")
	return stem + (".dll" if windows else ".so")


## Whether [param value] is a script that has this class_name, or extends one that does.
static func extends_class(value: Variant, global_name: StringName) -> bool:
	var script: Script = value if value is Script else null
	while script != null and script.get_global_name() != global_name:
		script = script.get_base_script()
	return script != null


## Whether a node's property is one of those that stand for its overrides.
static func is_setting(property: String) -> bool:
	return property.begins_with("settings/") or property.begins_with("params/")


## The path of a resource that may be named by its id, which means nothing to a config.
static func path_of(path: String) -> String:
	var id: int = ResourceUID.text_to_id(path)
	return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else path
