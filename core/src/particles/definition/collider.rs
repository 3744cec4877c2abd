//! The settings of a collider.

use core::fmt;

use super::world::World;
use crate::error::Problem;
use crate::math::{Fx, Vec2};
use crate::spatial::TileMap;

/// A line, a box or a circle that the centres of particles run into, however fast they are.
///
/// Like [`bounds`](crate::Layer::bounds) it stays where it is, wherever the emitter goes.
/// Particles bounce off it with half their speed unless it says otherwise, and those born inside
/// it leave freely.
///
/// ```
/// use pyrotick::{Collider, Layer};
///
/// const SETTLING: Layer = Layer::new().colliders(&[Collider::line(0.0, 580.0, 800.0, 580.0).stick()]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Collider {
    pub(crate) kind: &'static ColliderKind,
    /// The ends of a line, or the corners of the box around the shape.
    pub(crate) ends: [Vec2; 2],
    pub(crate) response: Response,
    pub(crate) problem: Option<Problem>,
}

/// A shape of collider. Only its constructor names it, so a program links only those that it uses.
pub(crate) struct ColliderKind {
    pub(crate) name: &'static str,
    /// Whether each particle has one of its own, which its `ends` do not bound.
    pub(crate) is_own: bool,
    pub(crate) meet: fn(&Surroundings<'_>, [Vec2; 2], from: Vec2, way: Vec2) -> Option<Contact>,
}

/// What [`Collider::world`] stands for in one tick.
pub(crate) struct Surroundings<'a> {
    pub(crate) world: Option<&'a World<'a>>,
    /// The effect's own tile map, which moves with its colliders.
    pub(crate) own_tiles: Option<&'a TileMap<'a>>,
    /// Where the point (0, 0) of the layer's colliders is in the world.
    pub(crate) anchor: Vec2,
    /// The radius of particles that [collide](crate::Layer::collide) as discs, and else 0.
    pub(crate) radius: Fx,
    /// Where the particle's emitter was at its birth, and its seed, if the layer has a floor.
    pub(crate) birth: (Vec2, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    Bounce { restitution: Fx, friction: Fx },
    Stick,
    Die,
}

/// The share of a way at which it meets a surface, and a vector out of that.
pub(crate) type Contact = (Fx, Vec2);

impl Collider {
    /// One that nothing meets, and so links nothing.
    pub(crate) const NONE: Self = Self {
        kind: &ColliderKind { name: "none", is_own: false, meet: |_, _, _, _| None },
        ends: [Vec2::ZERO; 2],
        response: Response::Die,
        problem: None,
    };

    /// The share of its speed into the surface that a particle keeps, if it bounces.
    pub(crate) const fn restitution(&self) -> Option<Fx> {
        match self.response {
            Response::Bounce { restitution, .. } => Some(restitution),
            _ => None,
        }
    }

    /// The ends of the line or the corners of the box around the shape, if it kills.
    pub(crate) const fn deadly_ends(&self) -> Option<[Vec2; 2]> {
        const ANYWHERE: [Vec2; 2] = [Vec2::new(-32e3, -32e3), Vec2::new(32e3, 32e3)];
        match self.response {
            Response::Die if self.kind.is_own => Some(ANYWHERE),
            Response::Die => Some(self.ends),
            _ => None,
        }
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        (self.kind.name, self.ends, self.response) == (other.kind.name, other.ends, other.response)
    }
}

impl Eq for Collider {}

impl fmt::Debug for Collider {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple(self.kind.name).field(&self.ends).field(&self.response).finish()
    }
}
