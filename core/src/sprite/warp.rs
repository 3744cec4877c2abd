//! From a sprite in any pose to the map between the screen's pixels and the sprite's own coordinates.
//!
//! Lengths on the screen are in 256ths of a pixel.

use super::blend::BlendKind;
use super::color::weight;
use super::{Batch, Color, Pose, Shape, ShapeKind, Sprite, hazes};
use crate::math::{Fx, Inverse, Vec2, scaled};
use crate::simd::{Lanes, One};

/// In a sprite's own coordinates, u and v, its edges are at ±1, which has this many bits.
pub(super) const UNIT_BITS: u32 = 28;

/// The longest half axis on the screen.
const MAX_AXIS: i32 = 8_192 << 8;

/// Axes are worked on with this many bits, so that their products fit.
const AXIS_BITS: u32 = 14;

const NARROW_REACH: i32 = 7 << 7;

/// Farther off than any canvas reaches.
const FAR: i64 = 5 << 28;

/// The pixels to draw into, and what they show.
pub(crate) struct Window {
    pub(crate) offset: Vec2,
    pub(crate) zoom: Fx,
    pub(crate) first: [i32; 2],
    pub(crate) end: [i32; 2],
    /// Where they lie if they have four bytes each. It is only a hint, to have them fetched ahead of time.
    pub(crate) address: *const [u8; 4],
}

type Pair = [i32; 2];

/// The map from the screen's pixels to one sprite's u and v. It is exactly linear in integers, so a
/// pixel is the same whatever window it is drawn in.
pub(super) struct Warp {
    /// The first pixel that it may touch in the window, and the end of them.
    pub(super) pixels: [Pair; 2],
    /// A pixel near its centre, and the u and v of that pixel's centre.
    pub(super) anchor: Pair,
    pub(super) at_anchor: Pair,
    /// What a pixel to the right, and one down, add to u and to v.
    pub(super) steps: [Pair; 2],
    /// The u and the v beyond which no pixel is touched.
    pub(super) limit: Pair,
    /// Whether all that it touches lies in a circle of the first limit. Then v is the same along each row.
    pub(super) is_round: bool,
    /// Whether it is only a few pixels wide, in any window.
    pub(super) is_narrow: bool,
    /// From the centre to the edges where u is 1 and where v is 1, in sixteenths of a pixel.
    pub(super) thickness: Pair,
    pub(super) color: Color,
    /// The colour's alpha out of 256, or less where the sprite is drawn thicker than it is.
    pub(super) opacity: i32,
    /// The colour, premultiplied by that.
    pub(super) ink: i32,
    pub(super) frame: u32,
}

/// From a sprite's centre to the middles of its right and its bottom edge.
#[derive(Clone, Copy)]
struct Axes {
    across: Pair,
    down: Pair,
}

fn cross(a: Pair, b: Pair) -> i32 {
    a[0] * b[1] - a[1] * b[0]
}

fn inverse_length([x, y]: Pair) -> Inverse {
    Inverse::of_root((x * x + y * y) as u32)
}

impl Axes {
    /// From the centre to a side of the box that holds that `share`, out of 256, of each axis.
    #[inline(always)]
    fn reach_of(&self, share: Pair, at: usize) -> i32 {
        (self.across[at].abs() * share[0] + self.down[at].abs() * share[1]) >> 8
    }

    /// Halves them until they have at most [`AXIS_BITS`], and returns how often that was.
    #[inline(always)]
    fn shorten(&mut self) -> u32 {
        let Self { across: [ax, ay], down: [dx, dy] } = *self;
        let longest = (ax.abs() + dx.abs()) | (ay.abs() + dy.abs());
        if longest >> AXIS_BITS == 0 {
            return 0;
        }
        let shift = longest.ilog2() + 1 - AXIS_BITS;
        for part in self.across.iter_mut().chain(&mut self.down) {
            *part = (*part + (1 << shift >> 1)) >> shift;
        }
        shift
    }

    /// The inverse of the matrix of axes that have been halved `shift` times: see [`Warp::steps`].
    #[inline(always)]
    fn steps(&self, shift: u32) -> [Pair; 2] {
        let Self { across, down } = *self;
        let area = cross(across, down);
        let (inverse, sign) = (Inverse::of(area.unsigned_abs()), area >> 31 | 1);
        let step = |part: i32| inverse.times_short(part * sign, UNIT_BITS + 8 - shift);
        [[step(down[1]), step(-down[0])], [step(-across[1]), step(across[0])]]
    }

