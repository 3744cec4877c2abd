//! The odd but ordinary ways in which files are written, and what is no effect.

use pyrotick::AsEffect;
use pyrotick_formats::EffectFile;

use crate::{BINARY, FOUNTAIN, RISING, WHIRL, error, parse, plist, run, seen, warnings, without};

fn assert_same(text: &str, plain: &str) {
    let file = parse(text);
    assert_eq!((file.as_effect(), warnings(&file)), (parse(plain).as_effect(), vec![]), "{text}");
}

#[test]
fn spellings_of_a_plist_make_no_difference() {
    for text in [
        format!("\u{feff}{}", FOUNTAIN.replace('\n', "\r\n")),
        format!("\n  {FOUNTAIN}\0"),
        without(&without(FOUNTAIN, "<?xml"), "<!DOCTYPE"),
        FOUNTAIN.replace(' ', "\u{a0}"),
        FOUNTAIN.replace("integer>", "real>"),
        FOUNTAIN.replace("real>", "string>"),
        FOUNTAIN.replace("<real>", "<real> <!-- <a> -->\n"),
        FOUNTAIN.replace("string>", "data>").replace("AAA", "AA\n\tA"),
        FOUNTAIN.replace("</dict>", "<key>absolutePosition</key><true/></dict>"),
        FOUNTAIN.replace("</dict>", "<key>metaData</key><dict><key>a</key><true/></dict></dict>"),
        plist("configName=fountain emissionRate=0"),
        FOUNTAIN.replace("</dict>", "<key>rotationIsDir</key><false/></dict>"),
        plist("maxParticles=4.07e1 blendFuncSource=770.0 speedVariance=-20"),
        plist("maxRadius=__maxRadius__ rotatePerSecond=__rotatePerSecond__ positionType=0"),
        plist("rotationStart=0 radialAcceleration=0 sourcePositionx=160 yCoordFlipped=1"),
    ] {
        assert_same(&text, FOUNTAIN);
    }
}

