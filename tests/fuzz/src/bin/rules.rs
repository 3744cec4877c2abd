//! Any bytes as a rules file, which is then played as a sandbox if it is small.

#![no_main]

use pyrotick::AsEffect;
use pyrotick::combat::AsRules;
use pyrotick_formats::{Attachment, RulesFile};
use pyrotick_player::{Input, Options, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let find = &mut |name: &str| {
        let xml = include_bytes!("../../../fixtures/rules/parts/ring.xml");
        Ok(Some(Attachment::File(if name.ends_with("xml") {
            xml.into()
        } else {
            b"burst = 1".into()
        })))
    };
    let Ok(file) = RulesFile::parse_with("file", bytes, find) else { return };
    file.to_rust("file");
    let effects: usize = file.effects().iter().map(|effect| effect.as_effect().words()).sum();
    if file.as_rules().words() + file.room().words() + effects < 1 << 18
        && let Ok(mut scene) = Source::Rules(file).start(&Options::default())
    {
        (0..20).for_each(|_| scene.step(&Input::default()));
        scene.restore(&scene.save());
    }
});
