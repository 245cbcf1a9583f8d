@tool
extends RefCounted
## A snapshot of a node's properties, and the generator that is built from them on first use.
## It may run on any one thread at a time.

## The order of [member inputs].
enum {
	CONFIG,
	OVERRIDES,
	PLACES,
	TILE_SET,
	DESCRIPTION,
	STAGES,
	PLUGINS,
	LAYER_TILE_SETS,
	PICKED_TILES,
	KEPT,
	PAINTED,
}

const Platform := preload("platform.gd")
const StageScripts := preload("stage_scripts.gd")
## The children of the points node, and the settings that they give.
const KEY_POINTS: Dictionary[NodePath, String] = {
	^"EnemyStart": "enemy_start",
	^"PlayerStart": "player_start",
	^"TopLeft": "road_top_left",
	^"BottomRight": "road_bottom_right",
}

## From [method MapstageNode.get_inputs].
var inputs: Array
## Used in place of a fresh seed, where neither the node nor the config gives one.
var spare_seed: String = ""
## The paths that were read, or sought.
var files: Array = []
## The resource that [method attempt] stopped for, if it did.
var wanted_resource: String = ""

var _generator: MapstageGenerator
## An earlier generator whose art still holds.
var _lender: MapstageGenerator
var _has_run: bool = false
var _resources: Dictionary[String, Resource] = {}


func _init(map_inputs: Array) -> void:
	inputs = map_inputs.duplicate(true)


## Takes over the art of an earlier setup if that had the same. A large TileSet takes longer to read
## than a map to make. Only the editor may do so, as it notices when the art itself changes.
func borrow_art(earlier: RefCounted) -> void:
	var others: Array = earlier.get(&"inputs") if earlier != null else []
	var is_same_input: Callable = func(index: int) -> bool: return inputs[index] == others[index]
	if others and inputs[TILE_SET] and [TILE_SET, PICKED_TILES].all(is_same_input):
		_lender = earlier.get(&"_generator" if earlier.get(&"_generator") else &"_lender")


## Where the children of [param points] stand on [param map], in pixels.
static func places_in(points: Node, map: Node2D) -> Dictionary:
	var places: Dictionary = {}
	if points == null:
		return places
	for path: NodePath in KEY_POINTS:
		var marker: Node2D = points.get_node_or_null(path) as Node2D
		if marker == null:
			continue
		# Global transforms are kept up to date only inside the scene tree.
		if not marker.is_inside_tree() and points is Node2D and points.get_parent() == map:
			places[KEY_POINTS[path]] = marker.get_relative_transform_to_parent(map).origin
		else:
			places[KEY_POINTS[path]] = map.to_local(marker.global_position)
	return places


## Makes a map in [param data], on the main thread. Returns what went wrong, if anything.
func run(data: MapstageSource, seed_text: String) -> String:
	var error: String = attempt(data, seed_text)
	while wanted_resource:
		add_resource(wanted_resource, load(wanted_resource))
		error = attempt(data, seed_text)
	return error


## The configured generator, or null if the inputs are in error. For the main thread.
func get_generator() -> MapstageGenerator:
	while _generator == null and _build() and wanted_resource:
		add_resource(wanted_resource, load(wanted_resource))
	return _generator


## The paths that a map needs. One is made, as only that tells which tiles of a Tiled map it uses.
func find_files() -> PackedStringArray:
	run(MapstageData.new(), "1")
	return PackedStringArray(files + _resources.keys())


## Gives a generator the stages of the scripts and plugins. Returns what went wrong, if anything.
func add_stages(generator: MapstageGenerator) -> String:
	var stages: Dictionary[String, GDScript] = inputs[STAGES]
	for stage_name: String in stages:
		var problem: String = StageScripts.add(generator, stage_name, stages[stage_name])
		if problem:
			return problem
	for path: String in inputs[PLUGINS]:
		if path:
			generator.load_plugin(Platform.plugin_file(path, OS.has_feature("windows")))
	return generator.take_error()


func uses_project_resources() -> bool:
	var stages: Dictionary = inputs[STAGES]
	var layer_tile_sets: Dictionary = inputs[LAYER_TILE_SETS]
	var painted: Array = inputs[PAINTED]
	return inputs[TILE_SET] or stages or layer_tile_sets or painted


func get_warnings() -> PackedStringArray:
	var warnings: Array = _generator.get_warnings() if _generator != null else []
	return PackedStringArray(warnings)


## [param resource] is null if it failed to load.
func add_resource(path: String, resource: Resource) -> void:
	_resources[path] = resource


## [method run] for any thread, but it stops when it needs a resource.
func attempt(data: MapstageSource, seed_text: String) -> String:
	wanted_resource = ""
	if _generator == null:
		var error: String = _build()
		if error:
			return error
	data.generate(_generator, seed_text if seed_text or _generator.has_seed() else spare_seed)
	var failure: String = data.take_error()
	# The images of a Tiled map are read only once a map has its tiles.
	if not _has_run:
		files = _generator.get_files()
	_has_run = failure.is_empty()
	if failure:
		wanted_resource = _generator.take_wanted_resource()
	return failure


func _build() -> String:
	wanted_resource = ""
	var generator: MapstageGenerator = MapstageGenerator.new()
	var error: String = add_stages(generator)
	if error:
		return error
	generator.use_resources(_resources)
	if _lender != null:
		generator.take_art_of(_lender)
	generator.pick_tiles(inputs[PICKED_TILES])
	generator.keep(inputs[KEPT], inputs[PAINTED])
	var config: String = inputs[CONFIG]
	var description: String = inputs[DESCRIPTION]
	var tile_set: TileSet = inputs[TILE_SET]
	generator.configure(
		config, inputs[OVERRIDES], inputs[PLACES], tile_set, description, inputs[LAYER_TILE_SETS]
	)
	error = generator.take_error()
	files = generator.get_files()
	wanted_resource = generator.take_wanted_resource()
	if error.is_empty():
		_generator = generator
		_lender = null
	return error
