<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="../sprites/things.png" width="128" height="96"/>
 <tile id="0" type="coin">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="2" width="12" height="12"/>
  </objectgroup>
 </tile>
 <tile id="4" type="beetle"/>
 <tile id="7" type="crate">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="bonus">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10" type="brick">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12" type="spring">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="14" type="vulture"/>
 <tile id="16" type="crumble">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="18" type="drone"/>
 <tile id="20" type="power">
  <properties>
   <property name="pickup" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21" type="power">
  <properties>
   <property name="pickup" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32" type="scorpion"/>
 <tile id="34" type="bobcat"/>
 <tile id="37" type="key"/>
 <tile id="38" type="burrow"/>
</tileset>
