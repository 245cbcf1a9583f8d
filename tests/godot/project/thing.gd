extends Node2D

var map: MapstageMap
var cell = Vector2i.ZERO
var fish = 0
var key = ""
var kind = ""
