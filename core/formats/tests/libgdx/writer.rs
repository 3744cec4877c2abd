//! Writes a `.p` from the few settings that a test is about.

use std::collections::HashMap;
use std::fmt::Write;

/// One white particle of 10 px, which stays where it is for ten seconds.
const DEFAULTS: &str = "Duration low=1000; Count min=0 max=1000; Life high=10000; X Scale high=10; \
    Transparency high=1; Tint colors=1,1,1 times=0; Spawn Shape shape=point; Image Paths paths=dot.png";

const SECTIONS: &str = "Delay,Duration,Count,Emission,Life,Life Offset,X Offset,Y Offset,Spawn Shape,\
    Spawn Width,Spawn Height,X Scale,Y Scale,Velocity,Angle,Rotation,Wind,Gravity,Tint,Transparency,Options,Image Paths";
const OPTIONAL: &str =
    "Delay,Life Offset,X Offset,Y Offset,Y Scale,Velocity,Angle,Rotation,Wind,Gravity";

/// An emitter with settings such as `Life low=1 high=2..3 curve=0,1 times=0,1 independent; Options aligned`.
/// `Options old` gives it the old layout.
pub(crate) fn emitter(settings: &str) -> String {
    let mut sections: HashMap<String, HashMap<&str, &str>> = HashMap::new();
    for section in DEFAULTS.split(';').chain(settings.split(';')) {
        let (name, fields): (Vec<_>, Vec<_>) =
            section.split_whitespace().partition(|word| word.starts_with(char::is_uppercase));
        let fields =
            fields.into_iter().map(|field| field.split_once('=').unwrap_or((field, "true")));
        sections.entry(name.join(" ")).or_default().extend(fields);
    }
    assert!(
        sections.keys().all(|name| name.is_empty() || SECTIONS.split(',').any(|it| it == name)),
        "{settings}"
    );
    let is_old = sections.get("Options").is_some_and(|options| options.contains_key("old"));
    let mut text = "Untitled\n".to_owned();
    for name in SECTIONS.split(',').filter(|&name| !(is_old && name == "Y Scale")) {
        let get =
            |field, default| *sections.get(name).and_then(|it| it.get(field)).unwrap_or(&default);
        let heading = match name {
            "X Scale" if is_old => "Scale",
            "Image Paths" if is_old => "Image Path",
            _ => name,
        };
        writeln!(text, "- {heading} -").unwrap();
        let mut line = |key: &str, value: &str| writeln!(text, "{key}: {value}").unwrap();
        let is_optional = OPTIONAL.split(',').any(|it| it == name);
        if is_optional {
            line("active", &sections.contains_key(name).to_string());
        }
        let list = |line: &mut dyn FnMut(&str, &str), key: &str, items: &str| {
            line(&format!("{key}Count"), &items.split(',').count().to_string());
            (0..)
                .zip(items.split(','))
                .for_each(|(index, item)| line(&format!("{key}{index}"), item));
        };
        match name {
            _ if is_optional && !sections.contains_key(name) => {}
            "Count" => ["min", "max"].into_iter().for_each(|key| line(key, get(key, ""))),
            "Spawn Shape" => {
                line("shape", get("shape", ""));
                if get("shape", "") == "ellipse" {
                    line("edges", get("edges", "false"));
                    line("side", get("side", "both"));
                }
            }
            "Tint" => {
                list(&mut line, "colors", get("colors", ""));
                list(&mut line, "timeline", get("times", ""));
            }
            "Options" => {
                ["attached", "continuous", "aligned", "additive", "behind"]
                    .into_iter()
                    .for_each(|key| line(key, get(key, "false")));
                if !is_old {
                    line("premultipliedAlpha", get("premultiplied", "false"));
                    line("spriteMode", get("mode", "single"));
                }
            }
            "Image Paths" => text += &format!("{}\n\n", get("paths", "").replace(',', "\n")),
            _ => {
                let is_ranged = matches!(name, "Delay" | "Duration");
                for key in ["low", "high"].into_iter().take(if is_ranged { 1 } else { 2 }) {
                    let range = get(key, "0");
                    let (least, most) = range.split_once("..").unwrap_or((range, range));
                    line(&format!("{key}Min"), least);
                    line(&format!("{key}Max"), most);
                }
                if !is_ranged {
                    line("relative", get("relative", "false"));
                    list(&mut line, "scaling", get("curve", "1"));
                    list(
                        &mut line,
                        "timeline",
                        get("times", if get("curve", "").contains(',') { "0,1" } else { "0" }),
                    );
                }
            }
        }
        if name.starts_with("Life") && !is_old {
            writeln!(text, "independent: {}", get("independent", "false")).unwrap();
        }
    }
    text
}
