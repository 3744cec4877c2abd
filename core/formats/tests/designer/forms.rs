//! The odd but ordinary ways in which files are written, and what is no effect.

use pyrotick::AsEffect;
use pyrotick_formats::EffectFile;

use crate::{FOUNTAIN, WHIRL, error, parse, plist, run, seen, warnings, without};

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
        FOUNTAIN.replace("</dict>", "<key>absolutePosition</key><false/></dict>"),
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
        (plist("emissionRate=30"), "`emissionRate` is not supported"),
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
        (without(WHIRL, "<duration"), "`duration` is missing"),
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
        ("bplist00".into(), "plutil -convert xml1"),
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