    /// Widens the sprite until it is at least twice `least` thick both ways, since anything thinner
    /// would flicker as it moves. Returns the share of its opacity, out of 256, that keeps its weight,
    /// and half its thickness along u and along v.
    fn thicken(&mut self, least: i32) -> (i32, Pair) {
        let area = cross(self.across, self.down).abs();
        let mut thickness = [0; 2];
        thickness[1] = widen(&mut self.down, self.across, least);
        thickness[0] = widen(&mut self.across, self.down, least);
        if thickness[0] > least && thickness[1] > least {
            return (256, thickness);
        }
        let wider = Inverse::of(cross(self.across, self.down).unsigned_abs());
        (((wider.times(area, 9) + 1) >> 1).min(256) as i32, thickness)
    }

    /// The axes of the same ellipse, of which the first is level.
    fn levelled(self) -> Self {
        let Self { across: [ax, ay], down: [dx, dy] } = self;
        let height = inverse_length([ay, dy]);
        Self {
            across: [height.rounded(cross(self.across, self.down)), 0],
            down: [height.rounded(ax * ay + dx * dy), height.rounded(ay * ay + dy * dy)],
        }
    }
}

/// Moves the end of `axis` out to at least `least` from the line of `other`, and returns how far it is.
fn widen(axis: &mut Pair, other: Pair, least: i32) -> i32 {
    let (length, area) = (inverse_length(other), cross(other, *axis));
    let thickness = length.rounded(area.abs());
    if thickness < least {
        let more = if area < 0 { thickness - least } else { least - thickness };
        axis[0] -= length.rounded(other[1] * more);
        axis[1] += length.rounded(other[0] * more);
    }
    thickness.max(least)
}

impl Warp {
    /// None if the sprite touches no pixel of the window.
    pub(super) fn new(
        sprite: &Sprite,
        pose: &Pose,
        batch: &Batch<'_>,
        window: &Window,
    ) -> Option<Self> {
        let (outline, blend) = (batch.look.shape.outline, batch.look.blend.kind);
        let mut site = Site::new(sprite, pose, &batch.look.shape, window)?;
        let shift = site.axes.shorten();
        if cross(site.axes.across, site.axes.down) == 0 {
            return None;
        }
        let (kept, [across, down]) = site.axes.thicken((outline.min_radius << 4 >> shift).max(1));
        let opacity = weight(One(sprite.color.alpha().into())).weigh(One(kept));
        let ink = match blend {
            BlendKind::Premultiplied => One(sprite.color.packed()).dim(One(kept)),
            _ => One(sprite.color.with_alpha(255).packed()).dim(opacity),
        };
        if ink.0 == 0 {
            return None;
        }

        let (is_round, fringe) = (outline.kind.is_round(), outline.fringe << 4);
        let axes = if is_round { site.axes.levelled() } else { site.axes };
        let share = match outline.kind {
            ShapeKind::Glow => {
                // The alpha of light changes no pixel.
                let shown = if blend == BlendKind::Add { ink & 0x00ff_ffff } else { ink };
                [hazes::glow_reach(shown.0.to_le_bytes().into_iter().max()?); 2]
            }
            _ => [outline.share[0].into(), outline.share[1].into()],
        };
        let reach = [
            (axes.reach_of(share, 0) << shift) + fringe,
            (axes.reach_of(share, 1) << shift) + fringe,
        ];
        site.narrow(0, reach[0])?;
        site.narrow(1, reach[1])?;

        let steps @ [u_steps, v_steps] = axes.steps(shift);
        let limit = [limit(share[0], u_steps, fringe), limit(share[1], v_steps, fringe)];
        let [x, y] = site.centre;
        let within = [128 - (x & 255), 128 - (y & 255)];
        Some(Self {
            pixels: site.pixels,
            anchor: [x >> 8, y >> 8],
            at_anchor: [along(u_steps, within), along(v_steps, within)],
            steps,
            limit: if is_round { [limit[0].max(limit[1]); 2] } else { limit },
            is_round,
            is_narrow: reach[0] <= NARROW_REACH,
            thickness: [across << shift >> 4, down << shift >> 4],
            color: sprite.color,
            opacity: opacity.0,
            ink: ink.0,
            frame: pose.frame,
        })
    }
}

