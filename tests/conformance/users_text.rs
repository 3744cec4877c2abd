//! Text from a user's file stays text in all that we write.

use proptest::prelude::*;
use pyrotick::AsEffect;
use pyrotick_formats::{EffectFile, Fit, PatternFile, RulesFile};
use pyrotick_player::{Detail, Input, Options, Source, write_trace};

/// Mostly what ends a string, a comment, a line or a table in one of our outputs.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\"",
        "'",
        "'''",
        "\"\"\"",
        "\\",
        "\n",
        "\r",
        "\u{2028}",
        "\u{202e}",
        "\u{1b}",
        "*/",
        "/*",
        "//",
        "/",
        "!",
        "#",
        "]",
        "}",
        ";",
        "```",
        "火",
        "fn evil() {}",
        "[[layer]]",
        "rate = 9",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..8).prop_map(|all| all.concat())
}

fn effect_with(text: &str) -> EffectFile {
    let quoted: String = text.chars().map(|letter| format!("\\U{:08x}", letter as u32)).collect();
    let toml = format!(
        "description = \"{quoted}\"\n[[layer]]\nname = \"{quoted}\"\n[[layer]]\nparent = \"{quoted}\"\nburst = 1"
    );
    EffectFile::parse(text, toml.as_bytes()).unwrap()
}

/// The tokens of Rust source as the compiler's own lexer sees them, and the values of its strings.
fn lex(source: &str) -> (Vec<String>, Vec<String>) {
    fn walk(stream: proc_macro2::TokenStream, found: &mut (Vec<String>, Vec<String>)) {
        for token in stream {
            match token {
                proc_macro2::TokenTree::Group(group) => walk(group.stream(), found),
                token => match syn::parse2::<syn::LitStr>(token.clone().into()) {
                    Ok(text) => found.1.push(text.value()),
                    Err(_) => found.0.push(token.to_string()),
                },
            }
        }
    }
    // rustc refuses these even in a comment or a string.
    assert!(!source.contains(['\r', '\u{202e}']));
    let mut found = Default::default();
    walk(source.parse().unwrap(), &mut found);
    found
}

proptest! {
    #[test]
    fn in_the_rust_of_an_effect(text in awkward_text()) {
        let (code, strings) = lex(&effect_with(&text).to_rust("a"));
        let (plain_code, plain_strings) = lex(&effect_with("plain").to_rust("a"));
        prop_assert_eq!(code, plain_code);
        let expected = plain_strings.into_iter().map(|it| if it == "plain" { text.clone() } else { it });
        prop_assert_eq!(strings, expected.collect::<Vec<_>>());
    }

    #[test]
    fn in_the_rust_of_a_pattern(text in awkward_text()) {
        let rust = |label: &str| {
            let label: String = label.replace('\u{1b}', "?").chars().map(|it| format!("&#{};", it as u32)).collect();
            let xml = format!("<bulletml><action label='top'><fire><bullet label='{label}'/></fire></action></bulletml>");
            lex(&PatternFile::parse(&text, xml.as_bytes()).unwrap().to_rust("a"))
        };
        prop_assert_eq!(rust(&text), rust("plain"));
    }

    #[test]
    fn in_the_rust_of_rules(text in awkward_text()) {
        let rust = |text: &str| {
            let it: String = text.chars().map(|letter| format!("\\U{:08x}", letter as u32)).collect();
            let toml = r#"description = "@"
                teams = ["@"]
                bullet."@" = { team = "@", phases = { after = 1, becomes = "@" }, hit_effect = "x@" }
                actor."@" = { team = "@", guns = { bullet = "@" } }
                pattern."@" = { bullet = "@" }
                effect."x@" = { description = "@", burst = 1 }"#;
            let (mut code, strings) = lex(&RulesFile::parse(text, toml.replace('@', &it).as_bytes()).unwrap().to_rust("a"));
            // The letters and digits of an effect's name are in that of its constant.
            code.retain(|token| !(token.starts_with('X') && token.ends_with("_EFFECT")));
            (code, strings)
        };
        let ((code, strings), (plain_code, plain_strings)) = (rust(&text), rust("plain"));
        prop_assert_eq!(code, plain_code);
        let expected = plain_strings.into_iter().map(|it| if it == "plain" { text.clone() } else { it });
        prop_assert_eq!(strings, expected.collect::<Vec<_>>());
    }

    #[test]
    fn in_toml(text in awkward_text()) {
        let (file, mut fit) = (effect_with(&text), Fit::default());
        fit.scale = Some(1.0);
        let again = EffectFile::parse("again", file.fitted(&fit).unwrap().to_toml().as_bytes()).unwrap();
        prop_assert_eq!((again.description(), again.as_effect()), (&*text, file.as_effect()));
    }

    #[test]
    fn a_trace_has_none_of_it(text in awkward_text()) {
        let line = |text: &str| {
            let (mut scene, mut line) = (Source::Effect(effect_with(text)).start(&Options::default()).unwrap(), Vec::new());
            scene.step(&Input::default());
            write_trace(&mut line, &*scene, Detail::Lists).unwrap();
            serde_json::from_slice::<serde_json::Value>(&line).unwrap()
        };
        prop_assert_eq!(line(&text), line("plain"));
    }
}
