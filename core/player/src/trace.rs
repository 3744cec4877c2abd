//! A scene's state as a line of JSON.

use std::fmt;
use std::io::{self, Write};

use pyrotick::{Fx, Vec2};

use crate::scene::Scene;

/// How much a line of trace says of the particles and bullets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// How many there are.
    Counts,
    /// Each one.
    Lists,
}

/// Writes the state of `scene` as one line of JSON.
///
/// # Errors
///
/// Those of `out`.
pub fn write_trace(out: &mut dyn Write, scene: &dyn Scene, detail: Detail) -> io::Result<()> {
    let status = scene.status();
    write!(out, r#"{{"tick":{},"checksum":"{:016x}","particles":"#, status.tick, scene.checksum())?;
    if detail == Detail::Counts {
        return writeln!(
            out,
            r#"{},"bullets":{},"dropped":{}}}"#,
            status.particles, status.bullets, status.dropped
        );
    }
    let mut list = List::open(out);
    scene.for_each_particle(&mut |sprite, rotation| {
        let [red, green, blue, alpha] = sprite.color.to_array();
        list.item(format_args!(
            r#"{},"size":{},"rotation":{},"color":[{red},{green},{blue},{alpha}]"#,
            Position(sprite.position),
            Number(sprite.size),
            Number(rotation),
        ));
    });
    list.close()?;
    write!(out, r#","bullets":"#)?;
    let mut list = List::open(out);
    scene.for_each_bullet(&mut |position| list.item(format_args!("{}", Position(position))));
    list.close()?;
    writeln!(out, "}}")
}

/// A list of objects, which keeps its first error for the end.
struct List<'a> {
    out: &'a mut dyn Write,
    separator: &'static str,
    outcome: io::Result<()>,
}

impl<'a> List<'a> {
    fn open(out: &'a mut dyn Write) -> Self {
        Self { outcome: write!(out, "["), out, separator: "" }
    }

    fn item(&mut self, fields: fmt::Arguments<'_>) {
        if self.outcome.is_ok() {
            self.outcome = write!(self.out, "{}{{{fields}}}", self.separator);
            self.separator = ",";
        }
    }

    fn close(self) -> io::Result<()> {
        self.outcome.and_then(|()| write!(self.out, "]"))
    }
}

struct Position(Vec2);

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, r#""x":{},"y":{}"#, Number(self.0.x), Number(self.0.y))
    }
}

/// The shortest decimal that is this number, always with a point.
struct Number(Fx);

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole = self.0 == self.0.floor();
        write!(formatter, "{}{}", self.0, if is_whole { ".0" } else { "" })
    }
}
