@tool
extends Node2D
## The map's navigation, as a region for each block of cells.
##
## A TileMapLayer makes a region for each tile, and the navigation server goes through all regions
## on the main thread at each change: at 256 × 256 cells, that alone takes longer than a frame.

## The side of a block, which is a power of two, and also the usual one of a layer's quadrants.
const BLOCK: int = 16

var _data: MapstageData
## By a block's first cell: its regions, by their navigation layers.
var _regions: Dictionary[Vector2i, Dictionary] = {}
## The areas whose blocks have yet to be built.
var _outdated: Array[Rect2i] = []


func _init() -> void:
	NavigationServer2D.map_changed.connect(_remind_server)


func _enter_tree() -> void:
	_catch_up.call_deferred()


## The blocks that cover some areas, each once, and row by row. [param side] is a power of two.
static func blocks_in(areas: Array[Rect2i], side: int = BLOCK) -> Array[Rect2i]:
	var blocks: Dictionary[Rect2i, bool] = {}
	for area: Rect2i in areas:
		for y: int in range(area.position.y & -side, area.end.y, side):
			for x: int in range(area.position.x & -side, area.end.x, side):
				blocks[Rect2i(x, y, side, side)] = true
	return Array(blocks.keys(), TYPE_RECT2I, &"", null)


## Takes a new map, or null for no navigation. Regions stay until their blocks are built again.
func begin(data: MapstageData) -> void:
	_data = data
	_outdated.clear()
	var bounds: Rect2i = data.get_bounds() if data != null else Rect2i()
	for corner: Vector2i in _regions.keys():
		if data == null or not bounds.intersects(Rect2i(corner, Vector2i(BLOCK, BLOCK))):
			for region: NavigationRegion2D in _regions[corner].values():
				region.free()
			_regions.erase(corner)


## Builds an area's blocks when a TileMapLayer would update: at the end of a frame in the tree.
func refresh(area: Rect2i) -> void:
	if _outdated.is_empty() and is_inside_tree():
		_catch_up.call_deferred()
	_outdated.append(area)


func build(areas: Array[Rect2i]) -> void:
	if _data == null:
		return
	for block: Rect2i in blocks_in(areas):
		var polygons: Dictionary = _data.get_navigation(block)
		put(block.position, polygons)


## Gives the block that starts at [param corner] these polygons, by their navigation layers.
func put(corner: Vector2i, polygons: Dictionary) -> void:
	var regions: Dictionary = _regions.get_or_add(corner, {})
	for mask: int in regions.keys():
		if not polygons.has(mask):
			var unused: NavigationRegion2D = regions[mask]
			unused.free()
			regions.erase(mask)
	for mask: int in polygons:
		# A region that is kept answers with its old polygon until the new one is ready.
		if not regions.has(mask):
			regions[mask] = _add_region(mask)
		var region: NavigationRegion2D = regions[mask]
		region.navigation_polygon = polygons[mask]
	if regions.is_empty():
		_regions.erase(corner)


func _add_region(mask: int) -> NavigationRegion2D:
	var region: NavigationRegion2D = NavigationRegion2D.new()
	region.navigation_layers = mask
	# Squares share their corners exactly, and the search for near misses takes quadratic time.
	region.use_edge_connections = false
	add_child(region)
	return region


func _catch_up() -> void:
	build(_outdated)
	_outdated.clear()


## The server overlooks a change to a region that it is still building, until something else is set
## on that region. The end of such a build always changes the map.
func _remind_server(map: RID) -> void:
	if not is_inside_tree() or map != get_world_2d().navigation_map:
		return
	for region: NavigationRegion2D in get_children():
		NavigationServer2D.region_set_use_edge_connections(region.get_rid(), false)
