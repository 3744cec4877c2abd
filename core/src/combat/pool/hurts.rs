//! The damage that a game has dealt between steps, which waits for the next.

use bytemuck::{Pod, Zeroable};

use super::handles::Serial;
use super::state::StateMut;
use crate::math::Vec2;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hurt {
    /// The kind of [`Entry`](super::Entry) that it makes.
    pub(crate) what: u32,
    pub(crate) target: Serial,
    pub(crate) by: Serial,
    pub(crate) damage: u32,
    pub(crate) knockback: Vec2,
}

impl StateMut<'_, '_, '_> {
    /// With no room, it joins the nameless harm of the actor at `target`.
    pub(crate) fn queue_hurt(&mut self, target: usize, hurt: Hurt) {
        if let Some(place) = self.hurts.get_mut(self.annex.hurts as usize) {
            (*place, self.annex.hurts) = (hurt, self.annex.hurts + 1);
            return;
        }
        let kind = self.kind_of(&self.bodies[target]);
        let body = &mut self.bodies[target];
        body.harm = body.harm.saturating_add(hurt.damage);
        if body.is_vulnerable() {
            body.knock_back(kind, hurt.knockback);
        }
        self.annex.merged_hurts = self.annex.merged_hurts.saturating_add(1);
    }
}
