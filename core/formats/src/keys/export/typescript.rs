//! The TypeScript types of an effect and of rules as objects.

use super::hover;
use crate::keys::curves::RANGED;
use crate::keys::form::Form;
use crate::keys::rules::GROUPS;
use crate::keys::{EFFECT, Fallback, Key, effect_key, layer_keys};

/// The types are loose wherever TypeScript would widen a valid effect that is kept in a variable: a pair
/// to an array, and a word to a string.
const PRELUDE: &str = r#"// Generated from the table of keys. To write it anew: UPDATE=1 cargo test --test conformance keys
// biome-ignore-all format: it is generated

type Numeric = number | bigint;
type Word<Known> = Known | (string & Record<never, never>);
type OneOrMore<Item> = Item | readonly Item[];
type Named<Item> = { readonly [name: string]: Item };
type Curve<Value> = ReadonlyArray<Value | ReadonlyArray<Numeric | Value>>;

declare const anyKeys: unique symbol;
/** An object whose type has no keys of its own, such as a `Record`. It is checked when it is read. */
export type Unchecked = { readonly [anyKeys]?: never };
"#;

/// The source of `EffectObject`, `RulesObject` and the types of their parts, and of what JavaScript has to know to
/// change an effect.
pub fn typescript_types() -> String {
    let rules = GROUPS.map(|group| {
        format!("\nexport type {} = {};\n", type_name(group.name), object(group.keys.iter(), ""))
    });
    let quoted = |names: &[&str]| format!("[\"{}\"]", names.join("\", \""));
    let rivals = layer_keys().filter(|key| !key.excludes.is_empty());
    let rivals = rivals.map(|key| format!("  {}: {},\n", key.name, quoted(key.excludes)));
    format!(
        "{}{}\n/** The keys of a whole effect. */\nexport const EFFECT_KEYS: string[] = {};\n\n\
         /** The keys of a layer that cannot stand beside each key. */\n\
         export const EXCLUDED: Record<string, string[]> = {{\n{}}};\n",
        effect_types(),
        rules.concat(),
        quoted(&Vec::from_iter(EFFECT.keys.iter().map(|key| key.name))),
        String::from_iter(rivals),
    )
}

fn type_name(group: &str) -> String {
    format!("{}{}Object", group[..1].to_uppercase(), &group[1..])
}

fn effect_types() -> String {
    // A file of one layer may have that layer's keys at the top.
    let shared = layer_keys()
        .filter(|key| effect_key(key.name).is_some())
        .map(|key| format!("\"{}\"", key.name));
    format!(
        "{PRELUDE}\ntype RangedCurve = {};\n\n/** One kind of particle. */\nexport type LayerObject = {};\n\n\
         /** The keys of an effect file. An effect of one layer can have that layer's keys itself. */\n\
         export type EffectObject = Omit<LayerObject, {}> & {};\n",
        object(RANGED.iter(), ""),
        object(layer_keys(), ""),
        Vec::from_iter(shared).join(" | "),
        object(EFFECT.keys.iter(), ""),
    )
}

fn object<'a>(keys: impl Iterator<Item = &'a Key>, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let lines = keys.map(|key| {
        let (mark, or_absent) = if matches!(key.fallback, Fallback::Required) {
            ("", "")
        } else {
            ("?", " | undefined")
        };
        let kind = of_form(&key.form, &inner);
        format!(
            "{inner}/** {} */\n{inner}readonly {}{mark}: {kind}{or_absent};\n",
            hover(key),
            key.name
        )
    });
    format!("{{\n{}{indent}}}", lines.collect::<String>())
}

fn of_form(form: &Form, indent: &str) -> String {
    let table = |fields: &[Key]| format!("Unchecked | {}", object(fields.iter(), indent));
    match *form {
        Form::Number(_) | Form::Count(_) | Form::Infinity => "Numeric".into(),
        Form::Range(_) => "Numeric | readonly Numeric[]".into(),
        Form::Numbers(..) | Form::Counts(..) => "readonly Numeric[]".into(),
        Form::Flag => "boolean".into(),
        Form::Text | Form::Color => "string".into(),
        Form::Colors => "readonly string[]".into(),
        Form::Words(words) => format!("Word<\"{}\">", words.join("\" | \"")),
        Form::List(_, item, _) => format!("ReadonlyArray<{}>", of_form(item, indent)),
        Form::Curve(item) => format!("Curve<{}>", of_form(item, indent)),
        Form::Ranged => "Unchecked | RangedCurve".into(),
        Form::Table(fields) | Form::OneOf(fields) => table(fields),
        Form::Tables(fields) => format!("OneOrMore<{}>", table(fields)),
        Form::Either(forms) => {
            let mut kinds = Vec::from_iter(forms.iter().map(|form| of_form(form, indent)));
            kinds.dedup();
            kinds.join(" | ")
        }
        Form::Layers => "OneOrMore<Unchecked | LayerObject>".into(),
        Form::Part(group) => format!("Unchecked | {}", type_name(group.name)),
        Form::Parts(group, _) => format!("OneOrMore<Unchecked | {}>", type_name(group.name)),
        Form::Named(group) => format!("Named<{}>", type_name(group.name)),
        Form::Effects => "Named<EffectObject>".into(),
    }
}
