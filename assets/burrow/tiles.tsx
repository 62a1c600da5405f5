<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="burrow" tilewidth="16" tileheight="16" tilecount="289" columns="17">
 <image source="tiles.png" width="272" height="272" />
 <tile id="0" type="dirt" />
 <tile id="1" type="dirt" />
 <tile id="2" type="dirt" />
 <tile id="3" type="dirt" />
 <tile id="4" type="dirt" />
 <tile id="5" type="dirt" />
 <tile id="6" type="dirt" />
 <tile id="7" type="dirt" />
 <tile id="8" type="dirt" />
 <tile id="9" type="dirt" />
 <tile id="10" type="dirt" />
 <tile id="11" type="dirt" />
 <tile id="12" type="dirt" />
 <tile id="13" type="dirt" />
 <tile id="14" type="dirt" />
 <tile id="15" type="dirt" />
 <tile id="16" type="dirt" />
 <tile id="17" type="dirt" />
 <tile id="18" type="dirt" />
 <tile id="19" type="dirt" />
 <tile id="20" type="dirt" />
 <tile id="21" type="dirt" />
 <tile id="22" type="dirt" />
 <tile id="23" type="dirt" />
 <tile id="24" type="dirt" />
 <tile id="25" type="dirt" />
 <tile id="26" type="dirt" />
 <tile id="27" type="dirt" />
 <tile id="28" type="dirt" />
 <tile id="29" type="dirt" />
 <tile id="30" type="dirt" />
 <tile id="31" type="dirt" />
 <tile id="32" type="dirt" />
 <tile id="33" type="dirt" />
 <tile id="34" type="dirt" />
 <tile id="35" type="dirt" />
 <tile id="36" type="dirt" />
 <tile id="37" type="dirt" />
 <tile id="38" type="dirt" />
 <tile id="39" type="dirt" />
 <tile id="40" type="dirt" />
 <tile id="41" type="dirt" />
 <tile id="42" type="dirt" />
 <tile id="43" type="dirt" />
 <tile id="44" type="dirt" />
 <tile id="45" type="dirt" />
 <tile id="46" type="dirt">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="true" />
   <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
  </properties>
 </tile>
 <tile id="47" type="dirt" probability="0.05" />
 <tile id="48" type="dirt" probability="0.05" />
 <tile id="49" type="dirt" probability="0.05" />
 <tile id="50" type="dirt" probability="0.05" />
 <tile id="51" type="clay" />
 <tile id="52" type="clay" />
 <tile id="53" type="clay" />
 <tile id="54" type="clay" />
 <tile id="55" type="clay" />
 <tile id="56" type="clay" />
 <tile id="57" type="clay" />
 <tile id="58" type="clay" />
 <tile id="59" type="clay" />
 <tile id="60" type="clay" />
 <tile id="61" type="clay" />
 <tile id="62" type="clay" />
 <tile id="63" type="clay" />
 <tile id="64" type="clay" />
 <tile id="65" type="clay" />
 <tile id="66" type="clay" />
 <tile id="67" type="clay" />
 <tile id="68" type="clay" />
 <tile id="69" type="clay" />
 <tile id="70" type="clay" />
 <tile id="71" type="clay" />
 <tile id="72" type="clay" />
 <tile id="73" type="clay" />
 <tile id="74" type="clay" />
 <tile id="75" type="clay" />
 <tile id="76" type="clay" />
 <tile id="77" type="clay" />
 <tile id="78" type="clay" />
 <tile id="79" type="clay" />
 <tile id="80" type="clay" />
 <tile id="81" type="clay" />
 <tile id="82" type="clay" />
 <tile id="83" type="clay" />
 <tile id="84" type="clay" />
 <tile id="85" type="clay" />
 <tile id="86" type="clay" />
 <tile id="87" type="clay" />
 <tile id="88" type="clay" />
 <tile id="89" type="clay" />
 <tile id="90" type="clay" />
 <tile id="91" type="clay" />
 <tile id="92" type="clay" />
 <tile id="93" type="clay" />
 <tile id="94" type="clay" />
 <tile id="95" type="clay" />
 <tile id="96" type="clay" />
 <tile id="97" type="clay">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="true" />
   <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
  </properties>
 </tile>
 <tile id="98" type="clay" probability="0.05" />
 <tile id="99" type="clay" probability="0.05" />
 <tile id="100" type="clay" probability="0.05" />
 <tile id="102" type="ember" />
 <tile id="103" type="ember" />
 <tile id="104" type="ember" />
 <tile id="105" type="ember" />
 <tile id="106" type="ember" />
 <tile id="107" type="ember" />
 <tile id="108" type="ember" />
 <tile id="109" type="ember" />
 <tile id="110" type="ember" />
 <tile id="111" type="ember" />
 <tile id="112" type="ember" />
 <tile id="113" type="ember" />
 <tile id="114" type="ember" />
 <tile id="115" type="ember" />
 <tile id="116" type="ember" />
 <tile id="117" type="ember" />
 <tile id="118" type="ember" />
 <tile id="119" type="ember" />
 <tile id="120" type="ember" />
 <tile id="121" type="ember" />
 <tile id="122" type="ember" />
 <tile id="123" type="ember" />
 <tile id="124" type="ember" />
 <tile id="125" type="ember" />
 <tile id="126" type="ember" />
 <tile id="127" type="ember" />
 <tile id="128" type="ember" />
 <tile id="129" type="ember" />
 <tile id="130" type="ember" />
 <tile id="131" type="ember" />
 <tile id="132" type="ember" />
 <tile id="133" type="ember" />
 <tile id="134" type="ember" />
 <tile id="135" type="ember" />
 <tile id="136" type="ember" />
 <tile id="137" type="ember" />
 <tile id="138" type="ember" />
 <tile id="139" type="ember" />
 <tile id="140" type="ember" />
 <tile id="141" type="ember" />
 <tile id="142" type="ember" />
 <tile id="143" type="ember" />
 <tile id="144" type="ember" />
 <tile id="145" type="ember" />
 <tile id="146" type="ember" />
 <tile id="147" type="ember" />
 <tile id="148" type="ember">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="true" />
   <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
  </properties>
 </tile>
 <tile id="149" type="ember" probability="0.2" />
 <tile id="150" type="ember" probability="0.2" />
 <tile id="151" type="ember" probability="0.2" />
 <tile id="152" type="ember" probability="0.2" />
 <tile id="153" type="rock" />
 <tile id="154" type="rock" />
 <tile id="155" type="rock" />
 <tile id="156" type="rock" />
 <tile id="157" type="rock" />
 <tile id="158" type="rock" />
 <tile id="159" type="rock" />
 <tile id="160" type="rock" />
 <tile id="161" type="rock" />
 <tile id="162" type="rock" />
 <tile id="163" type="rock" />
 <tile id="164" type="rock" />
 <tile id="165" type="rock" />
 <tile id="166" type="rock" />
 <tile id="167" type="rock" />
 <tile id="168" type="rock" />
 <tile id="169" type="rock" />
 <tile id="170" type="rock" />
 <tile id="171" type="rock" />
 <tile id="172" type="rock" />
 <tile id="173" type="rock" />
 <tile id="174" type="rock" />
 <tile id="175" type="rock" />
 <tile id="176" type="rock" />
 <tile id="177" type="rock" />
 <tile id="178" type="rock" />
 <tile id="179" type="rock" />
 <tile id="180" type="rock" />
 <tile id="181" type="rock" />
 <tile id="182" type="rock" />
 <tile id="183" type="rock" />
 <tile id="184" type="rock" />
 <tile id="185" type="rock" />
 <tile id="186" type="rock" />
 <tile id="187" type="rock" />
 <tile id="188" type="rock" />
 <tile id="189" type="rock" />
 <tile id="190" type="rock" />
 <tile id="191" type="rock" />
 <tile id="192" type="rock" />
 <tile id="193" type="rock" />
 <tile id="194" type="rock" />
 <tile id="195" type="rock" />
 <tile id="196" type="rock" />
 <tile id="197" type="rock" />
 <tile id="198" type="rock" />
 <tile id="199" type="rock">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="200" type="rock" probability="0.05" />
 <tile id="201" type="rock" probability="0.05" />
 <tile id="204" type="ice" />
 <tile id="205" type="ice" />
 <tile id="206" type="ice" />
 <tile id="207" type="ice" />
 <tile id="208" type="ice" />
 <tile id="209" type="ice" />
 <tile id="210" type="ice" />
 <tile id="211" type="ice" />
 <tile id="212" type="ice" />
 <tile id="213" type="ice" />
 <tile id="214" type="ice" />
 <tile id="215" type="ice" />
 <tile id="216" type="ice" />
 <tile id="217" type="ice" />
 <tile id="218" type="ice" />
 <tile id="219" type="ice" />
 <tile id="220" type="ice" />
 <tile id="221" type="ice" />
 <tile id="222" type="ice" />
 <tile id="223" type="ice" />
 <tile id="224" type="ice" />
 <tile id="225" type="ice" />
 <tile id="226" type="ice" />
 <tile id="227" type="ice" />
 <tile id="228" type="ice" />
 <tile id="229" type="ice" />
 <tile id="230" type="ice" />
 <tile id="231" type="ice" />
 <tile id="232" type="ice" />
 <tile id="233" type="ice" />
 <tile id="234" type="ice" />
 <tile id="235" type="ice" />
 <tile id="236" type="ice" />
 <tile id="237" type="ice" />
 <tile id="238" type="ice" />
 <tile id="239" type="ice" />
 <tile id="240" type="ice" />
 <tile id="241" type="ice" />
 <tile id="242" type="ice" />
 <tile id="243" type="ice" />
 <tile id="244" type="ice" />
 <tile id="245" type="ice" />
 <tile id="246" type="ice" />
 <tile id="247" type="ice" />
 <tile id="248" type="ice" />
 <tile id="249" type="ice" />
 <tile id="250" type="ice">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="true" />
   <property name="grip" type="float" value="0.12" />
  </properties>
 </tile>
 <tile id="251" type="ice" probability="0.05" />
 <tile id="252" type="ice" probability="0.05" />
 <tile id="259" type="water" />
 <tile id="260" type="water" />
 <tile id="261" type="water" />
 <tile id="262" type="water" />
 <tile id="263" type="water" />
 <tile id="264" type="water" />
 <tile id="265" type="water" />
 <tile id="266" type="water" />
 <tile id="267" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="268" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="269" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="270" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="271" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="272" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="273" type="water">
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="274" type="water">
  <properties>
   <property name="collision" value="water" />
   <property name="joins" value="dirt,clay,ember,rock,ice,cracked,belt_left,belt_right" />
  </properties>
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="275" type="water" probability="0.1" />
 <tile id="276" type="water" probability="0.1" />
 <tile id="277" type="ledge">
  <properties>
   <property name="collision" value="one_way" />
  </properties>
 </tile>
 <tile id="278" type="ladder">
  <properties>
   <property name="collision" value="ladder" />
  </properties>
 </tile>
 <tile id="279" type="spikes">
  <properties>
   <property name="collision" value="hazard" />
  </properties>
 </tile>
 <tile id="280" type="cracked">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="281" type="belt_left">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="false" />
   <property name="conveyor" type="float" value="-4.0" />
  </properties>
  <animation>
   <frame tileid="281" duration="31" />
   <frame tileid="282" duration="31" />
   <frame tileid="283" duration="31" />
   <frame tileid="284" duration="31" />
  </animation>
 </tile>
 <tile id="285" type="belt_right">
  <properties>
   <property name="collision" value="solid" />
   <property name="diggable" type="bool" value="false" />
   <property name="conveyor" type="float" value="4.0" />
  </properties>
  <animation>
   <frame tileid="285" duration="31" />
   <frame tileid="286" duration="31" />
   <frame tileid="287" duration="31" />
   <frame tileid="288" duration="31" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="dirt" type="mixed" tile="0">
   <wangcolor name="dirt" color="#74402c" tile="0" probability="1">
    <properties>
     <property name="collision" value="solid" />
     <property name="diggable" type="bool" value="true" />
     <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
    </properties>
   </wangcolor>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="2" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="3" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="4" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="5" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="6" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="7" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="8" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="10" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="12" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="13" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="14" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="16" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="17" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="18" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="19" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="22" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="24" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="25" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="30" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="31" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="33" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="34" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="35" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="36" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="37" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="38" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="39" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="40" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="41" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="42" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="43" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="44" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="45" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="clay" type="mixed" tile="51">
   <wangcolor name="clay" color="#48468e" tile="51" probability="1">
    <properties>
     <property name="collision" value="solid" />
     <property name="diggable" type="bool" value="true" />
     <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
    </properties>
   </wangcolor>
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="53" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="54" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="55" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="56" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="57" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="58" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="59" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="60" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="61" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="62" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="63" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="64" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="65" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="66" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="67" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="68" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="69" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="70" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="71" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="72" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="73" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="74" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="75" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="76" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="77" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="78" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="79" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="80" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="81" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="82" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="83" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="84" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="85" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="86" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="87" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="88" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="89" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="90" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="91" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="92" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="93" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="94" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="95" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="96" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="98" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="99" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="100" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="ember" type="mixed" tile="102">
   <wangcolor name="ember" color="#62202c" tile="102" probability="1">
    <properties>
     <property name="collision" value="solid" />
     <property name="diggable" type="bool" value="true" />
     <property name="joins" value="rock,ice,cracked,belt_left,belt_right" />
    </properties>
   </wangcolor>
   <wangtile tileid="102" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="103" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="104" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="105" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="106" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="107" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="108" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="109" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="110" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="111" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="112" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="114" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="115" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="116" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="117" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="118" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="119" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="120" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="121" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="122" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="123" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="124" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="125" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="126" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="127" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="128" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="129" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="130" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="131" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="132" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="133" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="134" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="135" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="136" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="137" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="138" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="139" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="140" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="141" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="142" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="143" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="144" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="145" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="146" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="147" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="149" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="150" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="151" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="152" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="rock" type="mixed" tile="153">
   <wangcolor name="rock" color="#262e38" tile="153" probability="1">
    <properties>
     <property name="collision" value="solid" />
     <property name="diggable" type="bool" value="false" />
    </properties>
   </wangcolor>
   <wangtile tileid="153" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="154" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="155" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="156" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="157" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="158" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="159" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="160" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="161" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="162" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="163" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="164" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="165" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="166" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="167" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="168" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="169" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="170" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="171" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="172" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="173" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="174" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="175" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="176" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="177" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="178" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="179" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="180" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="181" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="182" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="183" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="184" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="185" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="186" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="187" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="188" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="189" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="190" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="191" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="192" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="193" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="194" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="195" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="196" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="197" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="198" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="200" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="201" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="ice" type="mixed" tile="204">
   <wangcolor name="ice" color="#74c0e8" tile="204" probability="1">
    <properties>
     <property name="collision" value="solid" />
     <property name="diggable" type="bool" value="true" />
     <property name="grip" type="float" value="0.12" />
    </properties>
   </wangcolor>
   <wangtile tileid="204" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="205" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="206" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="207" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="208" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="209" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="210" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="211" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="212" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="213" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="214" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="215" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="216" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="217" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="218" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="219" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="220" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="221" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="222" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="223" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="224" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="225" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="226" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="227" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="228" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="229" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="230" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="231" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="232" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="233" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="234" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="235" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="236" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="237" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="238" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="239" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="240" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="241" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="242" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="243" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="244" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="245" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="246" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="247" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="248" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="249" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="251" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="252" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
  <wangset name="water" type="edge" tile="259">
   <wangcolor name="water" color="#28a0e8" tile="259" probability="1">
    <properties>
     <property name="collision" value="water" />
     <property name="joins" value="dirt,clay,ember,rock,ice,cracked,belt_left,belt_right" />
    </properties>
   </wangcolor>
   <wangtile tileid="259" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="260" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="261" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="262" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="263" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="264" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="265" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="266" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="267" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="268" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="269" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="270" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="271" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="272" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="273" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="275" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="276" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>
