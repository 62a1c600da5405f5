<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="../art/meadow.png" width="256" height="192"/>
 <tile id="0" type="solid" probability="42"/>
 <tile id="1" type="solid" probability="5"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid" probability="0"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="52" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53" type="solid_slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54" type="solid" probability="0"/>
 <tile id="55" type="solid" probability="0"/>
 <tile id="56" type="solid" probability="0"/>
 <tile id="57" type="solid" probability="0"/>
 <tile id="58" type="solid" probability="0"/>
 <tile id="59" type="solid" probability="0"/>
 <tile id="60" type="solid_block"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="ladder"/>
 <tile id="68" type="oneway"/>
 <tile id="69" type="oneway"/>
 <tile id="70" type="oneway"/>
 <tile id="71" type="oneway"/>
 <tile id="72" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="10" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="73" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="0" width="12" height="6"/>
  </objectgroup>
 </tile>
 <tile id="74" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="10" y="2" width="6" height="12"/>
  </objectgroup>
 </tile>
 <tile id="75" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="2" width="6" height="12"/>
  </objectgroup>
 </tile>
 <tile id="76" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
  <animation>
   <frame tileid="76" duration="180"/>
   <frame tileid="77" duration="180"/>
   <frame tileid="78" duration="180"/>
   <frame tileid="79" duration="180"/>
  </animation>
 </tile>
 <tile id="77" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="78" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="79" type="hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="6" width="16" height="10"/>
  </objectgroup>
 </tile>
 <tile id="80" type="masonry"/>
 <tile id="81" type="masonry"/>
 <tile id="82" type="masonry"/>
 <tile id="83" type="masonry"/>
 <tile id="84" type="masonry"/>
 <tile id="85" type="masonry"/>
 <tile id="86" type="masonry"/>
 <tile id="87" type="masonry"/>
 <tile id="88" type="masonry"/>
 <tile id="89" type="masonry"/>
 <tile id="90" type="masonry"/>
 <tile id="91" type="masonry"/>
 <tile id="92" type="masonry"/>
 <tile id="93" type="masonry"/>
 <tile id="94" type="masonry"/>
 <tile id="95" type="masonry"/>
 <tile id="112">
  <animation>
   <frame tileid="112" duration="120"/>
   <frame tileid="113" duration="120"/>
   <frame tileid="114" duration="120"/>
   <frame tileid="115" duration="120"/>
  </animation>
 </tile>
 <tile id="116">
  <animation>
   <frame tileid="116" duration="240"/>
   <frame tileid="117" duration="240"/>
   <frame tileid="118" duration="240"/>
   <frame tileid="119" duration="240"/>
  </animation>
 </tile>
 <tile id="120">
  <animation>
   <frame tileid="120" duration="320"/>
   <frame tileid="121" duration="320"/>
   <frame tileid="122" duration="320"/>
   <frame tileid="123" duration="320"/>
  </animation>
 </tile>
 <tile id="124">
  <animation>
   <frame tileid="124" duration="160"/>
   <frame tileid="125" duration="160"/>
   <frame tileid="126" duration="160"/>
   <frame tileid="127" duration="160"/>
  </animation>
 </tile>
 <tile id="140" type="hazard">
  <animation>
   <frame tileid="140" duration="180"/>
   <frame tileid="141" duration="180"/>
   <frame tileid="142" duration="180"/>
   <frame tileid="143" duration="180"/>
  </animation>
 </tile>
 <tile id="141" type="hazard"/>
 <tile id="142" type="hazard"/>
 <tile id="143" type="hazard"/>
 <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="solid" color="#ff0000" tile="-1" probability="1">
    <properties>
     <property name="joins" value="solid_slope"/>
    </properties>
   </wangcolor>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="2" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="8" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="9" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="16" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="17" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="18" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="19" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="20" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="21" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="23" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="24" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="27" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="28" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="29" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="32" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="33" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="34" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="35" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="36" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="38" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="39" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="41" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="42" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="44" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="45" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="46" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="47" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="56" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="57" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="58" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="59" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="61" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="62" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="63" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="64" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="65" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="66" wangid="0,0,1,1,1,1,1,0"/>
  </wangset>
  <wangset name="platform" type="edge" tile="-1">
   <wangcolor name="oneway" color="#ff0000" tile="-1" probability="1">
    <properties>
     <property name="joins" value="solid,ladder"/>
    </properties>
   </wangcolor>
   <wangtile tileid="68" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="69" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="70" wangid="0,0,0,0,0,0,1,0"/>
  </wangset>
  <wangset name="back wall" type="edge" tile="-1">
   <wangcolor name="masonry" color="#ff0000" tile="-1" probability="1">
    <properties>
     <property name="joins" value="solid,solid_slope,solid_block,oneway,ladder,hazard"/>
    </properties>
   </wangcolor>
   <wangtile tileid="80" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="81" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="82" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="83" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="84" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="85" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="86" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="87" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="88" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="89" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="90" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="91" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="92" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="93" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="94" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
