use super::Vec2;

/// A simulation whose origin can move: see [`shift_origin`].
pub trait ShiftOrigin {
    /// Makes the point `origin` the new (0, 0). Nothing moves in relation to anything else.
    fn shift_origin(&mut self, origin: Vec2);
}

/// Makes the point `origin` the new (0, 0) of several simulations at once, so that a scrolling game
/// stays within the range of [`Fx`](super::Fx). It leaves no streaks, and causes no collisions.
///
/// Take `origin` from your camera and your own positions too.
pub fn shift_origin(origin: impl Into<Vec2>, simulations: &mut [&mut dyn ShiftOrigin]) {
    let origin = origin.into();
    simulations.iter_mut().for_each(|simulation| simulation.shift_origin(origin));
}
