//! Every row against the engine, which has the last word on ranges and defaults.

use pyrotick::particles::defaults;
use pyrotick::{AsEffect, Particles, Pose, Sprite, Sprites};

use super::form::{Bounds, Form};
use super::{EFFECT, Fallback, Key, effect_key, layer_key, layer_keys};
use crate::{Attachment, EffectFile, Error, Fit};

/// The lines that a key, or a field, cannot do without. The first row that its path starts with counts.
const COMPANIONS: &[(&str, &str)] = &[
    ("every", "burst = 5"),
    ("arc", "area = { disc = 5 }"),
    ("texel_", "area_image = 'dots'"),
    ("at_bounds", "bounds = [0, 0, 800, 600]"),
    ("pause", "cycle = 1"),
    ("on", "parent = 'first'\nburst = 5"),
    ("size_variance", "size = 0"),
    ("size_end_variance", "size_end = 0"),
    ("frames", "texture = 'missing'"),
    ("pivot", "texture = 'dots'"),
    ("filter", "texture = 'dots'"),
    ("texture_", "texture = 'dots'"),
    ("flipbook", "texture = 'dots'"),
];

/// A key, or a field of one, and how to write it.
struct Site {
    path: String,
    key: &'static Key,
    owner: Option<&'static Key>,
    is_of_effect: bool,
}

fn sites() -> Vec<Site> {
    let keys =
        EFFECT.keys.iter().map(|key| (key, true)).chain(layer_keys().map(|key| (key, false)));
    let with_fields = |(key, is_of_effect): (&'static Key, bool)| {
        // The range of the ends of a curve is that of its key, which the fixtures try.
        let fields = if key.form.is_ranged() { &[] } else { key.form.fields() };
        let fields = fields.iter().map(move |field| Site {
            path: format!("{}.{}", key.name, field.name),
            key: field,
            owner: Some(key),
            is_of_effect,
        });
        [Site { path: key.name.into(), key, owner: None, is_of_effect }].into_iter().chain(fields)
    };
    keys.flat_map(with_fields).collect()
}

/// A value of `form` that has `number` in it.
fn value_with(form: &Form, number: f64) -> Option<String> {
    Some(match *form {
        Form::Number(_) | Form::Count(_) | Form::Range(_) => number.to_string(),
        Form::Numbers(names, _) => format!("{:?}", vec![number; names.len()]),
        Form::Counts(["fewest", _], _) => format!("[0, {number}]"),
        Form::Counts(..) => format!("[{number}, 1]"),
        Form::List(_, item, len) => {
            format!("[{}]", vec![value_with(item, number)?; len.min as usize].join(", "))
        }
        Form::Text => "'#'".into(),
        Form::Curve(item) => format!("[{}]", value_with(item, number)?),
        Form::Either(forms) => forms.iter().find_map(|form| value_with(form, number))?,
        _ => return None,
    })
}

impl Site {
    /// An effect whose second layer, or itself, has this `value` here, or leaves it out.
    fn read(&self, value: Option<&str>) -> Result<EffectFile, Error> {
        let own = value.map(|value| format!("{} = {value}", self.key.name));
        let line = match self.owner {
            None => own.unwrap_or_default(),
            Some(owner) => {
                let others = owner.form.fields().iter().filter(|field| field.name != self.key.name);
                let required = others.filter(|field| matches!(field.fallback, Fallback::Required));
                let mut fields = Vec::from_iter(required.map(|field| {
                    format!("{} = {}", field.name, value_with(&field.form, 30.0).unwrap())
                }));
                fields.extend(own);
                fields.extend(match &*self.path {
                    "seek.release" => Some("end = 0".into()),
                    "colliders.line" | "colliders.box" | "colliders.floor" => None,
                    "colliders.circle" => Some("at = [0, 0]".into()),
                    "colliders.at" => Some("circle = 0".into()),
                    _ => (owner.name == "colliders").then(|| "line = [0, 305, 800, 310]".into()),
                });
                format!("{} = {{ {} }}", owner.name, fields.join(", "))
            }
        };
        let companion = COMPANIONS.iter().find(|(start, _)| self.path.starts_with(start));
        let cycle = if self.path.ends_with("_over_time") { "cycle = 1" } else { "" };
        let companion = companion.map_or(cycle, |(_, lines)| lines);
        // A grid has to suit its cells.
        let side = value.and_then(|value| value.parse::<f64>().ok()).unwrap_or(1.0).abs() * 3.0;
        let grid = format!("bounds = [0, 0, {side}, {side}]");
        let companion = if self.path == "grains" { &grid } else { companion };
        let (top, layer) = if self.is_of_effect { (&*line, "") } else { ("", &*line) };
        // The largest numbers would otherwise need more room than there can be.
        let room = if self.is_of_effect && self.path == "capacity" { "" } else { "capacity = 400" };
        let text = format!(
            "{top}\n{room}\n[[layer]]\nname = 'first'\nlife = 0.2\n[[layer]]\n{companion}\n{layer}"
        );
        let dots =
            Attachment::Rgba { size: [2, 2], bytes: (0..16).map(|byte| 16 * byte).collect() };
        EffectFile::parse_with("test", text.as_bytes(), &mut |name| {
            Ok((name == "dots").then(|| dots.clone()))
        })
    }
}

