//! libGDX's rules in floating point, at 60 updates a second. It shares no code with the importer.

use std::collections::HashMap;

use fastrand::Rng;

use crate::Seen;

/// The fields of each section of an emitter.
pub(crate) struct Settings(HashMap<String, HashMap<String, String>>);

pub(crate) fn read(text: &str) -> Vec<Settings> {
    let emitter = |text: &str| {
        let section = |text: &str| {
            let (name, body) = text.split_once(" -").unwrap();
            let fields = body.lines().filter_map(|line| line.split_once(": "));
            let name = if name == "Scale" { "X Scale" } else { name };
            (name.into(), fields.map(|(key, value)| (key.into(), value.trim().into())).collect())
        };
        Settings(format!("Delay -{text}").split("\n- ").map(section).collect())
    };
    text.split("- Delay -").skip(1).map(emitter).collect()
}

/// The low value that was drawn, and what a curve at 1 adds to it.
type Drawn = [f64; 2];

impl Settings {
    fn text(&self, section: &str, key: &str) -> &str {
        self.0.get(section).and_then(|fields| fields.get(key)).map_or("", String::as_str)
    }

    fn is(&self, section: &str, key: &str) -> bool {
        self.text(section, key) == "true"
    }

    fn number(&self, section: &str, key: &str) -> f64 {
        self.text(section, key).parse().unwrap_or(0.0)
    }

    fn list(&self, section: &str, key: &str) -> Vec<f64> {
        let count = self.number(section, &format!("{key}Count")) as usize;
        (0..count).map(|index| self.number(section, &format!("{key}{index}"))).collect()
    }

    fn draw(&self, section: &str, random: &mut Rng) -> Drawn {
        let [low, high] = [["lowMin", "lowMax"], ["highMin", "highMax"]].map(|keys| {
            let [from, to] = keys.map(|key| self.number(section, key));
            let value = from + (to - from) * random.f64();
            if matches!(section, "Emission" | "Life" | "Life Offset") {
                value.trunc()
            } else {
                value
            }
        });
        [
            low,
            if self.is(section, "relative") && section != "Transparency" {
                high
            } else {
                high - low
            },
        ]
    }

    fn at(&self, section: &str, [low, span]: Drawn, time: f64) -> f64 {
        low + span * along(&self.list(section, "timeline"), &self.list(section, "scaling"), time)
    }
}

fn along(times: &[f64], values: &[f64], time: f64) -> f64 {
    match (1..times.len()).find(|&next| times[next] > time) {
        Some(next) => {
            let way = (time - times[next - 1]) / (times[next] - times[next - 1]);
            values[next - 1] + (values[next] - values[next - 1]) * way
        }
        None => values.last().copied().unwrap_or(1.0),
    }
}

const OVER_LIFE: [&str; 6] = ["Velocity", "Angle", "Wind", "Gravity", "X Scale", "Transparency"];
const OVER_CYCLE: [&str; 7] =
    ["Delay", "Duration", "Emission", "Life", "Life Offset", "Spawn Width", "Spawn Height"];

struct Particle {
    place: [f64; 2],
    life: f64,
    left: f64,
    drawn: [Drawn; OVER_LIFE.len()],
}

