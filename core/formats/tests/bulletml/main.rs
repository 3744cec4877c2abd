//! BulletML from its text to its bullets. Expected values are libbulletml's, but where that fails.

mod engine;
mod extremes;
mod files;
mod formulas;
mod limits;
mod rules;

use pyrotick::combat::{ActorId, ActorKind, Battle, BulletKind, Hitbox, Rules, Team};
use pyrotick::script::{Repertoire, Room, Script, Scripts};
use pyrotick_formats::PatternFile;

const HERO: ActorKind =
    ActorKind::new("hero", Team::new(0)).hitbox(Hitbox::circle(1.0)).graze(10.0).immortal();
const BOSS: ActorKind = ActorKind::new("boss", Team::new(1)).arrival(0.05);
const KINDS: [BulletKind; 2] = [
    BulletKind::new("first", Team::new(1)).margin(0.0),
    BulletKind::new("second", Team::new(1)).margin(0.0),
];
const RULES: Rules =
    Rules::new(&KINDS, &[HERO, BOSS]).field(-2_000.0, -2_000.0, 2_000.0, 2_000.0).bullets(4_000);

#[derive(Clone)]
struct Loaded(PatternFile);

impl Repertoire for Loaded {
    fn script(&self, number: usize) -> Option<Script<'_>> {
        (number == 0).then(|| Script::new(self.0.program(), &KINDS))
    }
}

/// A shooter at (0, 0), and a target far off at 135°.
#[derive(Clone)]
struct Rig {
    battle: Battle<'static, Vec<u32>>,
    scripts: Scripts<Loaded, Vec<u32>>,
    hero: ActorId,
}

impl Rig {
    fn idle(xml: &str, rules: Rules<'static>, room: Room) -> Self {
        let file = PatternFile::parse("test.xml", xml.as_bytes()).unwrap();
        let mut battle = Battle::new(rules, vec![7; rules.words()]).unwrap();
        let hero = battle.spawn(&HERO, (1_500, 1_500)).unwrap();
        let scripts = Scripts::new(Loaded(file), room, vec![7; room.words()]).unwrap();
        Self { battle, scripts, hero }
    }

    fn with(xml: &str, rules: Rules<'static>, room: Room) -> Self {
        let mut rig = Self::idle(xml, rules, room);
        rig.scripts.start(0, (0, 0));
        rig
    }

    fn new(xml: &str) -> Self {
        Self::with(xml, RULES, Room::new())
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.scripts.step(&mut self.battle));
        self
    }

    /// In BulletML's degrees.
    fn directions(&self) -> Vec<f64> {
        let degrees = self.battle.bullets().map(|bullet| bullet.direction().to_degrees() + 90.0);
        degrees.map(|degrees| tidy(degrees) % 360.0).collect()
    }

    /// In pixels a tick.
    fn speeds(&self) -> Vec<f64> {
        self.battle.bullets().map(|bullet| tidy(bullet.speed().to_f64() / 60.0)).collect()
    }

    fn places(&self) -> Vec<[f64; 2]> {
        let places = self.battle.bullets().map(|bullet| bullet.position());
        places.map(|place| [place.x, place.y].map(|part| tidy(part.to_f64()))).collect()
    }

    /// The frame, from 0, in which each bullet of the next `ticks` is fired.
    fn births(&mut self, ticks: u32) -> Vec<u32> {
        let mut births = Vec::new();
        for frame in 0..ticks {
            births.resize(self.run(1).battle.bullet_count(), frame);
        }
        births
    }

    /// What `read` gives of the first bullet after each of the next `ticks`.
    fn course<T: Copy>(&mut self, ticks: u32, read: fn(&Self) -> Vec<T>) -> Vec<T> {
        (0..ticks).map(|_| read(self.run(1))[0]).collect()
    }
}

fn tidy(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

const SHOT: &str = "<fire><bullet/></fire>";

fn file(children: &str) -> String {
    format!("<bulletml>{children}</bulletml>")
}

/// A file with these commands as its top action, and `others` beside that.
fn top_and(commands: &str, others: &str) -> String {
    file(&format!(r#"<action label="top">{commands}</action>{others}"#))
}

fn top(commands: &str) -> String {
    top_and(commands, "")
}

/// A `value` with its type, if it has one, in front: `relative 5`.
fn value(element: &str, value: &str) -> String {
    match value.split_once(' ').filter(|(word, _)| word.chars().all(char::is_alphabetic)) {
        Some((mode, value)) => format!(r#"<{element} type="{mode}">{value}</{element}>"#),
        None => format!("<{element}>{value}</{element}>"),
    }
}

fn towards(direction: &str) -> String {
    format!("<fire>{}<bullet/></fire>", value("direction", direction))
}

fn at_speed(speed: &str) -> String {
    format!("<fire>{}<bullet/></fire>", value("speed", speed))
}

fn repeat(times: &str, commands: &str) -> String {
    format!("<repeat><times>{times}</times><action>{commands}</action></repeat>")
}

/// Fires a bullet to the right, at speed 2, that holds `actions`.
fn carrier(actions: &str) -> String {
    let direction = value("direction", "absolute 90");
    format!("<fire>{direction}<speed>2</speed><bullet>{actions}</bullet></fire>")
}

fn scripted(commands: &str) -> Rig {
    Rig::new(&top(&carrier(&format!("<action>{commands}</action>"))))
}

fn turn(direction: &str, term: &str) -> String {
    format!(
        "<changeDirection>{}<term>{term}</term></changeDirection>",
        value("direction", direction)
    )
}

fn pace(speed: &str, term: &str) -> String {
    format!("<changeSpeed>{}<term>{term}</term></changeSpeed>", value("speed", speed))
}

fn call(element: &str, label: &str, params: &[&str]) -> String {
    let params: String = params.iter().map(|param| value("param", param)).collect();
    format!(r#"<{element}Ref label="{label}">{params}</{element}Ref>"#)
}

fn action(label: &str, commands: &str) -> String {
    format!(r#"<action label="{label}">{commands}</action>"#)
}

fn error(xml: &str) -> String {
    PatternFile::parse("test.xml", xml.as_bytes()).unwrap_err().to_string()
}