/// What a `way` on the screen adds to a coordinate with those `steps`.
#[inline(always)]
fn along(steps: Pair, way: Pair) -> i32 {
    (steps[0] >> 8) * way[0] + (steps[1] >> 8) * way[1]
}

/// The greatest value of a coordinate at which a shape shows, that has this `share` of its box and a `fringe`.
#[inline(always)]
fn limit(share: i32, [right, down]: Pair, fringe: i32) -> i32 {
    // A little more than what a pixel straight across the edge adds.
    let (right, down) = (right.abs() >> 8, down.abs() >> 8);
    (share << (UNIT_BITS - 8)) + (right.max(down) + (right.min(down) >> 1)) * fringe
}

/// Where a sprite lies on the screen.
struct Site {
    centre: Pair,
    axes: Axes,
    /// The first pixel that it may touch in the window, and the end of them.
    pixels: [Pair; 2],
}

impl Site {
    #[inline(always)]
    fn new(sprite: &Sprite, pose: &Pose, shape: &Shape<'_>, window: &Window) -> Option<Self> {
        let width = scaled(sprite.size.to_bits() >> 9, window.zoom.to_bits());
        let height =
            if shape.aspect == Fx::ONE { width } else { scaled(width, shape.aspect.to_bits()) };
        if width <= 0 || height <= 0 {
            return None;
        }
        let axes = Axes { across: [0; 2], down: [0; 2] };
        let mut site = Self { centre: [0; 2], axes, pixels: [window.first, window.end] };
        // Rows come first, as a band leaves out most sprites by those.
        site.place(1, sprite, pose, [width, height], shape, window)?;
        site.place(0, sprite, pose, [width, height], shape, window)?;
        Some(site)
    }

    /// Works out the x or the y of all, from the sprite's half width and half height on the screen.
    #[cfg_attr(not(smallest), inline(always))]
    fn place(
        &mut self,
        at: usize,
        sprite: &Sprite,
        pose: &Pose,
        half: Pair,
        shape: &Shape<'_>,
        window: &Window,
    ) -> Option<()> {
        let across = scaled(half[0], pose.across.to_bits()[at]).clamp(-MAX_AXIS, MAX_AXIS);
        let down = scaled(half[1], pose.down.to_bits()[at]).clamp(-MAX_AXIS, MAX_AXIS);
        (self.axes.across[at], self.axes.down[at]) = (across, down);
        self.centre[at] = window.place(sprite.position, at);
        if let Some(texture) = shape.texture {
            let [u, v] = texture.pivot.to_bits();
            self.centre[at] -= scaled(across, u) + scaled(down, v);
        }
        // This leaves it room to be thickened. At most the faint corner of a sliver is cut off.
        let least = shape.outline.min_radius << 4;
        self.narrow(
            at,
            (across.abs() + down.abs()).max(least) + (least >> 1) + (shape.outline.fringe << 4),
        )
    }

    /// Keeps the pixels whose centres are within `reach` of its own along one axis, if there are any.
    #[inline(always)]
    fn narrow(&mut self, at: usize, reach: i32) -> Option<()> {
        let [first, end] = &mut self.pixels;
        first[at] = first[at].max((self.centre[at] - reach + 128) >> 8);
        end[at] = end[at].min((self.centre[at] + reach + 128) >> 8);
        (first[at] < end[at]).then_some(())
    }
}

impl Window {
    /// Where a point of the world is along one axis of the screen.
    #[cfg_attr(not(smallest), inline(always))]
    fn place(&self, position: Vec2, axis: usize) -> i32 {
        let (place, offset) = (position.to_bits()[axis], self.offset.to_bits()[axis]);
        if self.zoom == Fx::ONE {
            ((i64::from(place) - i64::from(offset)) >> 8) as i32
        } else {
            zoomed(place, offset, self.zoom)
        }
    }
}

/// `(place - offset) * zoom`, from the bits of the world's places, which leaves room to add a sprite's size.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn zoomed(place: i32, offset: i32, zoom: Fx) -> i32 {
    let way = (i64::from(place) - i64::from(offset)) >> 1;
    ((way * i64::from(zoom.to_bits())) >> 23).clamp(-FAR, FAR) as i32
}