pub(crate) struct Emitter<'a> {
    settings: &'a Settings,
    /// The times and values of the curves over a life, which are read too often to look up.
    curves: [[Vec<f64>; 2]; OVER_LIFE.len()],
    moves: bool,
    random: Rng,
    particles: Vec<Particle>,
    drawn: [Drawn; OVER_CYCLE.len()],
    has_started: bool,
    /// These three are in milliseconds.
    waited: f64,
    elapsed: f64,
    saved: f32,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(settings: &'a Settings, mut random: Rng) -> Self {
        Self {
            settings,
            curves: OVER_LIFE
                .map(|section| ["timeline", "scaling"].map(|key| settings.list(section, key))),
            moves: settings.is("Velocity", "active"),
            drawn: OVER_CYCLE.map(|section| settings.draw(section, &mut random)),
            random,
            particles: Vec::new(),
            has_started: false,
            waited: 0.0,
            elapsed: -1.0,
            saved: 0.0,
        }
    }

    /// `tick` counts from 0.
    pub(crate) fn update(&mut self, tick: u32) {
        let millis = [16.0, 17.0, 17.0][tick as usize % 3];
        if self.waited < self.drawn[0][0] {
            self.waited += millis;
        } else {
            self.emit(millis);
        }
        let mut particles = std::mem::take(&mut self.particles);
        particles.retain_mut(|particle| self.age(particle, 1.0 / 60.0, millis));
        self.particles = particles;
    }

    fn emit(&mut self, millis: f64) {
        let settings = self.settings;
        if !std::mem::replace(&mut self.has_started, true) {
            self.add(1.0);
        }
        if self.elapsed < self.drawn[1][0] {
            self.elapsed += millis;
        } else if settings.is("Options", "continuous") {
            (self.elapsed, self.waited) = (self.elapsed - self.drawn[1][0], 0.0);
            self.drawn = OVER_CYCLE.map(|section| settings.draw(section, &mut self.random));
        } else {
            return;
        }
        self.saved += millis as f32;
        let period = 1_000.0 / self.now(2) as f32;
        if period > 0.0 && self.saved >= period {
            let count = (self.saved / period).trunc().min(self.room() as f32);
            self.saved = ((self.saved - count * period).trunc() % period).trunc();
            self.add(count.into());
        }
        self.add(settings.number("Count", "min") - self.particles.len() as f64);
    }

    fn room(&self) -> f64 {
        self.settings.number("Count", "max") - self.particles.len() as f64
    }

    /// The value of that one of [`OVER_CYCLE`], at this point of the cycle.
    fn now(&mut self, index: usize) -> f64 {
        let section = OVER_CYCLE[index];
        if self.settings.is(section, "independent") {
            self.drawn[index] = self.settings.draw(section, &mut self.random);
        }
        self.settings.at(section, self.drawn[index], self.elapsed / self.drawn[1][0])
    }

    fn add(&mut self, count: f64) {
        let settings = self.settings;
        for _ in 0..count.min(self.room()) as u32 {
            let [life, offset, width, height] = [3, 4, 5, 6].map(|index| self.now(index));
            let mut drawn = OVER_LIFE.map(|section| settings.draw(section, &mut self.random));
            let [one, other] = [self.random.f64(), self.random.f64()];
            let round = |degrees: f64, radius: f64| {
                let (sine, cosine) = degrees.to_radians().sin_cos();
                [cosine * radius * width / 2.0, sine * radius * height / 2.0]
            };
            let inside = match settings.text("Spawn Shape", "shape") {
                "line" => [width * one, height * one],
                "square" => [width * (one - 0.5), height * (other - 0.5)],
                "ellipse" if width * height == 0.0 => [0.0; 2],
                "ellipse" if settings.is("Spawn Shape", "edges") => {
                    let side = settings.text("Spawn Shape", "side");
                    let degrees = one
                        * if side == "both" {
                            360.0
                        } else if side == "top" {
                            -179.0
                        } else {
                            179.0
                        };
                    if self.curves[1][0].len() < 2 {
                        drawn[1] = [degrees, 0.0];
                    }
                    round(degrees, 1.0)
                }
                "ellipse" => round(360.0 * one, other.sqrt()),
                _ => [0.0; 2],
            };
            let [x, y] =
                ["X Offset", "Y Offset"].map(|section| settings.draw(section, &mut self.random)[0]);
            let mut particle = Particle {
                place: [x + inside[0], y + inside[1]],
                life: life.trunc(),
                left: life.trunc(),
                drawn,
            };
            if offset >= 1.0 {
                let millis = offset.trunc().min(particle.left - 1.0);
                self.age(&mut particle, millis / 1_000.0, millis);
            }
            self.particles.push(particle);
        }
    }

    /// The values of [`OVER_LIFE`].
    fn values(&self, particle: &Particle) -> [f64; OVER_LIFE.len()] {
        std::array::from_fn(|index| {
            let ([low, span], [times, values]) = (particle.drawn[index], &self.curves[index]);
            low + span * along(times, values, 1.0 - particle.left / particle.life)
        })
    }

    /// Returns whether it lives on.
    fn age(&self, particle: &mut Particle, seconds: f64, millis: f64) -> bool {
        particle.left -= millis;
        if self.moves {
            let [speed, angle, wind, gravity, ..] = self.values(particle);
            let (sine, cosine) = angle.to_radians().sin_cos();
            particle.place[0] += (speed * cosine + wind) * seconds;
            particle.place[1] += (speed * sine + gravity) * seconds;
        }
        particle.left > 0.0
    }

    pub(crate) fn seen(&self) -> impl Iterator<Item = Seen> {
        let [times, colors] = ["timeline", "colors"].map(|key| self.settings.list("Tint", key));
        let channels =
            [0, 1, 2].map(|first| Vec::from_iter(colors.iter().copied().skip(first).step_by(3)));
        self.particles.iter().map(move |particle| {
            let [.., width, alpha] = self.values(particle);
            let [red, green, blue] = channels
                .each_ref()
                .map(|values| along(&times, values, 1.0 - particle.left / particle.life));
            let color = [red, green, blue, alpha].map(|part| 255.0 * part);
            Seen {
                place: [particle.place[0], -particle.place[1]],
                width: width.abs(),
                color,
                ..Seen::default()
            }
        })
    }
}