#[test]
fn spellings_of_a_pex_make_no_difference() {
    for text in [
        format!("<?xml version='1.0'?>\n<!-- a comment -->{WHIRL}"),
        WHIRL.replace("finishParticleSizeVariance", "FinishParticleSizeVariance"),
        WHIRL.replace("LifeSpan", "Lifespan").replace("LifespanV", "LifeSpanV"),
        WHIRL.replace(r#"<duration value="-1"/>"#, r#"<duration value=" -1.00 "></duration>"#),
        WHIRL.replace(r#""771""#, r#""ONE_MINUS_SOURCE_ALPHA""#),
        WHIRL.replace(r#"Source value="1""#, r#"Source value="GL_ONE""#),
        WHIRL.replace("<duration", r#"<fadeInTime value="0"/><duration"#),
    ] {
        assert_ne!(text, WHIRL);
        assert_same(&text, WHIRL);
    }
}

#[test]
fn what_is_not_honoured_is_named() {
    let extra = |element: &str| WHIRL.replace("<duration", &format!("{element}<duration"));
    for (text, words) in [
        (plist("positionType=1"), "`positionType` is not supported"),
        (format!("{FOUNTAIN}junk </dict></plist>"), "comes after the end of the effect"),
        (format!("{WHIRL}Config>"), "comes after the end of the effect"),
        (format!("{RISING}1}}"), "comes after the end of the effect"),
        (plist("blendFuncSource=1 blendFuncDestination=770"), "light that adds up is used"),
        (plist("blendFuncSource=771 blendFuncDestination=1"), "light that adds up is used"),
        (RISING.replace("-600", "null"), "`gravityy` has no value, and counts as 0"),
        (plist("speed=12,5"), "`speed` is `12,5`, which is not a number; it counts as 12"),
        (plist("angle=nan"), "`angle` is `nan`, which is not a number; it counts as 0"),
        (plist("gravityy=32767"), "`gravityy` is out of range, and is held to 30000"),
        (plist("startColorRed=1.5 startColorVarianceRed=1"), "`startColorRed` is outside 0 to 1"),
        (plist("yCoordFlipped=0"), "`yCoordFlipped` is 0"),
        (plist("maxParticles=0"), "nothing is emitted"),
        (
            plist("blendFuncSource=772 blendFuncDestination=774"),
            "`772` with `blendFuncDestination` `774`",
        ),
        (plist("blendFuncSource=0 blendFuncDestination=0"), "`0` with `blendFuncDestination` `0`"),
        (without(FOUNTAIN, "duration"), "`duration` is missing"),
        (extra(r#"<animation><loops value="2"/></animation>"#), "`animation` is not supported"),
        (extra(r#"<tinted value="0"/>"#), "`tinted` is not supported"),
    ] {
        let file = parse(&text);
        assert!(
            matches!(warnings(&file)[..], [only] if only.contains(words)),
            "{:?}",
            warnings(&file)
        );
    }
    let many: String = (0..1_000).map(|number| format!("<k{number}/>")).collect();
    assert_eq!(warnings(&parse(&extra(&many)))[20..], ["980 more keys are ignored"]);
}

#[test]
fn any_number_in_any_key_loads() {
    let varied = "angle speed particleLifespan startParticleSize finishParticleSize rotationStart \
                  rotationEnd maxRadius minRadius rotatePerSecond";
    let others = "gravityx gravityy duration radialAcceleration radialAccelVariance yCoordFlipped \
                  tangentialAcceleration tangentialAccelVariance sourcePositionVariancex";
    let keys = varied.split_whitespace().flat_map(|key| [key.into(), format!("{key}Variance")]);
    let keys: Vec<String> = keys.chain(others.split_whitespace().map(Into::into)).collect();
    for number in [-1e30, -32767.0, -1e-9, 1e-9, 0.1234567, 539.9, 3599.9999999, 32767.0, 1e30] {
        let mut settings: Vec<_> = keys.iter().map(|key| format!("{key}={number}")).collect();
        settings.push(settings.join(" "));
        for (setting, mode) in settings.iter().flat_map(|setting| [(setting, 0), (setting, 1)]) {
            let text = plist(&format!("{setting} emitterType={mode}"));
            let file = EffectFile::parse("a", text.as_bytes());
            crate::run(&file.unwrap_or_else(|error| panic!("{setting}: {error}")), 3);
        }
    }
}

#[test]
fn what_is_no_effect_says_so() {
    let sheet = "<plist><dict><key>frames</key><dict><key>a.png</key><dict/></dict></dict></plist>";
    let attributes: String = (0..200).map(|number| format!(" a{number}='>'")).collect();
    for (text, words) in [
        (sheet.into(), "a: is a sprite sheet, not a particle effect"),
        ("<plist><array/></plist>".into(), "a: is not a particle effect"),
        ("\n<svg/>".into(), "a:2:1: this XML is not a particle effect: it starts with `svg`"),
        ("\n<plist>\n<dict></plist>\n".into(), "a:3:7: this is not valid XML"),
        ("bplist00".into(), "a: is a binary property list that is cut off or damaged"),
        ("{\"frames\": []}".into(), "a: is a sprite sheet, not a particle effect"),
        ("{\n\"speed\": 1,\n}".into(), "a:3:1: this is not valid JSON: trailing comma"),
        (RISING[..90].into(), "the JSON is cut off here"),
        (plist("emitterType=2"), "`emitterType` must be 0 for gravity or 1 for radius, not 2"),
        (FOUNTAIN.replace("<real>80</real>", ""), "a `<key>` and then one value"),
        ("<a b='/>'>".repeat(100_000), "limit of 128 for XML"),
        (format!("<a{attributes}/>"), "more attributes than the limit"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><a/>".into(), "entities"),
    ] {
        assert!(error(&text).contains(words), "{}", error(&text));
    }
    for whole in [FOUNTAIN, WHIRL] {
        for cut in (1..whole.trim_end().len()).map(|len| &whole[..len]) {
            assert!(error(cut).contains("the XML is cut off here"), "{cut}\n{}", error(cut));
        }
    }
}

#[test]
fn no_attribute_of_a_pex_is_ignored_in_silence() {
    let ignored = |what| format!("the attribute {what} is not supported, and is ignored");
    let empty = || "`angle` has no value, and counts as 0".to_owned();
    for (right, wrong, expected) in [
        ("<angle value=", "<angle valu=", vec![empty(), ignored("`valu` of `angle`")]),
        ("<angle value=\"20\"", "<angle", vec![empty()]),
        (" y=\"40\"", " yy=\"40\"", vec![ignored("`yy` of `gravity`")]),
        ("green=\"0.3\"", "gren=\"0.3\"", vec![ignored("`gren` of `startColor`")]),
        ("<texture name=", "<texture nam=", vec![ignored("`nam` of `texture`")]),
    ] {
        let file = parse(&WHIRL.replace(right, wrong));
        let mut found = warnings(&file);
        found.sort_unstable();
        assert_eq!(found, expected, "{wrong}");
    }
}

#[test]
fn a_flipped_text_plays_as_the_flipped_effect_does() {
    let mut fit = pyrotick_formats::Fit::default();
    fit.flip_y = true;
    let falling = WHIRL.replace("<emitterType value=\"1\"", "<emitterType value=\"0\"");
    for text in [
        format!("\n  {WHIRL}"),
        falling.replace("<angle value=\"20\"/>", "<angle> 20 <!-- degrees --></angle>"),
        falling.replace("<speed ", "<yCoordFlipped value=\"1\"/><speed "),
        plist("angle=30 gravityx=9 gravityy=-70 tangentialAcceleration=40"),
        RISING.into(),
        plist("angle=30 speed=-50 yCoordFlipped=-1"),
        plist("emitterType=1 angle=30 maxRadius=80 rotatePerSecond=100"),
    ] {
        let places = |file: &EffectFile| -> Vec<_> {
            seen(&run(file, 40)).iter().map(|particle| particle.position).collect()
        };
        let written = parse(&pyrotick_formats::frontend::flip_text("a", &text).unwrap());
        assert_eq!(places(&written), places(&parse(&text).fitted(&fit).unwrap()), "{text}");
        assert_ne!(places(&written), places(&parse(&text)), "{text}");
    }
}

#[test]
fn a_binary_plist_is_the_effect_that_its_xml_is() {
    let file = EffectFile::parse("a", BINARY).unwrap();
    assert_eq!((file.as_effect(), warnings(&file)), (parse(FOUNTAIN).as_effect(), vec![]));
    for len in 8..BINARY.len() {
        let error = EffectFile::parse("a", &BINARY[..len]).unwrap_err();
        assert!(error.message().contains("cut off or damaged"), "{len}: {error}");
    }

    let mut value = plist::Value::from_reader_xml(plist("unheardOf=1").as_bytes()).unwrap();
    value.as_dictionary_mut().unwrap().insert("preview".into(), plist::Value::Data(vec![0; 9]));
    let mut bytes = Vec::new();
    value.to_writer_binary(&mut bytes).unwrap();
    let file = EffectFile::parse("a", &bytes).unwrap();
    let said = Vec::from_iter(file.warnings().iter().map(ToString::to_string));
    assert_eq!(
        said,
        ["unheardOf", "preview"].map(|key| format!("a: `{key}` is not supported, and is ignored"))
    );
}

#[test]
fn a_binary_plist_cannot_stand_for_more_than_a_file_may_hold() {
    // Each array has the next one `width` times.
    for (count, width, words) in [(40_u8, 2, "limit of 16 MiB"), (200, 1, "limit of 128")] {
        let (mut bytes, mut offsets) = (b"bplist00".to_vec(), Vec::new());
        for next in 1..=count {
            offsets.extend((bytes.len() as u16).to_be_bytes());
            let len = if next == count { 0 } else { width };
            bytes.extend([0xa0 + len].into_iter().chain(vec![next; len.into()]));
        }
        let trailer = [0x0201, count.into(), 0, bytes.len() as u64].map(u64::to_be_bytes);
        let file = [&bytes, &offsets, trailer.as_flattened()].concat();
        let error = EffectFile::parse("a", &file).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn json_has_y_down_whatever_its_flag_says() {
    for text in [RISING.into(), RISING.replace("\"yCoordFlipped\": -1", "\"yCoordFlipped\": 1")] {
        let file = parse(&text);
        assert_eq!(warnings(&file), [""; 0]);
        // The first particle has had 30 steps of 10 px/s more each.
        let [x, y] = seen(&run(&file, 30))[0].position;
        assert!(x.abs() < 0.01 && (y + 10.0 * 465.0 / 60.0).abs() < 0.1, "{x} {y}");
    }
}

#[test]
fn keys_of_other_players_are_followed() {
    let count = |text: &str, ticks| run(&parse(text), ticks).len();
    let slow = plist("emissionRate=2 particleLifespan=9 particleLifespanVariance=0");
    assert_eq!((count(&slow, 185), warnings(&parse(&slow))), (6, vec![]));
    assert_same(&without(WHIRL, "<duration"), WHIRL);

    for (flag, is_carried) in [("false", true), ("true", false)] {
        let file = parse(
            &FOUNTAIN.replace("</dict>", &format!("<key>absolutePosition</key><{flag}/></dict>")),
        );
        let mut particles = pyrotick::Particles::new(file.clone(), file.block()).unwrap();
        let emitter = particles.fire((0, 0)).unwrap();
        (0..10).for_each(|_| _ = particles.step());
        particles.move_to(emitter, (1_000, 0));
        particles.step();
        assert_eq!(seen(&particles)[0].position[0] > 900.0, is_carried);
    }
}

#[test]
fn an_effect_that_can_never_show_anything_says_why() {
    let all = |channels: &[&str], value| {
        let ends = ["startColor", "finishColor", "startColorVariance", "finishColorVariance"];
        String::from_iter(
            ends.iter()
                .flat_map(|end| channels.iter().map(move |it| format!("{end}{it}={value} "))),
        )
    };
    let (clear, black) = (all(&["Alpha"], 0), all(&["Red", "Green", "Blue"], 0));
    let small = "startParticleSize=0 startParticleSizeVariance=0 finishParticleSize=-1";
    for (settings, [source, target], is_blank) in [
        (&*clear, [1, 771], true),
        (&clear, [770, 1], true),
        (&clear, [1, 1], false),
        (&black, [770, 1], true),
        (&black, [770, 771], false),
        (small, [770, 771], true),
    ] {
        let file = parse(&plist(&format!(
            "{settings} angle=-45 blendFuncSource={source} blendFuncDestination={target}"
        )));
        let mut pixels = [0x80_8080; 50 * 50];
        pyrotick::Canvas::xrgb(&mut pixels, 50).draw(&run(&file, 30));
        assert_eq!(
            pixels.iter().all(|pixel| pixel & 0xff_ffff == 0x80_8080),
            is_blank,
            "{settings}"
        );
        let is_told = warnings(&file).iter().any(|it| it.ends_with("so no particle is ever seen"));
        assert_eq!(is_told, is_blank, "{settings} {source} {target}");
    }
}
