@tool
extends Node2D
## Keeps the surroundings of a world's start up to date in the editor. The layers are children of
## this node, so nothing of them is saved.

const Watch := preload("../watch.gd")

var _world: MapstageWorld
var _watch: Watch
var _shown: Array = []


func _init(world: MapstageWorld) -> void:
	_world = world
	_watch = Watch.new(world)
	world.generated.connect(_watch.note_files)
	world.failed.connect(_watch.note_files.unbind(1))


func _process(delta: float) -> void:
	visible = _world.preview
	if not visible or _world.is_loading():
		return
	if _watch.poll(delta):
		_world.reload()
		_shown = []
	var wanted: Array = [_world.get_inputs(), _world.seed, _world.scenes, _world.sort_tiles]
	wanted.append([_world.use_start_cell, _world.start_cell, _world.origin_limit > 0])
	if wanted != _shown:
		_shown = wanted.duplicate(true)
		_world.generate()
