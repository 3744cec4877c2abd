//! Any text as a formula, in each place that one can stand.

#![no_main]

libfuzzer_sys::fuzz_target!(|formula: &str| {
    if formula.contains(['<', '&']) {
        return;
    }
    let xml = r#"<bulletml>
        <action label="top"><actionRef label="all"><param>3</param><param>#</param></actionRef></action>
        <action label="all">
            <fire><direction>#</direction><speed>#</speed><bullet><action>
                <changeDirection><direction type="sequence">#</direction><term>#</term></changeDirection>
                <accel><vertical type="relative">#</vertical><term>2</term></accel>
            </action></bullet></fire>
            <repeat><times>#</times><action><wait>#</wait></action></repeat>
        </action>
    </bulletml>"#;
    fuzz::compile_and_play(xml.replace('#', formula).as_bytes());
});
