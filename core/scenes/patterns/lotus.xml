<?xml version="1.0"?>
<!-- Flowers of bullets that open, hang still, and swirl apart -->
<bulletml type="vertical" frame="800x600" origin="400,300"
          xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml">

  <action label="top">
    <repeat><times>4</times>
      <action>
        <actionRef label="flower"><param>0</param><param>1</param></actionRef>
        <actionRef label="flower"><param>22.5</param><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <!-- Three whorls, each between the petals of the last. $1 turns it, and $2 is the way it swirls. -->
  <action label="flower">
    <actionRef label="outer"><param>$1</param><param>$2</param></actionRef>
    <wait>14</wait>
    <actionRef label="middle"><param>$1 + 22.5</param><param>-$2</param></actionRef>
    <wait>14</wait>
    <actionRef label="inner"><param>$1</param><param>$2</param></actionRef>
    <wait>170</wait>
  </action>

  <!-- A petal's outline is a run of shots that grow faster, and then slower. -->
  <action label="outer">
    <fire><direction type="absolute">$1</direction><speed>4.6</speed><bulletRef label="violet-petal"><param>$2</param></bulletRef></fire>
    <repeat><times>8</times>
      <action>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">1.5</direction><speed type="sequence">0.5</speed>
          <bulletRef label="violet-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>5</times><action><fire>
          <direction type="sequence">3.6</direction><speed type="sequence">0.34</speed>
          <bulletRef label="violet-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>5</times><action><fire>
          <direction type="sequence">3.6</direction><speed type="sequence">-0.34</speed>
          <bulletRef label="violet-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">1.5</direction><speed type="sequence">-0.5</speed>
          <bulletRef label="violet-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
      </action>
    </repeat>
  </action>

  <action label="middle">
    <fire><direction type="absolute">$1</direction><speed>2.9</speed><bulletRef label="rose-petal"><param>$2</param></bulletRef></fire>
    <repeat><times>8</times>
      <action>
        <repeat><times>2</times><action><fire>
          <direction type="sequence">2.25</direction><speed type="sequence">0.5</speed>
          <bulletRef label="rose-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>4</times><action><fire>
          <direction type="sequence">4.5</direction><speed type="sequence">0.34</speed>
          <bulletRef label="rose-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>4</times><action><fire>
          <direction type="sequence">4.5</direction><speed type="sequence">-0.34</speed>
          <bulletRef label="rose-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>2</times><action><fire>
          <direction type="sequence">2.25</direction><speed type="sequence">-0.5</speed>
          <bulletRef label="rose-petal"><param>$2</param></bulletRef>
        </fire></action></repeat>
      </action>
    </repeat>
  </action>

  <action label="inner">
    <fire><direction type="absolute">$1</direction><speed>1</speed><bulletRef label="amber-pearl"><param>$2</param></bulletRef></fire>
    <repeat><times>8</times>
      <action>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">2</direction><speed type="sequence">0.33</speed>
          <bulletRef label="amber-pearl"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">5.5</direction><speed type="sequence">0.27</speed>
          <bulletRef label="amber-pearl"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">5.5</direction><speed type="sequence">-0.27</speed>
          <bulletRef label="amber-pearl"><param>$2</param></bulletRef>
        </fire></action></repeat>
        <repeat><times>3</times><action><fire>
          <direction type="sequence">2</direction><speed type="sequence">-0.33</speed>
          <bulletRef label="amber-pearl"><param>$2</param></bulletRef>
        </fire></action></repeat>
      </action>
    </repeat>
  </action>

  <bullet label="violet-petal"><actionRef label="open"><param>$1</param></actionRef></bullet>
  <bullet label="rose-petal"><actionRef label="open"><param>$1</param></actionRef></bullet>
  <bullet label="amber-pearl"><actionRef label="open"><param>$1</param></actionRef></bullet>

  <action label="open">
    <changeSpeed><speed>0.06</speed><term>70</term></changeSpeed>
    <wait>150</wait>
    <changeDirection><direction type="sequence">0.4 * $1</direction><term>120</term></changeDirection>
    <changeSpeed><speed>2 + 2 * $rank</speed><term>120</term></changeSpeed>
  </action>
</bulletml>
