<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="keep" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="../art/keep.png" width="256" height="192"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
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
 <tile id="16" type="solid"/>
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
 <tile id="48" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="52" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53" type="solid">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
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
</tileset>
