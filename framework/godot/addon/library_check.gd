@tool
extends RefCounted
## Says so if there is no library. It is the one script of the add-on that compiles without one, and
## the editor compiles every script that is new to it.

const NO_LIBRARY: String = (
	"This copy of the add-on has no library that works on %s, so no map can be made there. "
	+ "Mapstage's docs/platforms.md says which platforms have one, and how to build others."
)


static func _static_init() -> void:
	if not ClassDB.class_exists(&"MapstageLibraryForThisPlatform"):
		var platform: String = "%s %s" % [OS.get_name(), Engine.get_architecture_name()]
		push_error("Mapstage: " + NO_LIBRARY % platform)
