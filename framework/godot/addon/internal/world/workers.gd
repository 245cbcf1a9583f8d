@tool
extends RefCounted
## Makes the blocks of a world in the engine's pool of threads. A block is known by its first cell.

var _stream: MapstageStream
## The blocks that are yet to be begun, the most urgent last.
var _waiting: Array[Vector2i] = []
## The pool's ids. It frees a task only when that is waited for.
var _tasks: Dictionary[Vector2i, int] = {}


func _init(stream: MapstageStream) -> void:
	_stream = stream


## Replaces the blocks that are yet to be begun.
func want(blocks: Array[Vector2i]) -> void:
	_waiting = blocks


## Keeps up to so many threads busy. With none, it makes one block itself.
func feed(threads: int) -> void:
	for block: Vector2i in _tasks.keys():
		if WorkerThreadPool.is_task_completed(_tasks[block]):
			_collect(block)
	while not _waiting.is_empty() and _tasks.size() < maxi(threads, 1):
		var block: Vector2i = _waiting.pop_back()
		if _tasks.has(block) or _stream.has_block(block):
			continue
		if threads == 0:
			_stream.make_block(block)
			return
		_tasks[block] = WorkerThreadPool.add_task(_stream.make_block.bind(block), false, "Mapstage")


## Returns once no thread is making this block. If none had begun, that is left to the caller, while
## the threads get on with the next ones.
func wait_for(block: Vector2i, threads: int) -> void:
	_waiting.erase(block)
	if threads > 0:
		feed(threads)
	if _tasks.has(block):
		_collect(block)


## Waits for the stages that are running to notice. The stream makes no block after this.
func stop() -> void:
	_stream.cancel()
	_waiting.clear()
	for block: Vector2i in _tasks.keys():
		_collect(block)


func _collect(block: Vector2i) -> void:
	WorkerThreadPool.wait_for_task_completion(_tasks[block])
	_tasks.erase(block)
