<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lift" tilewidth="48" tileheight="8" tilecount="1" columns="1">
 <image source="../sprites/lift.png" width="48" height="8"/>
 <tile id="0" type="lift">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
