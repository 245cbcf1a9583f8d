extends SceneTree
## configure typed|untyped   turns the project's warnings into errors
## check FOLDER...           compiles every script in the folders
## Godot reads its warning levels at start-up, so these are two runs.

const WARNINGS: String = "debug/gdscript/warnings/"
const TYPING: PackedStringArray = [
	"untyped_declaration",
	"unsafe_property_access",
	"unsafe_method_access",
	"unsafe_cast",
	"unsafe_call_argument",
]


func _init() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var failures: int = 0
	if arguments[0] == "configure":
		_configure(arguments[1] == "typed")
	else:
		for folder: String in arguments.slice(1):
			failures += _check(folder)
	quit(mini(failures, 1))


func _configure(typed: bool) -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if not setting.begins_with(WARNINGS) or property["type"] != TYPE_INT:
			continue
		var level: int = ProjectSettings.get_setting(setting)
		if level > 0 or (typed and setting.get_file() in TYPING):
			ProjectSettings.set_setting(setting, 2)
	# Add-ons are exempt by default, through one setting up to Godot 4.5 and another since.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://addons": 1})
	ProjectSettings.save()


## Returns how many scripts failed.
func _check(folder: String) -> int:
	var failures: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			failures += int(script == null or not script.can_instantiate())
	for inner: String in DirAccess.get_directories_at(folder):
		failures += _check(folder.path_join(inner))
	return failures
