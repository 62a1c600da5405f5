<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="0" type="dirt"/>
 <tile id="1" type="dirt"/>
 <tile id="2" type="dirt"/>
 <tile id="3" type="dirt"/>
 <tile id="4" type="dirt"/>
 <tile id="5" type="dirt"/>
 <tile id="6" type="dirt"/>
 <tile id="7" type="dirt"/>
 <tile id="8" type="dirt"/>
 <tile id="9" type="dirt"/>
 <tile id="10" type="dirt"/>
 <tile id="11" type="dirt"/>
 <tile id="12" type="dirt"/>
 <tile id="13" type="dirt"/>
 <tile id="14" type="dirt"/>
 <tile id="15" type="dirt"/>
 <tile id="16" type="rock">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="17" type="ice">
  <properties>
   <property name="collision" value="solid"/>
   <property name="grip" type="float" value="0.1"/>
  </properties>
 </tile>
 <tile id="18" type="belt">
  <properties>
   <property name="collision" value="solid"/>
   <property name="conveyor" type="float" value="4"/>
  </properties>
 </tile>
 <tile id="19" type="water">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="20" type="ladder">
  <properties>
   <property name="collision" value="ladder"/>
  </properties>
 </tile>
 <tile id="21" type="ledge">
  <properties>
   <property name="collision" value="one_way"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="ground" type="edge" tile="-1">
   <wangcolor name="dirt" color="#a06040" tile="-1" probability="1">
    <properties>
     <property name="collision" value="solid"/>
     <property name="diggable" type="bool" value="true"/>
     <property name="joins" value="rock,ice,belt"/>
    </properties>
   </wangcolor>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
