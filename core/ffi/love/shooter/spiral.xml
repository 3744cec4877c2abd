<!-- Five arms that wind round, and grow denser with the rank -->
<bulletml>
  <action label="top">
    <repeat><times>40</times><action>
      <fire><direction type="sequence">79</direction><speed>1.8</speed><bullet/></fire>
      <repeat><times>4</times><action>
        <fire><direction type="sequence">72</direction><speed>1.8</speed><bullet/></fire>
      </action></repeat>
      <wait>12 - 7 * $rank</wait>
    </action></repeat>
    <wait>40</wait>
  </action>
</bulletml>
