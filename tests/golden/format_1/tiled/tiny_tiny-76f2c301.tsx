<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiny tiny" tilewidth="32" tileheight="32" spacing="0" margin="0" tilecount="6" columns="6">
 <properties>
  <property name="mapstage_meanings" type="bool" value="true" />
 </properties>
 <image source="tiny-c562e36c.png" width="192" height="32" />
 <tile id="0" type="grass" />
 <tile id="1" type="road" />
 <tile id="2" type="stone">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="3" type="stone">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="variant" type="int" value="1" />
  </properties>
 </tile>
 <tile id="4" type="stone">
  <properties>
   <property name="solid" type="bool" value="true" />
   <property name="variant" type="int" value="2" />
  </properties>
 </tile>
 <tile id="5" type="border_tree">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
