<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="outdoor" tilewidth="64" tileheight="64" tilecount="32" columns="16">
 <image source="outdoor.png" width="1024" height="128"/>
 <wangsets>
  <wangset name="Ground" type="edge" tile="-1">
   <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
   <wangcolor name="Dirt" color="#804000" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1" wangid="2,0,1,0,2,0,1,0"/>
   <wangtile tileid="3" wangid="1,0,2,0,1,0,2,0"/>
  </wangset>
 </wangsets>
</tileset>
