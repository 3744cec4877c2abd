<?xml version="1.0"?>
<!-- Shells that burst into weeping branches, and throw darts at the pointer -->
<bulletml type="vertical" frame="800x600" origin="400,600"
          xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="top">
    <repeat><times>6</times>
      <action>
        <fire><direction type="absolute">6 * $rand - 3</direction><speed>22</speed><bulletRef label="amber-sun"/></fire>
        <wait>55</wait>
        <fire><direction type="absolute">-36 + 6 * $rand</direction><speed>20</speed><bulletRef label="azure-sun"/></fire>
        <wait>25</wait>
        <fire><direction type="absolute">36 - 6 * $rand</direction><speed>20</speed><bulletRef label="rose-sun"/></fire>
        <wait>125</wait>
      </action>
    </repeat>
  </action>

  <action label="rise">
    <changeSpeed><speed>0</speed><term>40</term></changeSpeed>
    <wait>36</wait>
    <repeat><times>1 + 6 * $rank</times>
      <action><fire><speed type="sequence">0.3</speed><bullet label="lime-thorn"/></fire></action>
    </repeat>
  </action>

  <!-- The air slows the tip of a branch, and its weight bends it down. -->
  <action label="droop">
    <changeSpeed><speed>0.2</speed><term>100</term></changeSpeed>
    <accel><vertical>2.6</vertical><term>150</term></accel>
  </action>

  <!-- The tip leaves these behind it. -->
  <action label="hang">
    <accel><vertical>0.35</vertical><term>90</term></accel>
    <wait>85 + 20 * $rand</wait>
    <vanish/>
  </action>

  <bullet label="amber-sun">
    <action>
      <actionRef label="rise"/>
      <repeat><times>20</times>
        <action>
          <fire><direction type="sequence">360 / 20</direction><speed>3.2 + 0.8 * $rand</speed><bulletRef label="amber-star"/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="amber-star">
    <action>
      <actionRef label="droop"/>
      <repeat><times>34</times>
        <action>
          <wait>4</wait>
          <fire><speed>0</speed><bullet label="amber-pearl"><actionRef label="hang"/></bullet></fire>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="azure-sun">
    <action>
      <actionRef label="rise"/>
      <repeat><times>14</times>
        <action>
          <fire><direction type="sequence">360 / 14</direction><speed>2.2 + 0.8 * $rand</speed><bulletRef label="azure-star"/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="azure-star">
    <action>
      <actionRef label="droop"/>
      <repeat><times>34</times>
        <action>
          <wait>4</wait>
          <fire><speed>0</speed><bullet label="azure-pearl"><actionRef label="hang"/></bullet></fire>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="rose-sun">
    <action>
      <actionRef label="rise"/>
      <repeat><times>14</times>
        <action>
          <fire><direction type="sequence">360 / 14</direction><speed>2.2 + 0.8 * $rand</speed><bulletRef label="rose-star"/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="rose-star">
    <action>
      <actionRef label="droop"/>
      <repeat><times>34</times>
        <action>
          <wait>4</wait>
          <fire><speed>0</speed><bullet label="rose-pearl"><actionRef label="hang"/></bullet></fire>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
