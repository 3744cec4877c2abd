//! Where the world lies on the LEDs.

use crate::display::View;
use crate::math::{Fx, Rect, Vec2};
use crate::particles::Effect;
use crate::raster::Camera;
use crate::sprite::{Batch, Sprite, Sprites};

#[derive(Clone, Copy, Debug)]
pub(super) enum Layout {
    /// In the world's own proportions, as on a display.
    Kept(View),
    /// The `frame` of an effect that is made for LEDs, over all of them.
    Stretched { frame: [u32; 2], origin: Vec2 },
}

impl Layout {
    pub(super) const fn of(effect: &Effect<'_>) -> Self {
        if effect.is_for_leds() {
            Self::Stretched { frame: effect.frame_size(), origin: effect.origin_point() }
        } else {
            Self::Kept(View::of(effect))
        }
    }

    /// How it maps the world onto so many LEDs.
    pub(super) fn projection(self, leds @ [width, height]: [u32; 2]) -> Projection {
        let (frame, origin) = match self {
            Self::Kept(view) => return Projection::Camera(view.camera(leds)),
            Self::Stretched { frame, origin } => (frame, origin),
        };
        let zoom = Vec2 { x: Fx::from(width) / frame[0], y: Fx::from(height) / frame[1] };
        let (form, zoom, size) = match (frame[1], height) {
            (1, _) => (Form::Line, zoom, zoom.x),
            (_, 1) => {
                let zoom = Fx::from(width) / frame[1];
                (Form::Column { x: origin.x, bottom: frame[1].into() }, (zoom, zoom).into(), zoom)
            }
            // A camera lets each band pass over the particles that cannot reach it.
            _ if zoom.x == zoom.y && zoom.x >= Fx::ONE => {
                return Projection::Camera(Camera::new(Vec2::ZERO, zoom.x));
            }
            // At the mean of the two, particles cover the share of the picture that they were made to.
            _ => {
                let area = u64::from(zoom.x.to_bits() as u32) * u64::from(zoom.y.to_bits() as u32);
                (Form::Plane, zoom, Fx::from_bits(crate::math::wide::square_root(area) as i32))
            }
        };
        Projection::Stretch(Stretch { form, zoom, size })
    }
}

#[derive(Clone, Copy)]
pub(super) enum Projection {
    Camera(Camera),
    Stretch(Stretch),
}

impl Projection {
    /// Whether every row of LEDs shows the same.
    pub(super) fn is_line(self) -> bool {
        matches!(self, Self::Stretch(Stretch { form: Form::Line, .. }))
    }

    /// Whether the world's x runs along the rows, so that its sides can be joined.
    pub(super) fn keeps_sides(self) -> bool {
        !matches!(self, Self::Stretch(Stretch { form: Form::Column { .. }, .. }))
    }

    pub(super) fn to_world(self, place: Vec2) -> Vec2 {
        let Stretch { form, zoom, .. } = match self {
            Self::Camera(camera) => return camera.to_world(place),
            Self::Stretch(stretch) => stretch,
        };
        match form {
            Form::Plane => Vec2 { x: place.x / zoom.x, y: place.y / zoom.y },
            Form::Line => Vec2 { x: place.x / zoom.x, y: HALF },
            Form::Column { x, bottom } => Vec2 { x, y: bottom - place.x / zoom.x },
        }
    }
}

const HALF: Fx = Fx::new(0.5);

/// Moves sprites by one factor for each axis, and leaves them round.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    form: Form,
    zoom: Vec2,
    /// The factor of their sizes.
    size: Fx,
}

#[derive(Clone, Copy)]
enum Form {
    Plane,
    /// An effect for a strip, of which only x counts.
    Line,
    /// An effect for a matrix on a strip, which runs up through it at this `x`.
    Column {
        x: Fx,
        bottom: Fx,
    },
}

impl Stretch {
    fn apply(&self, Sprite { position: at, size, color }: Sprite) -> Sprite {
        let position = match self.form {
            Form::Plane => Vec2 { x: at.x * self.zoom.x, y: at.y * self.zoom.y },
            Form::Line => Vec2 { x: at.x * self.zoom.x, y: HALF },
            Form::Column { x, bottom } => {
                Vec2 { x: (bottom - at.y) * self.zoom.x, y: HALF + (at.x - x) * self.zoom.x }
            }
        };
        // On fewer LEDs, a spark that was made to fill one still does, and is not a faint part of one.
        Sprite { position, size: (size * self.size).max(size.min(Fx::ONE)), color }
    }
}

/// Sprites in the places and sizes that they have on the LEDs.
pub(super) struct Stretched<'a>(pub(super) &'a dyn Sprites, pub(super) Stretch);

impl Sprites for Stretched<'_> {
    fn batches_in(&self, _: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        const RUN: usize = 8;
        self.0.batches_in(Rect::EVERYWHERE, buffer, &mut |batch| {
            for (index, run) in batch.sprites.chunks(RUN).enumerate() {
                let moved: heapless::Vec<_, RUN> = run.iter().map(|it| self.1.apply(*it)).collect();
                visit(batch.part(index * RUN, &moved));
            }
        });
    }
}
