//! From walls, actors and bullets to sprites.

mod bullets;
mod painter;

use self::painter::{Painter, Wearer};
use crate::combat::pool::State;
use crate::combat::rules::{Coat, Team};
use crate::math::{Fx, Rect};
use crate::sprite::{BUFFER_LEN, Batch, Pose, Sprite, Sprites};

/// A battle, `lag` of a tick before the end of the last step.
pub(crate) struct Moment<'r, 'a> {
    pub(crate) state: State<'r, 'a, &'r [u32]>,
    pub(crate) lag: Fx,
}

/// Where the batches go, and the part of the world that they are wanted of.
struct Output<'a, 'b> {
    view: Rect,
    buffer: &'a mut [Sprite],
    poses: &'a mut [Pose; BUFFER_LEN],
    visit: &'a mut (dyn FnMut(Batch<'_>) + 'b),
}

impl Sprites for Moment<'_, '_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        let mut single = [Sprite::EMPTY];
        let buffer = if buffer.is_empty() { &mut single } else { buffer };
        let output = &mut Output { view, buffer, poses: &mut [Pose::UPRIGHT; BUFFER_LEN], visit };
        self.state.rules.tile_coats.iter().for_each(|coat| self.draw_tiles(coat, output));
        for (index, kind) in (0..).zip(self.state.rules.actor_kinds) {
            kind.coats.iter().for_each(|coat| self.draw_actors(index, coat, output));
        }
        self.draw_bullets(output);
    }
}

impl Moment<'_, '_> {
    /// In 65,536ths of a second, how old at this moment something of `teams` is that has seen so many `ticks`.
    fn age(&self, ticks: u64, teams: Team) -> u64 {
        let tempo = self.state.tempo(teams);
        let ticks = (ticks << 16)
            .saturating_add_signed((tempo.carry - self.lag * tempo.scale).to_bits().into());
        // Rounded up, so that what is due at this very tick has come.
        ticks.div_ceil(self.state.rules.tick_rate.into())
    }

    fn draw_tiles(&self, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let Some(tiles) = self.state.tiles() else { return };
        let (age, mut painter) =
            (self.age(self.state.header.tick, Team::NONE), Painter::new(coat, output));
        for position in tiles.solid_tiles_in(painter.view(Fx::ONE)) {
            painter.paint(&Wearer { age, ..Wearer::at(position) });
        }
        painter.flush();
    }

    /// One coat of all the living actors of the kind at `index`.
    fn draw_actors(&self, index: u32, coat: &Coat<'_>, output: &mut Output<'_, '_>) {
        let (team, mut painter) =
            (self.state.rules.actor_kinds[index as usize].team, Painter::new(coat, output));
        for body in self.state.actors().iter().filter(|body| body.kind == index && body.is_alive())
        {
            let since_hit = (self.state.header.tick as u32).wrapping_sub(body.hit_at);
            painter.paint(&Wearer {
                position: body.position - body.motion() * self.lag,
                facing: body.extra.facing,
                scale: body.extra.scale,
                tint: body.extra.tint,
                age: self.age(body.age.into(), team),
                since_hit: (body.hit_at != 0).then(|| self.age(since_hit.into(), Team::NONE)),
            });
        }
        painter.flush();
    }
}
