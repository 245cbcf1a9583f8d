<tileset name="outside" tilewidth="16" tileheight="16"><image source="outside.png"/></tileset>
