//! Drawing a layer's particles from the youngest to the oldest.

use super::general::{for_each_chunk, visit_batches};
use super::sieve::Sieve;
use crate::particles::definition::{Layer, View, Visitor};
use crate::particles::state::{Needs, Plan, Region};
use crate::sprite::{BUFFER_LEN, Pose, Sprite};

/// # Order
impl Layer<'_> {
    /// Draws older particles over younger ones, as smoke that billows out hides its source.
    pub const fn oldest_on_top(mut self) -> Self {
        self.is_oldest_on_top = true;
        self
    }
}

pub(crate) const fn needs(layer: &Layer<'_>) -> Needs {
    Needs::NONE.and_if(layer.is_oldest_on_top, Needs::GENERAL_PATH)
}

pub(crate) fn list_reversed(
    layer: &Layer<'_>,
    region: &Region<&[u32]>,
    view: &View,
    buffer: &mut [Sprite],
    visit: &mut Visitor<'_>,
) {
    let (len, sieve) = (region.plan.len as usize, Sieve::of_particles(layer, region, view));
    for first in (0..len).step_by(BUFFER_LEN).rev() {
        // Columns that start later, and are as far apart, are those of a pool of just these particles.
        let plan = &Plan { len: BUFFER_LEN.min(len - first) as u32, ..*region.plan };
        let run = Region { plan, columns: &region.columns[first..], ..*region };
        let (mut sprites, mut poses) =
            (heapless::Vec::<Sprite, BUFFER_LEN>::new(), heapless::Vec::<Pose, BUFFER_LEN>::new());
        let find = |at| sieve.next(first + at).map(|index| index - first);
        for_each_chunk(layer, &run, view, true, &find, &mut |_, more_sprites, more_poses| {
            sprites.extend(more_sprites.iter().copied());
            poses.extend(more_poses.iter().copied());
        });
        sprites.reverse();
        poses.reverse();
        visit_batches(layer.look, &sprites, &poses, buffer.len(), visit);
    }
}
