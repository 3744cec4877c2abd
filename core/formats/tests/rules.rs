//! What a rules file is told from, and what its author is told.

use pyrotick_formats::{Attachment, Error, RulesFile};

const START: &str = "teams = ['heroes', 'foes']\nbullet.orb.team = 'foes'\n";

fn read(text: &str) -> Result<RulesFile, Error> {
    RulesFile::parse_with("game.toml", text.as_bytes(), &mut |name| {
        let contents = match name {
            "bad.xml" => "<bulletml>\n<fier/></bulletml>",
            "fx/bad.toml" => "\nbrust = 1",
            "fx/bare.toml" => "texture = 'lost.png'",
            _ => return Ok(None),
        };
        Ok(Some(Attachment::File(contents.into())))
    })
}

#[test]
fn an_error_names_the_place_the_key_and_the_mend() {
    for (line, expected) in [
        ("bullet.orb.sped = 1", "3:12: unknown key `sped`; did you mean `speed`?"),
        ("bullet.orb.hits = 'heros'", "3:19: unknown team `heros`; did you mean `heroes`?"),
        (
            "bullet.orb.damage = -1",
            "3:21: `damage` must be a whole number that is not negative, not -1",
        ),
        (
            "bullet.orb.pierce = 17",
            "3:21: `pierce` is out of range; it must be from 1 to 16 targets",
        ),
        (
            "bullet.orb.weave = { amplitude = 900 }",
            "3:34: `amplitude` is out of range; it must be from -250 to 250 px",
        ),
        (
            "bullet.orb.hit_every = 1",
            "3:24: `hit_every` does nothing without `laser` or `curved_laser`; add that",
        ),
        (
            "bullet.orb.hitbox = { capsule = [1, 1] }",
            "3:21: `hitbox` must have a `radius`, a `capsule` and a `radius`, or a `rectangle`",
        ),
        (
            "bullet.orb.phases = [{ after = 1, stop = true, speed = 1 }]",
            "3:48: `speed` does not go with `stop`; keep one",
        ),
        ("bullet.orb.phases = [{ stop = true }]", "3:22: `phases` lacks `after`; add that"),
        (
            "bullet.orb.splits = { bullet = 'orb', every = 1 }",
            "3:39: `every` does nothing in `splits`, which fires once; remove it",
        ),
        (
            "bullet.orb.coats = { size = 1, flipbook = 3 }",
            "3:43: `flipbook` does nothing without `texture`; add that",
        ),
        (
            "bullet.orb.coats = { size = 1, flash = {} }",
            "3:40: `flash` is out of range; it must be on an actor's coat, as only actors are hit",
        ),
        ("bullet.orb.coats = [3]", "3:21: `coats` must be a table, not 3"),
        (
            "bullet.orb.hit_effect = 'boom'",
            "3:25: unknown effect `boom`; describe it under `[effect.NAME]`, or give a file's path",
        ),
        ("bullet.orb.hit_effect = 'lost.toml'", "3:25: the file `lost.toml` is missing"),
        (
            "actor.a = { team = 'foes', guns = { bullet = 'orbs' } }",
            "3:46: unknown bullet `orbs`; did you mean `orb`?",
        ),
        (
            "actor.a = { team = 'foes', guns = { bullet = 'orb', every = 'x' } }",
            "3:61: `every` must be a number, not the text `x`",
        ),
        ("actor.a = { team = [] }", "3:20: `team` must name a team"),
        (
            "actor.a = { team = 'foes', script = 'a.xml' }",
            "3:37: `script` must be a table of file, bullets, aimed, scale, not the text `a.xml`",
        ),
        (
            "[[actor]]\nteam = 'foes'",
            "3:1: `actor` must be tables with names, each under a line such as `[bullet.bolt]`, not a list of 1",
        ),
        ("[actor]\nteam = 'foes'", "4:8: `actor` must be a table, not the text `foes`"),
        ("player = 'ship'", "3:10: `player` names a kind of actor, but the file has none"),
        (
            "[bullets.x]",
            "3:2: `bullets` is the room for them; describe a kind under `[bullet.NAME]`",
        ),
        (
            "actor.a = { team = 'foes', guns.bullet = 'orb', rams.teams = 3 }",
            "3:62: `teams` must be text in quotes, or a list of teams, not 3",
        ),
        ("version = 2", "3:11: format version 2 needs a newer Pyrotick; this one reads version 1"),
        ("field = [9, 0, 0, 9]", "3:9: `field` runs backwards; put the smaller value first"),
        ("[effect.boom]\nbrust = 1", "4:1: unknown key `brust`; did you mean `burst`?"),
    ] {
        assert_eq!(
            read(&format!("{START}{line}")).unwrap_err().to_string(),
            format!("game.toml:{expected}")
        );
    }
    assert_eq!(
        read("[bullet.orb]").unwrap_err().to_string(),
        "game.toml: the file lacks `teams`; add that"
    );
    assert!(read("teams = ['a', 'a']").unwrap_err().message().contains("has `a` twice"));
}

