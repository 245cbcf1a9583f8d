@tool
extends ConfirmationDialog
## Asks which terrain or tiles of a TileSet show a meaning.

## [param art] is an entry of a tileset description's tiles, or null to go by the TileSet's names.
signal picked(meaning: String, art: Variant)

const Field := preload("field.gd")

## Its first item stands for the tiles that are selected below it.
var _others: OptionButton = OptionButton.new()
var _tiles: ItemList = ItemList.new()
var _meaning: String
var _tile_set: TileSet


func _init() -> void:
	var column: VBoxContainer = VBoxContainer.new()
	column.add_child(_others)
	column.add_child(_tiles)
	add_child(column)
	_tiles.max_columns = 0
	_tiles.select_mode = ItemList.SELECT_MULTI
	_tiles.icon_mode = ItemList.ICON_MODE_TOP
	_tiles.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_tiles.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	_tiles.fixed_icon_size = Vector2.ONE * icon_side()
	_others.item_selected.connect(_tiles.deselect_all.unbind(1))
	_tiles.multi_selected.connect(_others.select.bind(0).unbind(2))
	_tiles.item_activated.connect(get_ok_button().pressed.emit.unbind(1))
	confirmed.connect(_answer)


static func icon_side() -> float:
	return 48 * EditorInterface.get_editor_scale()


## Null for a scene tile.
static func picture(tile_set: TileSet, source: int, at: Vector2i) -> Texture2D:
	var atlas: TileSetAtlasSource = null
	if tile_set.has_source(source):
		atlas = tile_set.get_source(source) as TileSetAtlasSource
	if atlas == null or not atlas.has_tile(at):
		return null
	var part: AtlasTexture = AtlasTexture.new()
	part.atlas = atlas.texture
	part.region = atlas.get_tile_texture_region(at)
	return part


func ask(tile_set: TileSet, meaning: String, present: Variant) -> void:
	_tile_set = tile_set
	_meaning = meaning
	title = "Tiles for " + meaning
	_others.clear()
	_others.add_item("These tiles (Ctrl picks several)")
	_add_other("Whatever has that name in the TileSet", null, present)
	_add_other("Nothing", "nothing", present)
	var terrains: Dictionary[String, bool] = {}
	for terrain_set: int in tile_set.get_terrain_sets_count():
		for terrain: int in tile_set.get_terrains_count(terrain_set):
			terrains[tile_set.get_terrain_name(terrain_set, terrain)] = true
	for terrain: String in terrains:
		_add_other("The terrain " + terrain, {"like": terrain}, present)
	_tiles.clear()
	var art: Dictionary = present if present is Dictionary else {}
	var chosen: Array = art["tiles"] if art.get("tiles") is Array else []
	for index: int in tile_set.get_source_count():
		_add_tiles(tile_set.get_source_id(index), chosen)
	popup_centered_clamped(Vector2(12, 8) * icon_side())


func _add_other(text: String, art: Variant, present: Variant) -> void:
	var item: int = _others.item_count
	_others.add_item(text)
	_others.set_item_metadata(item, art)
	if Field.is_same_value(art, present):
		_others.select(item)


func _add_tiles(source: int, chosen: Array) -> void:
	var atlas: TileSetAtlasSource = _tile_set.get_source(source) as TileSetAtlasSource
	var places: Array[Vector2i] = []
	for index: int in atlas.get_tiles_count() if atlas != null else 0:
		places.append(atlas.get_tile_id(index))
	places.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return [a.y, a.x] < [b.y, b.x])
	for at: Vector2i in places:
		var tile: Dictionary = {"source": source, "at": at}
		var item: int = _tiles.add_icon_item(picture(_tile_set, source, at))
		_tiles.set_item_metadata(item, tile)
		_tiles.set_item_tooltip(item, "Source %d, tile %s" % [source, at])
		if tile in chosen:
			_tiles.select(item, false)


func _answer() -> void:
	var tiles: Array = Array(_tiles.get_selected_items()).map(_tiles.get_item_metadata)
	if tiles:
		picked.emit(_meaning, {"tiles": tiles, "solid": tiles.all(_collides)})
	elif _others.selected > 0:
		picked.emit(_meaning, _others.get_selected_metadata())


func _collides(tile: Dictionary) -> bool:
	var source: int = tile["source"]
	var at: Vector2i = tile["at"]
	var atlas: TileSetAtlasSource = _tile_set.get_source(source)
	for layer: int in _tile_set.get_physics_layers_count():
		if atlas.get_tile_data(at, 0).get_collision_polygons_count(layer) > 0:
			return true
	return false