#[test]
fn every_range_is_just_the_one_that_the_engine_takes() {
    let mut tried = 0;
    // The version has messages of its own, and the range of a pivot depends on its picture.
    for site in sites().iter().filter(|site| !["version", "pivot"].contains(&&*site.path)) {
        let Some(Bounds { min, max, .. }) = site.key.form.bounds() else { continue };
        let read = |number| site.read(value_with(&site.key.form, number).as_deref());
        for number in [min, max] {
            assert_eq!(read(number).err(), None, "{} = {number}", site.path);
        }
        let is_whole = matches!(site.key.form, Form::Count(_) | Form::Counts(..));
        let step = |limit: f64| if is_whole { 1.0 } else { (limit.abs() / 50.0).max(0.001) };
        for number in [min - step(min), max + step(max)] {
            let error =
                read(number).err().unwrap_or_else(|| panic!("{} takes {number}", site.path));
            let name = site.owner.unwrap_or(site.key).name;
            let message = error.message();
            assert!(
                message.starts_with(&format!("`{name}` ")) && message.contains("must"),
                "{error}"
            );
        }
        tried += 1;
    }
    assert!(tried > 70, "{tried}");
}

/// All that an effect shows after half a second, and what it tells a viewer.
fn shown(file: &EffectFile) -> impl PartialEq + std::fmt::Debug + use<> {
    let effect = file.as_effect();
    let mut particles = Particles::new(effect, file.block()).unwrap();
    particles.fire(effect.origin_point());
    (0..30).for_each(|_| _ = particles.step());
    let mut sprites = Vec::<(String, Sprite, Pose)>::new();
    particles.batches(&mut [Sprite::EMPTY; 64], |batch| {
        let look = format!("{:?}", (batch.look, batch.look.shape.as_texture()));
        sprites.extend(batch.posed_sprites().map(|(sprite, pose)| (look.clone(), sprite, pose)));
    });
    assert!(sprites.len() > 10);
    (sprites, effect.frame_size(), effect.background_color(), effect.is_adjustable())
}

#[test]
fn every_default_is_what_leaving_the_key_out_gives() {
    let mut tried = 0;
    for site in sites() {
        let default = match (site.key.fallback, site.key.form) {
            (Fallback::Nothing, Form::Flag) => "false".into(),
            (Fallback::Number(number), _) => number.to_string(),
            (Fallback::Pair(pair), _) => format!("{pair:?}"),
            (Fallback::Word(word), _) => format!("'{word}'"),
            _ => continue,
        };
        let [written, left_out] =
            [Some(&*default), None].map(|value| shown(&site.read(value).unwrap()));
        assert!(written == left_out, "{} = {default}", site.path);
        tried += 1;
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn a_default_that_is_told_in_words_has_the_engines_number() {
    for (key, number) in [
        (effect_key("emitters"), defaults::EMITTERS.into()),
        (layer_key("stretch"), defaults::STREAK_STRETCH),
    ] {
        let Fallback::Described(words) = key.unwrap().fallback else { panic!("{number}") };
        assert!(words.split([' ', ',']).any(|word| word.parse() == Ok(number)), "{words}");
    }
}

#[test]
fn just_the_numbers_in_pixels_are_scaled() {
    for site in sites().iter().filter(|site| !site.is_of_effect) {
        let Some(bounds) = site.key.form.bounds() else { continue };
        let number = 4_f64.clamp(bounds.min, bounds.max);
        let file = site.read(value_with(&site.key.form, number).as_deref()).unwrap();
        // With the origin at 0, places scale as lengths do.
        let at_zero = file.fitted(&Fit { origin: Some([0.0; 2]), ..Fit::default() }).unwrap();
        let [same, doubled] = [1.0, 2.0].map(|scale| {
            let text =
                at_zero.fitted(&Fit { scale: Some(scale), ..Fit::default() }).unwrap().to_toml();
            let table: toml::Table = text.parse().unwrap();
            site.path.split('.').fold(table["layer"][1].clone(), |value, name| value[name].clone())
        });
        assert_eq!(
            same != doubled,
            bounds.unit.contains("px"),
            "{}: {same} and {doubled}",
            site.path
        );
    }
}

#[test]
fn rows_name_only_keys_that_there_are_and_exclude_each_other_both_ways() {
    for key in layer_keys() {
        for name in [key.excludes, key.overrules.0, key.needs_one_of].concat() {
            assert!(layer_key(name).is_some(), "`{}` names `{name}`", key.name);
        }
        for other in key.excludes.iter().filter_map(|name| layer_key(name)) {
            assert!(other.excludes.contains(&key.name), "`{}` and `{}`", key.name, other.name);
        }
        assert_eq!(
            layer_keys().filter(|other| other.name == key.name).count(),
            1,
            "`{}`",
            key.name
        );
    }
}

#[cfg(feature = "schema")]
#[test]
fn every_row_has_a_sentence_of_help() {
    for Site { path, key, .. } in sites() {
        assert!(
            key.help.ends_with('.') && !key.help.contains(['|', '\n']) && !key.help.contains("*/"),
            "{path}"
        );
    }
}
