<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="16" tileheight="16" tilecount="7" columns="7">
  <image source="small.png" width="112" height="16"/>
  <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
  <tile id="2"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-5.33333 16,0"/></object></objectgroup></tile>
  <tile id="3"><objectgroup><object x="0" y="10.6667"><polygon points="0,0 16,-5.33333 16,5.33333 0,5.33333"/></object></objectgroup></tile>
  <tile id="4"><objectgroup><object x="0" y="5.33333"><polygon points="0,0 16,-5.33333 16,10.6667 0,10.6667"/></object></objectgroup></tile>
  <tile id="5"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object x="0" y="0" width="16" height="4"></object></objectgroup></tile>
  <tile id="6"><objectgroup><object x="0" y="0" width="6" height="16"></object><object x="6" y="10" width="6" height="6"></object></objectgroup></tile>
</tileset>
