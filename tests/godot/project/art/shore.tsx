<tileset name="shore" tilewidth="64" tileheight="64">
 <image source="plain.png"/>
 <wangsets>
  <wangset name="Shore" type="corner">
   <wangcolor name="Grass"/>
   <wangcolor name="Water"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
