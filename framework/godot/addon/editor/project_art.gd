@tool
extends RefCounted
## A TileSet that the node made lies in this machine's cache, to which no saved scene may refer.

const FOLDER: String = "res://mapstage_art"


## The TileSet itself, or else its copy in the project, which is made once. Null if that fails.
static func lasting(tile_set: TileSet) -> TileSet:
	var cached: String = tile_set.resource_path
	if not cached.begins_with("user://mapstage_cache/"):
		return tile_set
	# The cache names its folders after their content.
	var path: String = FOLDER.path_join("tiles_%s.tres" % cached.get_base_dir().get_file().left(8))
	if not FileAccess.file_exists(path):
		DirAccess.make_dir_recursive_absolute(FOLDER)
		var error: Error = DirAccess.copy_absolute(cached, path)
		if error != OK:
			push_error("Mapstage: cannot write %s: %s" % [path, error_string(error)])
			return null
		EditorInterface.get_resource_filesystem().scan.call_deferred()
	return load(path)
