<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="boat" tilewidth="64" tileheight="12" tilecount="1" columns="1">
 <image source="../sprites/boat.png" width="64" height="12"/>
 <tile id="0" type="boat">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
