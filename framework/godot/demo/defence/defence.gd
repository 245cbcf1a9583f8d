extends Node2D
## Towers may stand anywhere that leaves the enemies a way. Enemies find the cheapest one that is
## left.

const Creep := preload("creep.gd")
const PRICE: int = 5
## In pixels, and in health a second.
const REACH: float = 170.0
const DAMAGE: float = 1.0

var gold: int
var lives: int
var towers: Array[Vector2i] = []

var _planned: Array[Dictionary] = []
var _wave: int
var _until_spawn: float
var _hovered: Vector2i
var _shots: PackedVector2Array = []
var _ways: Array[PackedVector2Array] = []

@onready var map: MapstageMap = $Map
@onready var creeps: Node2D = $Creeps
@onready var _caption: Caption = $Caption


func _ready() -> void:
	map.generated.connect(_start)
	map.changed.connect(_find_ways.unbind(1))
	map.generate()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		var mouse: InputEventMouse = make_input_local(event)
		_hovered = map.position_to_cell(mouse.position)
	if event.is_action_pressed(&"fire"):
		build(_hovered)
	elif event.is_action_pressed(&"sell"):
		sell(_hovered)
	elif event.is_action_pressed(&"new_map"):
		map.generate()


func _physics_process(delta: float) -> void:
	var is_over: bool = lives <= 0 or (_planned.is_empty() and creeps.get_child_count() == 0)
	_caption.status.text = "Wave %d      Gold %d      Lives %d" % [_wave, gold, maxi(lives, 0)]
	if is_over:
		_caption.status.text += "      The base %s" % ("stands!" if lives > 0 else "has fallen.")
	_shots.clear()
	queue_redraw()
	_until_spawn -= delta
	if not is_over and _planned and _until_spawn < 0.0:
		_send_next()
	for tower: Vector2i in towers:
		_shoot(map.cell_to_position(tower), delta)


func _draw() -> void:
	for way: PackedVector2Array in _ways:
		draw_polyline(way, Color(0.9, 0.2, 0.15, 0.5), 5.0)
	if _shots:
		draw_multiline(_shots, Color("fff3a0"), 4.0)
	var place: Vector2 = map.cell_to_position(_hovered)
	var colour: Color = Color.WHITE if can_build(_hovered) else Color.RED
	draw_rect(Rect2(place, Vector2.ZERO).grow(30), colour, false, 4.0)
	draw_circle(place, REACH, Color(colour, 0.12))


func can_build(cell: Vector2i) -> bool:
	var is_there: Callable = func(creep: Creep) -> bool: return creep.next == cell
	return gold >= PRICE and map.can_block(cell) and not creeps.get_children().any(is_there)


func build(cell: Vector2i) -> void:
	if not can_build(cell):
		return
	map.set_cell("items", cell, "tower")
	# can_block keeps the lanes open. An enemy that is on its way must not be walled in either.
	if creeps.get_children().any(func(creep: Creep) -> bool: return creep.path.is_empty()):
		map.set_cell("items", cell, "")
	else:
		gold -= PRICE
		towers.append(cell)


func sell(cell: Vector2i) -> void:
	if cell in towers:
		map.set_cell("items", cell, "")
		towers.erase(cell)
		gold += PRICE - 1


func _start() -> void:
	for creep: Node in creeps.get_children():
		creep.free()
	towers.clear()
	gold = 12 * PRICE
	lives = 10
	_planned = map.get_waves()
	_wave = 0
	_until_spawn = 8.0
	_find_ways()


func _find_ways() -> void:
	_ways.clear()
	for lane: Array[Vector2i] in map.get_layer("route"):
		var cells: Array[Vector2i] = map.find_path(lane[0], lane[-1], 1, true)
		_ways.append(PackedVector2Array(cells.map(map.cell_to_position)))


func _send_next() -> void:
	var plan: Dictionary = _planned.pop_front()
	var lane: Array[Vector2i] = map.get_layer("route")[plan["route"]]
	_wave = plan["wave"]
	var creep: Creep = Creep.new(map, lane[0], lane[-1], 2.0 * _wave * _wave + 4.0)
	creep.arrived.connect(func() -> void: lives -= 1)
	creep.killed.connect(func() -> void: gold += PRICE)
	creeps.add_child(creep)
	_until_spawn = 1.0 if _planned and _planned[0]["wave"] == _wave else 12.0


func _shoot(from: Vector2, delta: float) -> void:
	for creep: Creep in creeps.get_children():
		if from.distance_to(creep.position) < REACH:
			creep.hit(DAMAGE * delta)
			_shots.append_array([from, creep.position])
			return
