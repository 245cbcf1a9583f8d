@tool
extends RefCounted
## The export plugin loads this before the editor knows any class_name, so it must use none.


## A plugin's path with the platform's extension.
static func plugin_file(path: String, windows: bool) -> String:
	var stem: String = path.trim_suffix(".so").trim_suffix(".dll")
	return stem + (".dll" if windows else ".so")
