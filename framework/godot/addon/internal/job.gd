@tool
extends RefCounted
## Makes one map off the main thread.
##
## Resources are loaded between two runs of the thread. A thread that loads one waits for the main
## thread's next frame, which never comes while the main thread waits for it in [method cancel].

const Setup := preload("setup.gd")

## What went wrong, if anything, once [method poll] has returned true.
var error: String = ""

var _setup: Setup
var _data: MapstageSource
var _seed: String
var _thread: Thread = Thread.new()
var _loading: String = ""


func _init(setup: Setup, data: MapstageSource, seed_text: String) -> void:
	_setup = setup
	_data = data
	_seed = seed_text
	# The editor may change a TileSet or reload a script at any time, under a thread that reads it.
	var shared: bool = Engine.is_editor_hint() and setup.uses_project_resources()
	# In a game for the web that was exported without threads, a Thread starts and never runs.
	if shared or OS.has_feature("nothreads"):
		error = setup.run(data, seed_text)
	else:
		_thread.start(_setup.attempt.bind(_data, _seed))


## Returns true when the work is over.
func poll() -> bool:
	if _loading:
		var status: int = ResourceLoader.load_threaded_get_status(_loading)
		if status != ResourceLoader.THREAD_LOAD_IN_PROGRESS:
			_end_loading()
			_thread.start(_setup.attempt.bind(_data, _seed))
		return false
	if not _thread.is_started():
		return true
	if _thread.is_alive():
		return false
	error = _thread.wait_to_finish()
	_loading = _setup.wanted_resource
	if _loading:
		ResourceLoader.load_threaded_request(_loading)
	return _loading.is_empty()


## Waits for the stage that is running to notice. The data refuses any later map.
func cancel() -> void:
	_data.cancel()
	if _loading:
		_end_loading()
	elif _thread.is_started():
		_thread.wait_to_finish()


func _end_loading() -> void:
	_setup.add_resource(_loading, ResourceLoader.load_threaded_get(_loading))
	_loading = ""
