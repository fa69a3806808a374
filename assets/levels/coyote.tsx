<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="coyote" tilewidth="24" tileheight="24" tilecount="24" columns="8">
 <image source="../sprites/coyote.png" width="192" height="72"/>
 <tile id="0" type="spawn"/>
</tileset>
