<?xml version="1.0"?>
<!-- Five suns in orbit, each spinning off a ribbon of its own colour -->
<bulletml type="vertical" frame="800x600" origin="400,300"
          xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="top">
    <fire><direction type="absolute">0</direction><bulletRef label="rose-sun"/></fire>
    <fire><direction type="absolute">72</direction><bulletRef label="amber-sun"/></fire>
    <fire><direction type="absolute">144</direction><bulletRef label="jade-sun"/></fire>
    <fire><direction type="absolute">216</direction><bulletRef label="azure-sun"/></fire>
    <fire><direction type="absolute">288</direction><bulletRef label="violet-sun"/></fire>
    <wait>1500</wait>
  </action>

  <!-- Out to the orbit, a quarter turn, and then round and round. -->
  <action label="orbit">
    <changeSpeed><speed>0</speed><term>30</term></changeSpeed>
    <wait>30</wait>
    <changeDirection><direction type="relative">90</direction><term>1</term></changeDirection>
    <changeSpeed><speed>2.4</speed><term>1</term></changeSpeed>
    <wait>1</wait>
    <changeDirection><direction type="sequence">1.2</direction><term>1500</term></changeDirection>
  </action>

  <!-- A ribbon slows down as it crosses the middle, and bends as it leaves. -->
  <action label="ribbon">
    <changeSpeed><speed>0.9 + $rank</speed><term>90</term></changeSpeed>
    <changeDirection><direction type="sequence">-0.45</direction><term>200</term></changeDirection>
  </action>

  <bullet label="rose-sun">
    <speed>8</speed>
    <action>
      <actionRef label="orbit"/>
      <repeat><times>490</times>
        <action>
          <fire><direction type="relative">125</direction><speed>3</speed><bullet label="rose-thorn"><actionRef label="ribbon"/></bullet></fire>
          <fire><direction type="relative">-70</direction><speed>1.5</speed><bullet label="rose-pearl"/></fire>
          <wait>3</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="amber-sun">
    <speed>8</speed>
    <action>
      <actionRef label="orbit"/>
      <repeat><times>490</times>
        <action>
          <fire><direction type="relative">125</direction><speed>3</speed><bullet label="amber-thorn"><actionRef label="ribbon"/></bullet></fire>
          <fire><direction type="relative">-70</direction><speed>1.5</speed><bullet label="amber-pearl"/></fire>
          <wait>3</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="jade-sun">
    <speed>8</speed>
    <action>
      <actionRef label="orbit"/>
      <repeat><times>490</times>
        <action>
          <fire><direction type="relative">125</direction><speed>3</speed><bullet label="jade-thorn"><actionRef label="ribbon"/></bullet></fire>
          <fire><direction type="relative">-70</direction><speed>1.5</speed><bullet label="jade-pearl"/></fire>
          <wait>3</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="azure-sun">
    <speed>8</speed>
    <action>
      <actionRef label="orbit"/>
      <repeat><times>490</times>
        <action>
          <fire><direction type="relative">125</direction><speed>3</speed><bullet label="azure-thorn"><actionRef label="ribbon"/></bullet></fire>
          <fire><direction type="relative">-70</direction><speed>1.5</speed><bullet label="azure-pearl"/></fire>
          <wait>3</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="violet-sun">
    <speed>8</speed>
    <action>
      <actionRef label="orbit"/>
      <repeat><times>490</times>
        <action>
          <fire><direction type="relative">125</direction><speed>3</speed><bullet label="violet-thorn"><actionRef label="ribbon"/></bullet></fire>
          <fire><direction type="relative">-70</direction><speed>1.5</speed><bullet label="violet-pearl"/></fire>
          <wait>3</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
