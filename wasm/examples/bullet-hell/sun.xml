<?xml version="1.0"?>
<!-- Two arms that wind against each other, and a ring that waits and then hurries. -->
<bulletml>
  <action label="top1"><actionRef label="arm"><param>124</param></actionRef></action>
  <action label="top2"><actionRef label="arm"><param>-117</param></actionRef></action>
  <action label="arm">
    <repeat>
      <times>120</times>
      <action>
        <fire><direction type="sequence">$1</direction><speed>2.2 + $rank</speed><bullet/></fire>
        <wait>1</wait>
      </action>
    </repeat>
  </action>
  <action label="top3">
    <repeat>
      <times>24</times>
      <action>
        <fire>
          <direction type="sequence">15</direction>
          <speed>0.8</speed>
          <bullet><action><wait>60</wait><changeSpeed><speed>4</speed><term>40</term></changeSpeed></action></bullet>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
