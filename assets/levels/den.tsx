<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="den" tilewidth="32" tileheight="32" tilecount="1" columns="1">
 <image source="../sprites/den.png" width="32" height="32"/>
 <tile id="0" type="goal"/>
</tileset>
