//! The lines of a `.p`. As in libGDX, their positions say what they are, and not their names.

use pyrotick::particles::limits;

use super::scaled::Scaled;
use crate::error::{Fault, Offset, quoted};

/// The heading on the second line of each emitter.
pub(super) const FIRST_HEADING: &str = "- Delay -";

/// An emitter as its file has it: in milliseconds, with y up and angles anticlockwise.
pub(super) struct Emitter<'a> {
    pub(super) name: Line<'a>,
    pub(super) delay: Scaled,
    pub(super) duration: Scaled,
    /// The fewest and the most particles.
    pub(super) count: [f64; 2],
    pub(super) count_at: Offset,
    pub(super) emission: Scaled,
    pub(super) life: Scaled,
    pub(super) life_offset: Scaled,
    pub(super) offset: [Scaled; 2],
    pub(super) shape: SpawnShape,
    pub(super) spawn_size: [Scaled; 2],
    pub(super) width: Scaled,
    pub(super) height: Scaled,
    pub(super) velocity: Scaled,
    pub(super) angle: Scaled,
    pub(super) rotation: Scaled,
    /// Wind and Gravity, which are both velocities.
    pub(super) drift: [Scaled; 2],
    /// Red, green and blue, with their times.
    pub(super) tint: Vec<(f64, [f64; 3])>,
    pub(super) tint_at: Offset,
    pub(super) transparency: Scaled,
    pub(super) options: Options,
    /// Where the list of `pictures` starts.
    pub(super) pictures_at: Offset,
    pub(super) pictures: Vec<Line<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpawnShape {
    Point,
    Line,
    Square,
    Ellipse,
    /// The outline of an ellipse, or the part of it between two of our angles.
    Edge(Option<[f64; 2]>),
}

pub(super) struct Options {
    pub(super) at: Offset,
    pub(super) is_attached: bool,
    pub(super) is_continuous: bool,
    pub(super) is_aligned: bool,
    pub(super) is_additive: bool,
    pub(super) is_premultiplied: bool,
    pub(super) sprite_mode: SpriteMode,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpriteMode {
    Single,
    Random,
    Animated,
}

/// Text without the blanks around it, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) at: Offset,
}

pub(super) fn read(text: &str) -> Result<Vec<Emitter<'_>>, Fault> {
    let mut reader = Reader { text: text.trim_end(), at: 0, section: "", section_at: None };
    let mut emitters = Vec::new();
    loop {
        while reader.take_if(str::is_empty).is_some() {}
        let Some(first) = reader.peek() else { return Ok(emitters) };
        if emitters.len() == limits::COUNT.max() as usize {
            let message = format!("has more emitters than the limit of {}", emitters.len());
            return Err(Fault::new(first.at, message));
        }
        emitters.push(reader.emitter()?);
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    /// Where the next line starts.
    at: usize,
    section: &'static str,
    section_at: Offset,
}

