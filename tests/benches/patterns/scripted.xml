<?xml version="1.0"?>
<!-- Every bullet weaves and pulses for as long as it lives, and is steered on three ticks in four. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>9999</times>
      <action>
        <repeat><times>20</times>
          <action>
            <fire>
              <direction type="sequence">18.3</direction>
              <bulletRef label="weaver"><param>1 + $rank</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>3</wait>
      </action>
    </repeat>
  </action>

  <bullet label="weaver">
    <speed>3</speed>
    <action>
      <repeat><times>999</times>
        <action>
          <actionRef label="bend"><param>$1</param><param>1.5</param></actionRef>
          <actionRef label="bend"><param>-$1</param><param>3 + $rank</param></actionRef>
        </action>
      </repeat>
    </action>
  </bullet>

  <action label="bend">
    <changeDirection><direction type="sequence">$1</direction><term>30</term></changeDirection>
    <changeSpeed><speed>$2</speed><term>20</term></changeSpeed>
    <wait>40</wait>
  </action>
</bulletml>
