//! Files as people save them, and what is said of bad ones.

use crate::*;

fn bytecode(bytes: &[u8]) -> Vec<u8> {
    assert!(PatternFile::is_meant(bytes));
    let file = PatternFile::parse("test.xml", bytes).unwrap();
    assert_eq!(file.warnings(), []);
    file.program().as_bytes().to_vec()
}

fn warnings(xml: &str) -> Vec<String> {
    let file = PatternFile::parse("test.xml", xml.as_bytes()).unwrap();
    file.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    let text = top_and(&call("action", "表示", &["12\n+ $rank"]), &action("表示", &at_speed("$1")));
    let text = format!("<!-- 弾幕ソ -->\n{text}\n");
    let clean = bytecode(text.as_bytes());
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut saved: Vec<Vec<u8>> = vec![
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace("12", "1<!-- and -->2").into(),
        text.replace("12", "<![CDATA[12]]>").into(),
        text.replace("<fire>", "\u{3000}<!------ a rule ------><fire>").into(),
        format!("\n<?xml version=\"1.0\"?><!DOCTYPE bulletml SYSTEM \"no-such.dtd\">{text}").into(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
    ];
    for encoding in [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP] {
        for label in [encoding.name(), "UTF-8"] {
            let declared = format!("<?xml version='1.0' encoding='{label}'?>{text}");
            saved.push(encoding.encode(&declared).0.into());
        }
        saved.push(encoding.encode(&text).0.into());
    }
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(bytecode(bytes), clean, "{index}");
        assert_eq!(PatternFile::parse("", bytes).unwrap().description(), "弾幕ソ", "{index}");
    }
}

#[test]
fn the_order_of_parts_and_other_attributes_do_not_matter() {
    let clean = format!(
        "<fire><direction>1</direction><speed>2</speed><bullet/></fire>{}{}",
        pace("1", "2"),
        repeat("3", SHOT)
    );
    let shuffled = format!(
        r#"<fire note="x"><speed>2</speed><bullet/><direction>1</direction></fire>
        <changeSpeed><term>2</term><speed>1</speed></changeSpeed>
        <repeat><action>{SHOT}</action><times>3</times></repeat>"#
    );
    assert_eq!(bytecode(top(&shuffled).as_bytes()), bytecode(top(&clean).as_bytes()));
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    for (commands, expected) in [
        ("<wiat>1</wiat>", "2:3: unknown element `wiat`; did you mean `wait`?"),
        (r#"<actionRef label="tops"/>"#, "2:3: unknown action label `tops`; did you mean `top`?"),
        (r#"<fireRef label="top"/>"#, "2:3: unknown fire label `top`; give a <fire> that"),
        ("<actionRef/>", "2:3: <actionRef> needs a `label`"),
        (&towards("absolut 1"), "2:9: unknown type `absolut`; did you mean `absolute`?"),
        ("<repeat><action/></repeat>", "2:3: <repeat> needs <times> inside it"),
        (
            "<repeat><times>1</times></repeat>",
            "2:3: <repeat> needs an <action> or an <actionRef> inside it",
        ),
        ("<fire/>", "2:3: <fire> needs a <bullet> or a <bulletRef> inside it"),
        ("<accel/>", "2:3: <accel> needs a <term> inside it"),
        ("<speed>1</speed>", "2:3: <speed> is not a command, so it cannot stand here"),
        ("<wait><vanish/></wait>", "2:9: <vanish> cannot be inside a value"),
    ] {
        assert_eq!(error(&top(&format!("\n  {commands}"))), format!("test.xml:{expected}"));
    }
    assert_eq!(error("<action/>"), "test.xml:1:1: <action> must be inside a <bulletml> element");
    assert!(
        error(&top(&("<action>".repeat(200) + &"</action>".repeat(200)))).contains("limit of 128")
    );
    assert!(error(&top(SHOT)[..40]).contains("cut off"));
}

#[test]
fn a_file_with_no_top_action_says_so_and_does_nothing() {
    for xml in [file(""), file(&action("Top", SHOT))] {
        assert!(
            matches!(&warnings(&xml)[..], [only] if only.contains("1:1: <bulletml> has no top action"))
        );
        assert!(Rig::new(&xml).births(3).is_empty());
    }
}

#[test]
fn what_libbulletml_skips_is_skipped_with_a_warning() {
    let xml = top(&format!("<fire><bullet>\n<vanish/></bullet></fire>\n oops {SHOT}"));
    assert_eq!(Rig::new(&xml).births(3), [0]);
    assert_eq!(
        warnings(&xml),
        [
            "test.xml:2:1: <vanish> does nothing at this place in <bullet>",
            "test.xml:3:2: the text `oops` hides the rest of this <action>; remove it",
        ]
    );
    let hidden = top(&format!("{} oops {}", call("action", "a", &[]), action("a", "")));
    assert!(error(&hidden).contains("hidden by text"));
}

#[test]
fn other_files_are_not_taken_for_patterns() {
    for text in [
        "rate = 5",
        "<?xml version='1.0'?><!-- <bulletml> --><plist/>",
        "<particleEmitterConfig><speed/>",
    ] {
        assert!(!PatternFile::is_meant(text.as_bytes()), "{text}");
    }
}

#[test]
fn hundreds_of_labels_and_bullets_keep_their_own_numbers() {
    let bullet = |n| {
        format!(r#"<bullet label="b{n}"><action>{}</action></bullet>"#, pace(&format!("{n}"), "1"))
    };
    let fire = |n| format!("<fire>{}</fire>", call("bullet", &format!("b{n}"), &[]));
    let mut rig = Rig::new(&top_and(
        &[299, 0, 130].map(fire).concat(),
        &(0..300).map(bullet).collect::<String>(),
    ));
    assert_eq!(rig.run(3).speeds(), [299.0, 0.0, 130.0]);
    let kinds: Vec<_> = rig.battle.bullets().map(|bullet| bullet.kind().name()).collect();
    assert_eq!(kinds, ["second", "first", "first"]);
}

#[test]
fn a_label_stays_text_in_generated_rust() {
    let xml = file(r#"<bullet label="a&#10;fn evil() {}"/>"#);
    let rust = PatternFile::parse("", xml.as_bytes()).unwrap().to_rust("3 way");
    assert!(rust.contains("pub const PATTERN_3_WAY:") && !rust.contains("\nfn"), "{rust}");
}
