@tool
extends RefCounted
## The export plugin loads this before the editor knows any class_name, so it must use none.

const LibraryCheck := preload("../library_check.gd")
const EXTENSION: String = "res://addons/mapstage/mapstage.gdextension"
## Each has a .gdignore. Without the library, the editor would otherwise list all their errors.
const HIDDEN_FOLDERS: PackedStringArray = [
	"res://addons/mapstage/editor", "res://addons/mapstage/internal"
]


## The scripts that the editor does not see, and so would leave out of an export.
static func hidden_scripts(folders: PackedStringArray = HIDDEN_FOLDERS) -> PackedStringArray:
	var scripts: PackedStringArray = []
	for folder: String in folders:
		for file: String in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				scripts.append(folder.path_join(file))
		for inner: String in DirAccess.get_directories_at(folder):
			scripts.append_array(hidden_scripts([folder.path_join(inner)]))
	return scripts


## Why the add-on would not run in an export with this preset and these feature tags, or "".
static func export_problem(preset: Object, features: PackedStringArray) -> String:
	if features.has("web") and not preset.get(&"variant/extensions_support"):
		return "Turn on Extensions Support in the export preset, or no map can be made."
	var config: ConfigFile = ConfigFile.new()
	config.load(EXTENSION)
	var has_feature: Callable = func(tag: String) -> bool: return tag in features
	for tags: String in config.get_section_keys("libraries"):
		var file: String = config.get_value("libraries", tags)
		if file.is_relative_path():
			file = EXTENSION.get_base_dir().path_join(file)
		var is_there: bool = FileAccess.file_exists(file) or DirAccess.dir_exists_absolute(file)
		if is_there and Array(tags.split(".")).all(has_feature):
			return ""
	return LibraryCheck.NO_LIBRARY % ("a platform with the features " + ", ".join(features))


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
