extends Control
## Health, progress, the keys, and a small map that is drawn from the map's layers.

const KEYS: String = "WASD  drive     Mouse  aim and fire     N  new map     R  retry     Esc  menu"
const TEXT: Color = Color("f2f0e6")
const MAP_COLOURS: Dictionary[String, Color] = {
	"grass": Color("5f9a4c"),
	"road": Color("e0c690"),
	"border": Color("2b5233"),
	"items": Color("a9afb3"),
	"tree": Color("39713d"),
}
## The side of a cell on the small map, in pixels.
const DOT: float = 5.0

var _small_map: ImageTexture
var _panel: StyleBoxFlat = StyleBoxFlat.new()

@onready var _game: Game = owner


func _ready() -> void:
	_panel.bg_color = Color("161c20d9")
	_panel.set_corner_radius_all(8)
	var map: MapstageMap = _game.get_node(^"Map")
	map.generated.connect(_paint_small_map)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if _small_map == null:
		return
	var alive: bool = is_instance_valid(_game.player)
	var health: float = float(_game.player.health) / _game.player.max_health if alive else 0.0
	draw_style_box(_panel, Rect2(16, 16, 284, 92))
	_write("Wave %d of %d" % [_game.wave, _game.last_wave], Rect2(16, 44, 284, 0), 20)
	draw_rect(Rect2(32, 56, 252, 14), Color("39434a"))
	var bar: Color = Color("e8483a").lerp(Color("8be06a"), health)
	draw_rect(Rect2(32, 56, 252 * maxf(health, 0.0), 14), bar)
	var left: Array = [_game.count(&"towers"), _game.count(&"enemies"), _game.map.get_seed()]
	_write("Towers %d     Enemies %d     Seed %s" % left, Rect2(16, 94, 284, 0), 14)

	draw_style_box(_panel, Rect2(size.x / 2 - 290, size.y - 48, 580, 32))
	_write(KEYS, Rect2(0, size.y - 27, size.x, 0), 15)
	_draw_small_map()
	if not alive or _game.is_won():
		draw_style_box(_panel, Rect2(size / 2 - Vector2(220, 70), Vector2(440, 130)))
		_write("Victory" if alive else "Destroyed", Rect2(0, size.y / 2, size.x, 0), 48)
		_write("Press N for a new map", Rect2(0, size.y / 2 + 36, size.x, 0), 18)


func _draw_small_map() -> void:
	var extent: Vector2 = _small_map.get_size() * DOT
	var frame: Rect2 = Rect2(Vector2(size.x - extent.x - 22, 22), extent)
	draw_style_box(_panel, frame.grow(6))
	draw_texture_rect(_small_map, frame, false)
	var tree: SceneTree = get_tree()
	for unit: Unit in tree.get_nodes_in_group(&"hostile") + tree.get_nodes_in_group(&"players"):
		var cell: Vector2i = _game.map.position_to_cell(unit.global_position)
		var dot: Vector2 = Vector2(cell - _game.map.get_bounds().position) + Vector2(0.5, 0.5)
		draw_circle(frame.position + dot * DOT, 4.5, TEXT, true, -1.0, true)
		draw_circle(frame.position + dot * DOT, 3.3, unit.colour, true, -1.0, true)


func _paint_small_map() -> void:
	var bounds: Rect2i = _game.map.get_bounds()
	var image: Image = Image.create_empty(bounds.size.x, bounds.size.y, false, Image.FORMAT_RGB8)
	for layer: String in MAP_COLOURS:
		var meanings: Dictionary = _game.map.get_layer(layer)
		for cells: Array[Vector2i] in meanings.values():
			for cell: Vector2i in cells:
				image.set_pixelv(cell - bounds.position, MAP_COLOURS[layer])
	image.resize(bounds.size.x * 8, bounds.size.y * 8, Image.INTERPOLATE_NEAREST)
	_small_map = ImageTexture.create_from_image(image)
	_small_map.set_size_override(bounds.size)


## Centres a line of text in [param line], whose top is the baseline.
func _write(text: String, line: Rect2, points: int) -> void:
	var font: Font = get_theme_default_font()
	draw_string(font, line.position, text, HORIZONTAL_ALIGNMENT_CENTER, line.size.x, points, TEXT)
