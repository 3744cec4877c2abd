//! What a hit does to an actor.

use crate::combat::pool::{Entry, Side, StateMut};
use crate::limits::ticks;

/// Damages the actor at `target`, and reports it as `entry` begins to.
pub(crate) fn strike(state: &mut StateMut<'_, '_, '_>, target: usize, damage: u32, entry: Entry) {
    let (kind, tick_rate) = (state.kind_of(&state.bodies[target]), state.rules.tick_rate);
    let body = &mut state.bodies[target];
    let entry = Entry { amount: damage, target: Side::of(body), ..entry };
    state.log.push(entry);
    if kind.mercy_micros > 0 {
        body.safe_until = body.after_step(ticks(kind.mercy_micros, tick_rate));
    }
    if kind.health.is_some() {
        body.health = body.health.saturating_sub(damage);
        if body.health == 0 {
            body.gone_at = body.after_step(ticks(kind.dying_micros, tick_rate));
            state.log.push(Entry { what: entry.what | Entry::FATAL, ..entry });
        }
    }
}
