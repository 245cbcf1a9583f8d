<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="art" tilewidth="16" tileheight="16" spacing="1" margin="1" tilecount="8" columns="4">
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="0"/>
 <image source="art.png" width="69" height="35"/>
 <tile id="0" type="grass" probability="0.5"/>
 <tile id="1" type="wall"><properties><property name="blocks" type="bool" value="true"/></properties></tile>
 <wangsets><wangset name="roads" type="edge" tile="-1">
  <wangcolor name="road" color="#ff0000" tile="-1" probability="1"/>
  <wangtile tileid="2" wangid="1,0,0,0,1,0,0,0"/><wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
 </wangset></wangsets>
</tileset>
