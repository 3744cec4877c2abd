//! What the `serde` feature writes, which users keep.

use proptest::prelude::*;
use pyrotick::combat::{ActorId, BulletId};
use pyrotick::{Angle, Color, Emitter, EmitterInSet, Fx, Random, Rect, Vec2};

type All = (Fx, Angle, Color, Rect, Random, EmitterInSet, ActorId, BulletId);

#[test]
fn text_has_plain_numbers_and_hex_colours() {
    let value = (Vec2::new(1.5, -2.0), Angle::UP, Color::rgba(255, 128, 0, 64), Random::new(7));
    let text = r##"[{"x":1.5,"y":-2.0},270.0,"#ff800040",{"counter":7}]"##;
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    let typed = r##"[{"x":1.5,"y":-2},-90,"#FF800040",{"counter":7}]"##;
    assert_eq!(serde_json::from_str::<(Vec2, Angle, Color, Random)>(typed).unwrap(), value);
    let error = serde_json::from_str::<Color>(r#""red""#).unwrap_err().to_string();
    assert!(error.contains("\"red\", expected a colour such as"), "{error}");
}

#[test]
fn binary_has_the_bits() {
    let value = (Fx::from_bits(3), Angle::from_bits(5), Color::rgba(1, 2, 3, 4), ActorId::NOBODY);
    let bits = (3_i32, 5_u32, [1_u8, 2, 3, 4], 0_u32);
    assert_eq!(
        postcard::to_slice(&value, &mut [0; 32]).unwrap(),
        postcard::to_slice(&bits, &mut [0; 32]).unwrap()
    );
}

proptest! {
    #[test]
    fn both_are_exact(number: i32, word: u32, long: u64, [r, g, b, a]: [u8; 4]) {
        let (fx, color) = (Fx::from_bits(number), Color::rgba(r, g, b, a));
        let (rect, random) = (Rect::between((fx, 0), (7, -fx)), Random::new(long));
        let emitter = EmitterInSet { effect: r.into(), emitter: Emitter::from_bits(long) };
        let ids = (emitter, ActorId::from_bits(word), BulletId::from_bits(word));
        let all: All = (fx, Angle::from_bits(word), color, rect, random, ids.0, ids.1, ids.2);
        let text = serde_json::to_string(&all).unwrap();
        prop_assert_eq!(serde_json::from_str::<All>(&text).unwrap(), all);
        let bytes = &mut [0; 128];
        let bytes = postcard::to_slice(&all, bytes).unwrap();
        prop_assert_eq!(postcard::from_bytes::<All>(bytes).unwrap(), all);
    }
}
