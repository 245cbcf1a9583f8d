extends Node2D

var map: MapstageWorld
var cell = Vector2i.ZERO
var id
