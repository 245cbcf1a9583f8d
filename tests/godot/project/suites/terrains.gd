@tool
extends "../suite.gd"
## Terrain sets with transitions, and layers that take several planes.

const Plain = preload("../plain_tiles.gd")
const BEACH = "res://maps/beach.yaml"


func top_tile(map, cell):
	var place = map.cell_to_coords(cell)
	var edge = map.get_tile_layer("ground_edges").get_cell_tile_data(place)
	return edge if edge else map.get_tile_layer("ground").get_cell_tile_data(place)


func test_neighbours_agree_at_every_corner_through_the_sets_own_transitions():
	for shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		var tiles = Plain.corner_set(shape, [[0, 1], [1, 2]])
		var map = generated_map({config = BEACH, tile_set = tiles})
		var terrains = {}
		var meanings = map.get_layer("ground")
		for cell in meanings.grass + meanings.sand + meanings.water:
			for corner in Plain.CORNERS:
				var bit = Plain.CORNERS[corner][shape]
				var terrain = top_tile(map, cell).get_terrain_peering_bit(bit)
				same(terrains.get_or_add(cell + corner, terrain), terrain)
		check([0, 1, 2].all(func(terrain): return terrain in terrains.values()), "all three show")


func test_only_the_main_plane_collides_and_navigates():
	var tiles = Plain.corner_set(TileSet.TILE_SHAPE_SQUARE, [[0, 0], [-1, 1], [-1, 2]])
	var map = generated_map({config = BEACH, tile_set = tiles, merge_navigation = false})
	var main = map.get_tile_layer("ground")
	var under = map.get_tile_layer("ground_under")
	check(under.get_index() < main.get_index() and not under.get_used_cells().is_empty())
	same([main.collision_enabled, main.navigation_enabled], [true, true])
	same([under.collision_enabled, under.navigation_enabled], [false, false])


func test_a_dual_grid_is_shifted_and_its_hidden_plane_still_collides():
	var tiles = Plain.build(Vector2i(32, 16), TileSet.TILE_SHAPE_SQUARE, ["grass", "sand"])
	var atlas = Plain.add(tiles, "", Vector2i.ONE, 16)
	for number in 16:
		var data = atlas.get_tile_data(Vector2i(number, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, Plain.outline(tiles, 1))
	var text = "tiles: {water: {source: 2, autotile: corners, dual_grid: true, sheet: [0, 0]}}"
	var art = write("user://dual.yaml", text)
	var map = generated_map({config = BEACH, tile_set = tiles, tileset_description = art})
	var dual = map.get_tile_layer("ground_dual")
	var at_once = tiles_of(dual)
	same(dual.position, Vector2(-16, -8))
	check(not map.get_tile_layer("ground").visible and map.get_bounds().end in at_once)
	await settle()
	var meanings = map.get_layer("ground")
	for cell in meanings.sand + meanings.water:
		same(collides(map, cell), cell in meanings.water)

	map.seed = 8
	map.generate()
	map.seed = 7
	same(await map.generate_async(), OK)
	same(tiles_of(dual), at_once)
	map.tileset_description = write("user://flat.yaml", "tiles: {water: {like: sand}}")
	same(map.generate(), OK)
	check(map.get_tile_layer("ground").visible and map.get_tile_layer("ground_dual") == null)


func test_a_tiled_terrain_whose_name_is_taken_still_has_its_tiles():
	var text = "{tsx: shore.tsx, tiles: {grass: [5, 0]}, fallback: nothing}"
	var art = write("res://art/shore.yaml", text)
	var map = generated_map({config = BEACH, tileset_description = art})
	check(map.get_tile_layer("ground").tile_set.get_source(0).has_tile(Vector2i.ZERO))


func test_a_copy_of_the_built_in_tile_set_has_the_same_edges_under_things():
	var usual = generated_map({config = "island"})
	var copy = usual.get_tile_layer("ground").tile_set.duplicate()
	var map = generated_map({config = "island", tile_set = copy})
	# A TileSet does not say which meanings join, so edges between two may differ.
	var grass = usual.get_layer("ground").grass
	var is_inside = func(cell):
		var near = [Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1), Vector2i(-1, 1)]
		return near.all(func(step): return cell + step in grass and cell - step in grass)
	var cells = grass.filter(is_inside)
	check(cells.any(usual.is_blocked))
	for cell in cells:
		same([cell, ground_of(map, cell)], [cell, ground_of(usual, cell)])


## What a cell's picture shows, and whether it collides. Plain tiles are drawn from several.
func ground_of(map, cell):
	var layer = map.get_tile_layer("ground")
	var atlas = layer.tile_set.get_source(layer.get_cell_source_id(cell))
	var at = layer.get_cell_atlas_coords(cell)
	var shown = [layer.get_cell_tile_data(cell).get_collision_polygons_count(0)]
	for index in atlas.get_alternative_tiles_count(at):
		var data = atlas.get_tile_data(at, atlas.get_alternative_tile_id(at, index))
		var bits = range(16).filter(data.is_valid_terrain_peering_bit)
		shown.append([data.get_custom_data("meaning"), bits.map(data.get_terrain_peering_bit)])
	return shown
