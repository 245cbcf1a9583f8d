extends RefCounted
## Builds TileSets in flat colours, whose sources are named after meanings.

const BATTLE = ["grass", "road", "border_tree", "stone", "tree"]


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


static func outline(tiles, side):
	var corners = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	if tiles.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		corners = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	var reach = Vector2(tiles.tile_size) * side / 2
	return PackedVector2Array(corners.map(func(way): return way * reach))