#[test]
fn a_fault_in_a_named_file_is_put_there() {
    let script = "actor.a = { team = 'foes', script = { file = 'bad.xml', bullets = ['orb'] } }";
    for (line, file) in
        [(script, "bad.xml"), ("bullet.orb.hit_effect = 'fx/bad.toml'", "fx/bad.toml")]
    {
        let error = read(&format!("{START}{line}")).unwrap_err();
        assert_eq!((error.file(), error.place().unwrap().line), (file, 2));
    }
}

#[test]
fn what_cannot_act_or_is_missing_gives_a_warning() {
    let more = "bullet.orb.steer_for = 1\nbullet.orb.hit_effect = 'fx/bare.toml'\npattern.p = { bullet = 'orb', times = 2 }";
    assert_eq!(
        Vec::from_iter(
            read(&format!("{START}{more}")).unwrap().warnings().iter().map(ToString::to_string)
        ),
        [
            "game.toml:3:12: `steer_for` does nothing without `curve` or `home` or `phases`",
            "game.toml:5:31: `times` does nothing without `every`",
            "fx/bare.toml:1:11: the texture `fx/lost.png` is missing, so a soft disc is drawn",
        ]
    );
}

#[test]
fn a_phase_or_a_pose_that_cannot_show_gives_a_warning() {
    for (lines, expected) in [
        (
            "life = 1\nphases = [{ after = 0.5 }, { after = 0.5 }]",
            "this phase never starts, as the bullet's `life` is over by then",
        ),
        (
            "laser = { length = 9, width = 1, burning = 1 }\ncoats = { size = 1, spin = 9 }",
            "`spin` does nothing along a `laser`",
        ),
        (
            "curved_laser = { time = 1, width = 1 }\ncoats = [{ size = 1, stretch = 2 }, { shape = 'star', size = 1, spin = 9 }]",
            "`stretch` does nothing along a `curved_laser`",
        ),
    ] {
        let file = read(&format!("{START}[bullet.b]\nteam = 'foes'\n{lines}")).unwrap();
        assert_eq!(Vec::from_iter(file.warnings().iter().map(Error::message)), [expected]);
    }
}

#[test]
fn rules_are_told_from_effects_even_when_they_are_damaged() {
    for text in [START, "[bullet.orb]\nteam = ", "\"teams\"=['a']", "[ actor . ship ]"] {
        assert!(RulesFile::is_meant(text.as_bytes()), "{text}");
    }
    for text in [
        "rate = 5",
        "description = '''\nteams = 2\n'''\nrate = 5",
        "# teams = 2\nrate = ",
        "<a>\nteams = 1</a>",
    ] {
        assert!(!RulesFile::is_meant(text.as_bytes()), "{text}");
    }
}

#[test]
fn past_a_limit_the_error_names_it() {
    let many = |count: usize, line: &dyn Fn(usize) -> String| {
        read(&format!("{START}{}", String::from_iter((0..count).map(line))))
            .err()
            .map(|error| error.message().to_owned())
    };
    let effect = |number| format!("effect.e{number}.burst = 1\n");
    assert_eq!(
        (many(64, &effect), many(65, &effect)),
        (None, Some("has more effects than the limit of 64".into()))
    );
    let idle = String::from_iter(
        (0..60).map(|number| format!("bullet.b{number} = {{ team = 'foes', steer_for = 1 }}\n")),
    );
    let file = read(&format!("{START}{idle}")).unwrap();
    assert_eq!(file.warnings()[50].message(), "has 10 more warnings from here on");
    let kind = |number| format!("actor.a{number}.team = 'foes'\n");
    assert!(many(256, &kind).is_none() && many(257, &kind).unwrap().contains("256"));
    let coat = |_| "[[bullet.orb.coats]]\nsize = 1\n".to_owned();
    assert!(many(16, &coat).is_none() && many(17, &coat).unwrap().ends_with("from 0 to 16 tables"));
    let textured = |_| "[[bullet.orb.coats]]\nsize = 1\ntexture = 'a'\n".to_owned();
    assert!(many(1_025, &textured).unwrap().ends_with("the limit of 1024"));
}
