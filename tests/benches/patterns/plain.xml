<?xml version="1.0"?>
<!-- Two spirals and an aimed fan. Only one bullet in thirty has a script. -->
<bulletml type="vertical">
  <action label="top-spirals">
    <repeat><times>9999</times>
      <action>
        <actionRef label="ring"><param>3.1</param><param>2 + $rank</param></actionRef>
        <actionRef label="ring"><param>7.7</param><param>1.5 + $rank</param></actionRef>
        <wait>3</wait>
      </action>
    </repeat>
  </action>

  <action label="ring">
    <repeat><times>12</times>
      <action>
        <fire><direction type="sequence">30 + $1 / 12</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>

  <action label="top-fan">
    <repeat><times>9999</times>
      <action>
        <fire><direction>-27</direction><bulletRef label="dart"/></fire>
        <repeat><times>7</times>
          <action><fire><direction type="sequence">8</direction><bulletRef label="dart"/></fire></action>
        </repeat>
        <wait>29</wait>
      </action>
    </repeat>
  </action>

  <bullet label="dart">
    <speed>0.5</speed>
    <action><changeSpeed><speed>4</speed><term>60</term></changeSpeed></action>
  </bullet>
</bulletml>
