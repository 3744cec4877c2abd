//! The arena, played by a person or the pilot.

use pyrotick::{Canvas, Color, Fx, Rect, Sprite, Sprites, Vec2};
use pyrotick_formats::{Error, Fit};
use pyrotick_scenes::arena::{Arena, BACKGROUND, Controls, Progress};

use crate::props::draw_text;
use crate::scene::{Buttons, Input, Scene, Status, fitted_frame};

pub(crate) const NAME: &str = "arena";
pub(crate) const DESCRIPTION: &str =
    "Arena, a twin-stick game whose rules are a file. It plays itself until you do";

/// Who has the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Pilot,
    /// The ship follows a held pointer and aims by itself, which suits a finger.
    Pointer,
    /// Once an arrow has been pressed, the pointer only aims.
    Keys,
}

#[derive(Debug)]
pub(crate) struct ArenaScene {
    arena: Arena<Vec<u32>>,
    frame: [u32; 2],
    seat: Seat,
}

impl ArenaScene {
    pub(crate) fn new(fit: &Fit) -> Result<Self, Error> {
        if fit.capacity.is_some() {
            return Err(Error::new(
                NAME,
                "has the room that its rules give it, and takes no `--capacity`",
            ));
        }
        let arena = Arena::new(|words| vec![0; words])
            .map_err(|error| Error::new(NAME, error.to_string()))?;
        let size = arena.battle().field().size();
        Ok(Self {
            frame: fitted_frame(NAME, [size.x, size.y].map(Fx::to_f64), fit)?,
            arena,
            seat: Seat::Pilot,
        })
    }

    fn controls(&mut self, input: &Input) -> Controls {
        // A tap that was over before the tick still counts.
        let down = input.held | input.pressed;
        if down.has(Buttons::LEFT | Buttons::RIGHT | Buttons::UP | Buttons::DOWN) {
            self.seat = Seat::Keys;
        } else if self.yields_to(input) {
            self.seat = Seat::Pointer;
        }
        let Some(ship) = self.arena.ship().filter(|_| self.seat != Seat::Pilot) else {
            return self.arena.pilot();
        };
        let way = input
            .pointer
            .filter(|_| down.has(Buttons::GRAB))
            .map(|pointer| pointer - ship.position());
        let axis = |less, more| i8::from(down.has(more)) - i8::from(down.has(less));
        let mut controls = Controls::default();
        (controls.stick, controls.aim) = match self.seat {
            Seat::Keys => (
                (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN)).into(),
                way.map(Vec2::angle),
            ),
            _ => (way.unwrap_or_default() / 16, None),
        };
        controls.fire = down.has(Buttons::FIRE | Buttons::GRAB);
        controls.lance = down.has(Buttons::SLOW);
        controls.bomb = down.has(Buttons::BOMB | Buttons::BURST);
        controls
    }
}

impl Scene for ArenaScene {
    fn frame(&self) -> [u32; 2] {
        self.frame
    }

    fn view(&self) -> Rect {
        self.arena.battle().field()
    }

    fn background(&self) -> Color {
        BACKGROUND
    }

    fn restart(&mut self, seed: u64) {
        self.arena.restart(seed);
        self.seat = Seat::Pilot;
    }

    fn step(&mut self, input: &Input) {
        let controls = self.controls(input);
        self.arena.step(controls);
    }

    fn status(&self) -> Status {
        let status = Status::of_battle(self.arena.battle(), self.arena.effects().members());
        Status {
            is_finished: self.arena.ship().is_none(),
            is_played: self.seat != Seat::Pilot,
            ..status
        }
    }

    fn details(&self) -> String {
        let (Progress { score, wave, bombs, .. }, ship) =
            (self.arena.progress(), self.arena.ship());
        format!(
            "wave {wave}  score {score}  hull {}  bombs {bombs}",
            ship.map_or(0, |ship| ship.health())
        )
    }

    fn checksum(&self) -> u64 {
        self.arena.checksum()
    }

    fn snapshot_len(&self) -> usize {
        1 + self.arena.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        let mut snapshot = vec![self.seat as u32; self.snapshot_len()];
        self.arena.save(&mut snapshot[1..]).expect("it has the length that was asked for");
        snapshot
    }

    fn restore(&mut self, snapshot: &[u32]) {
        self.seat = [Seat::Pilot, Seat::Pointer, Seat::Keys][snapshot[0] as usize];
        self.arena.restore(&snapshot[1..]).expect("this scene saved it");
    }

    fn show(&self, fraction: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        show(&self.arena.picture(fraction));
    }

    fn draw(&self, canvas: &mut Canvas<'_>, fraction: Fx) {
        self.show(fraction, &mut |sprites| canvas.draw(sprites));
        let caption = match self.seat {
            _ if self.arena.ship().is_none_or(|ship| !ship.is_alive()) => "GAME OVER",
            Seat::Pilot => "DEMO: PRESS Z OR TOUCH TO PLAY",
            _ => "",
        };
        let Rect { min, max } = self.view();
        for (line, y) in [(&*self.details().to_uppercase(), min.y + 15), (caption, max.y - 15)] {
            let left = self.view().centre().x - 9 * line.len() / 2;
            draw_text(canvas, (left, y).into(), line, Fx::ONE, Color::hex(0xe4ecff));
        }
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        crate::scene::for_each_particle(self.arena.effects().members(), visit);
    }

    fn for_each_bullet(&self, visit: &mut dyn FnMut(Vec2)) {
        self.arena.battle().bullets().for_each(|bullet| visit(bullet.position()));
    }

    fn yields_to(&self, input: &Input) -> bool {
        // Shift is also part of many shortcuts.
        self.seat == Seat::Pilot && input.pressed.without(Buttons::SLOW) != Buttons::NONE
    }
}
