use micromath::vector::{Component, Vector2d};

use crate::math::{Fx, Vec2};

/// The gravity on a display, from the `reading` of an accelerometer that is fixed to it.
/// It is x, y and z, as an array, a tuple or a `micromath` vector.
///
/// The sensor's x runs to the right of the picture and its y to the top, and it reads `one_g` along
/// the axis that points up. An upright display then gets `strength` px/s² downwards, and one that
/// lies flat gets none. Readings stop at ±32,768, and those of integers link no float routines.
///
/// ```
/// use pyrotick::Vec2;
/// use pyrotick::display::gravity_from_tilt;
///
/// let right_side_down = [-16_384, 0, 0];
/// assert_eq!(gravity_from_tilt(right_side_down, 16_384, 200), Vec2::from((200, 0)));
/// ```
pub fn gravity_from_tilt<C: Into<Fx>>(
    reading: impl Into<[C; 3]>,
    one_g: impl Into<Fx>,
    strength: impl Into<Fx>,
) -> Vec2 {
    let [x, y, _] = reading.into();
    Vec2 { x: -x.into(), y: y.into() } / one_g * strength
}

impl<C: Component + Into<Fx>> From<Vector2d<C>> for Vec2 {
    fn from(vector: Vector2d<C>) -> Self {
        (vector.x, vector.y).into()
    }
}
