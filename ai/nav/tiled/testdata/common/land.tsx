<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="land" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="land.png" width="64" height="32"/>
 <tile id="2" type="mud"><properties><property name="ground" value="mud"/><property name="cost" type="float" value="3"/></properties></tile>
 <tile id="3"><properties><property name="ground" value="water"/><property name="blocked" type="bool" value="true"/></properties></tile>
 <tile id="4"><objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="5" type="tree"><objectgroup><object id="1" x="0" y="8" width="8" height="8"><ellipse/></object></objectgroup></tile>
</tileset>
