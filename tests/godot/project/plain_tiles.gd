extends RefCounted
## Builds TileSets in flat colours, whose sources are named after meanings.

const BATTLE = ["grass", "road", "border_tree", "stone", "tree"]
## For each corner of a square tile and of a diamond, where it lies from the top left corner.
const CORNERS = {
	Vector2i(0, 0): [TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER, TileSet.CELL_NEIGHBOR_TOP_CORNER],
	Vector2i(1, 0): [TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER, TileSet.CELL_NEIGHBOR_RIGHT_CORNER],
	Vector2i(0, 1): [TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER, TileSet.CELL_NEIGHBOR_LEFT_CORNER],
	Vector2i.ONE: [TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER, TileSet.CELL_NEIGHBOR_BOTTOM_CORNER],
}


## With a navigable grass tile, and a plain one for each other meaning.
static func build(size = Vector2i(32, 32), shape = TileSet.TILE_SHAPE_SQUARE, meanings = BATTLE):
	var tiles = TileSet.new()
	tiles.tile_size = size
	tiles.tile_shape = shape
	tiles.add_physics_layer()
	tiles.add_navigation_layer()
	for meaning in meanings:
		var data = add(tiles, meaning).get_tile_data(Vector2i.ZERO, 0)
		if meaning == "grass":
			var polygon = NavigationPolygon.new()
			polygon.vertices = outline(tiles, 1)
			polygon.add_polygon(PackedInt32Array([0, 1, 2, 3]))
			data.set_navigation_polygon(0, polygon)
	return tiles


## A source with `count` tiles in a row, each of which spans so many columns and rows.
static func add(tiles, meaning, span = Vector2i.ONE, count = 1):
	var size = tiles.tile_size * span * Vector2i(count, 1)
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(Color.from_hsv(tiles.get_source_count() / 7.0, 0.5, 0.8))
	var atlas = TileSetAtlasSource.new()
	atlas.resource_name = meaning
	atlas.texture = ImageTexture.create_from_image(image)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas)
	for index in count:
		atlas.create_tile(Vector2i(index * span.x, 0), span)
	return atlas


## A tile of `side` × `side` cells that collides over all of them, and is centred as Godot has it.
static func add_solid(tiles, meaning, side):
	var data = add(tiles, meaning, Vector2i(side, side)).get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, outline(tiles, side))
	return data


## A corner set with all 16 tiles for each pair of terrains. -1 is no terrain.
static func corner_set(shape, pairs):
	var tiles = build(Vector2i(32, 16), shape, [])
	tiles.add_terrain_set()
	tiles.set_terrain_set_mode(0, TileSet.TERRAIN_MODE_MATCH_CORNERS)
	for terrain in ["Grass", "Sand", "Water"]:
		tiles.add_terrain(0)
		tiles.set_terrain_name(0, tiles.get_terrains_count(0) - 1, terrain)
	for pair in pairs:
		var atlas = add(tiles, "", Vector2i.ONE, 16)
		for number in 16:
			var data = atlas.get_tile_data(Vector2i(number, 0), 0)
			data.terrain_set = 0
			for corner in 4:
				var bit = CORNERS.values()[corner][shape]
				data.set_terrain_peering_bit(bit, pair[number >> corner & 1])
	return tiles


static func outline(tiles, side):
	var corners = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		corners = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	var reach = Vector2(tiles.tile_size) * side / 2
	return PackedVector2Array(corners.map(func(way): return way * reach))