impl<'a> Reader<'a> {
    fn emitter(&mut self) -> Result<Emitter<'a>, Fault> {
        // An emitter with no name has a blank line for it, which went with those before.
        let name = self.take_if(|text| text != FIRST_HEADING);
        let name = name.unwrap_or(Line { text: "", at: Some(self.at) });
        let delay = self.optional("Delay", Self::ranged)?;
        let duration = self.section("Duration", Self::ranged)?;
        let count = self.section("Count", |it| Ok([it.number("min")?, it.number("max")?]))?;
        let count_at = self.section_at;
        let emission = self.section("Emission", Self::scaled)?;
        let life = self.section("Life", Self::scaled)?;
        let life = self.independent(life)?;
        let life_offset = self.optional("Life Offset", Self::scaled)?;
        let life_offset = self.independent(life_offset)?;
        let offset =
            [self.optional("X Offset", Self::offset)?, self.optional("Y Offset", Self::offset)?];
        let shape = self.section("Spawn Shape", Self::shape)?;
        let spawn_size = [
            self.section("Spawn Width", Self::scaled)?,
            self.section("Spawn Height", Self::scaled)?,
        ];
        let (width, height) = if self.peek().is_some_and(|line| line.text == "- Scale -") {
            (self.section("Scale", Self::scaled)?, Scaled::INACTIVE)
        } else {
            (self.section("X Scale", Self::scaled)?, self.optional("Y Scale", Self::scaled)?)
        };
        Ok(Emitter {
            name,
            delay,
            duration,
            count,
            count_at,
            emission,
            life,
            life_offset,
            offset,
            shape,
            spawn_size: spawn_size.map(|size| Scaled { is_per_cycle: true, ..size }),
            width,
            height,
            velocity: self.optional("Velocity", Self::scaled)?,
            angle: self.optional("Angle", Self::scaled)?,
            rotation: self.optional("Rotation", Self::scaled)?,
            drift: [self.optional("Wind", Self::scaled)?, self.optional("Gravity", Self::scaled)?],
            tint: self.section("Tint", Self::tint)?,
            tint_at: self.section_at,
            transparency: Scaled {
                is_relative: false,
                ..self.section("Transparency", Self::scaled)?
            },
            options: self.section("Options", Self::options)?,
            pictures: self.section("Image Paths", Self::paths)?,
            pictures_at: self.section_at,
        })
    }

    fn section<T>(
        &mut self,
        name: &'static str,
        read: fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.section = name;
        let heading = self.next("the heading")?;
        // A value in its place shows that a line before it is missing or too many.
        let is_cut = self.peek().is_none() && !heading.text.ends_with(" -");
        if is_cut || heading.text.is_empty() || heading.text.contains(':') {
            return Err(self.misplaced(heading, "the heading"));
        }
        self.section_at = heading.at;
        read(self)
    }

    /// A section that starts with `active`, and has no more if that is false.
    fn optional(
        &mut self,
        name: &'static str,
        read: fn(&mut Self) -> Result<Scaled, Fault>,
    ) -> Result<Scaled, Fault> {
        if self.section(name, |it| it.flag("active"))? {
            return read(self);
        }
        Ok(Scaled { name, at: self.section_at, ..Scaled::INACTIVE })
    }

    fn ranged(&mut self) -> Result<Scaled, Fault> {
        let low = self.range(["lowMin", "lowMax"])?;
        Ok(Scaled {
            name: self.section,
            at: self.section_at,
            is_active: true,
            low,
            high: low,
            ..Scaled::INACTIVE
        })
    }

    fn scaled(&mut self) -> Result<Scaled, Fault> {
        let ranged = self.ranged()?;
        let (high, is_relative) = (self.range(["highMin", "highMax"])?, self.flag("relative")?);
        let keys = self.timed::<1>("scaling")?.into_iter().map(|(time, [value])| [time, value]);
        Ok(Scaled { high, is_relative, keys: keys.collect(), ..ranged })
    }

    /// An offset is saved with a curve, of which libGDX takes no notice.
    fn offset(&mut self) -> Result<Scaled, Fault> {
        let ranged = self.ranged()?;
        if self.peek().is_some_and(|line| line.text.contains(':')) {
            self.range(["highMin", "highMax"])?;
            self.flag("relative")?;
            self.timed::<1>("scaling")?;
        }
        Ok(ranged)
    }

    fn independent(&mut self, value: Scaled) -> Result<Scaled, Fault> {
        Ok(Scaled {
            is_per_cycle: !(self.has("independent") && self.flag("independent")?),
            ..value
        })
    }

    fn shape(&mut self) -> Result<SpawnShape, Fault> {
        use SpawnShape::{Edge, Ellipse, Line, Point, Square};
        let shape = self.word(
            "shape",
            &[("point", Point), ("line", Line), ("square", Square), ("ellipse", Ellipse)],
        )?;
        if shape != Ellipse {
            return Ok(shape);
        }
        let is_edge = self.flag("edges")?;
        // With y up, libGDX's `top` is the lower half.
        let arc = self.word(
            "side",
            &[("both", None), ("top", Some([0.0, 179.0])), ("bottom", Some([-179.0, 0.0]))],
        )?;
        Ok(if is_edge { Edge(arc) } else { Ellipse })
    }

    fn tint(&mut self) -> Result<Vec<(f64, [f64; 3])>, Fault> {
        self.timed("colors")
    }

    fn options(&mut self) -> Result<Options, Fault> {
        use SpriteMode::{Animated, Random, Single};
        let (is_attached, is_continuous) = (self.flag("attached")?, self.flag("continuous")?);
        let (is_aligned, is_additive) = (self.flag("aligned")?, self.flag("additive")?);
        self.flag("behind")?;
        let is_premultiplied = self.has("premultipliedAlpha") && self.flag("premultipliedAlpha")?;
        let modes = [("single", Single), ("random", Random), ("animated", Animated)];
        let sprite_mode =
            if self.has("spriteMode") { self.word("spriteMode", &modes)? } else { Single };
        let at = self.section_at;
        Ok(Options {
            at,
            is_attached,
            is_continuous,
            is_aligned,
            is_additive,
            is_premultiplied,
            sprite_mode,
        })
    }

    fn paths(&mut self) -> Result<Vec<Line<'a>>, Fault> {
        const MOST: usize = 1_024;
        let mut paths = Vec::new();
        while let Some(path) = self.take_if(|text| !text.is_empty()) {
            // The next emitter may follow with no blank line.
            if self.peek().is_some_and(|line| line.text == FIRST_HEADING) {
                self.at = path.at.unwrap_or(self.at);
                break;
            }
            if paths.len() == MOST {
                return Err(Fault::new(
                    path.at,
                    format!("has more pictures than the limit of {MOST} for an emitter"),
                ));
            }
            paths.push(path);
        }
        Ok(paths)
    }

    /// A list of numbers that is called `name`, `N` for each time of the timeline that follows it.
    fn timed<const N: usize>(&mut self, name: &str) -> Result<Vec<(f64, [f64; N])>, Fault> {
        let values = self.list(name)?;
        let (at, times) = (Some(self.at), self.list("timeline")?);
        if times.is_empty() || values.len() < N * times.len() {
            let (section, counts) = (self.section, (times.len(), values.len()));
            let message = format!(
                "`{section}` has a timeline of {} for {} numbers of `{name}`",
                counts.0, counts.1
            );
            return Err(Fault::new(at, message));
        }
        let mut latest = 0.0;
        let in_order = times.into_iter().map(|time| {
            latest = time.clamp(latest, 1.0);
            latest
        });
        Ok(in_order.zip(values.as_chunks().0.iter().copied()).collect())
    }

    fn list(&mut self, name: &str) -> Result<Vec<f64>, Fault> {
        const MOST: usize = 4_096;
        let wanted = format!("a whole number up to {MOST}");
        let count = self.value(&format!("{name}Count"), &wanted, |text| {
            text.parse().ok().filter(|&count: &usize| count <= MOST)
        })?;
        (0..count).map(|index| self.number(&format!("{name}{index}"))).collect()
    }

    fn range(&mut self, names: [&str; 2]) -> Result<[f64; 2], Fault> {
        let [one, other] = [self.number(names[0])?, self.number(names[1])?];
        Ok([one.min(other), one.max(other)])
    }

    fn number(&mut self, name: &str) -> Result<f64, Fault> {
        let is_float = |number: &f64| number.abs() <= f64::from(f32::MAX);
        self.value(name, "a number", |text| {
            text.trim_end_matches(['f', 'F']).parse().ok().filter(is_float)
        })
    }

    fn flag(&mut self, name: &str) -> Result<bool, Fault> {
        self.word(name, &[("true", true), ("false", false)])
    }

    fn word<T: Copy>(&mut self, name: &str, words: &[(&str, T)]) -> Result<T, Fault> {
        let wanted = Vec::from_iter(words.iter().map(|(word, _)| *word)).join(" or ");
        self.value(name, &wanted, |text| {
            Some(words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text))?.1)
        })
    }

    /// What follows the first colon of the next line.
    fn value<T>(
        &mut self,
        name: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let line = self.next(&format!("`{name}`"))?;
        let value = line.text.split_once(':').map_or(line.text, |(_, value)| value.trim());
        parse(value).ok_or_else(|| self.misplaced(line, &format!("`{name}` ({wanted})")))
    }

    fn misplaced(&self, line: Line<'_>, wanted: &str) -> Fault {
        if self.peek().is_none() {
            return self.cut_off(wanted);
        }
        let found = if line.text.is_empty() { "a blank line".into() } else { quoted(line.text) };
        Fault::new(line.at, format!("libGDX has {wanted} of `{}` here, not {found}", self.section))
    }

    fn cut_off(&self, wanted: &str) -> Fault {
        let message = format!(
            "the file is cut off here, before {wanted} of `{}`; save or copy it again",
            self.section
        );
        Fault::new(Some(self.text.len()), message)
    }

    fn has(&self, name: &str) -> bool {
        self.peek().is_some_and(|line| line.text.starts_with(name))
    }

    fn next(&mut self, wanted: &str) -> Result<Line<'a>, Fault> {
        self.take_if(|_| true).ok_or_else(|| self.cut_off(wanted))
    }

    fn peek(&self) -> Option<Line<'a>> {
        { *self }.take_if(|_| true)
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<Line<'a>> {
        let whole = self.text[self.at..].split_inclusive('\n').next()?;
        let line = Line { text: whole.trim(), at: Some(self.at) };
        is_wanted(line.text).then(|| {
            self.at += whole.len();
            line
        })
    }
}
