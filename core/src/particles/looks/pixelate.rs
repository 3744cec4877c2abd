//! Pixel art: every sprite becomes the whole pixels that it covers at least half of.
//!
//! Those are sprites too, squares of one pixel, so any renderer shows the same hard edges at any zoom.

use crate::math::{Bounds, Fx, Rect, Vec2};
use crate::particles::definition::Visitor;
use crate::simd::One;
use crate::sprite::color::tint;
use crate::sprite::warp::Window;
use crate::sprite::{BUFFER_LEN, Batch, Blend, Color, Look, Pose, Shape, Sprite};

const SMALL_REACH: Fx = Fx::from_int(16);
/// The pixels within this reach can be counted in 32 bits.
const MAX_REACH: Fx = Fx::from_int(30_000);

pub(crate) fn pixelate(batch: Batch<'_>, area: Rect, visit: &mut Visitor<'_>) {
    let (shape, look) = (batch.look.shape, Look::new(Shape::SQUARE, batch.look.blend));
    let mut pixels = heapless::Vec::<Sprite, BUFFER_LEN>::new();
    let mut put = |[x, y]: [i32; 2], color| {
        pixels.extend([Sprite {
            position: Vec2::from((x, y)) + (Fx::ONE / 2, Fx::ONE / 2),
            size: Fx::ONE,
            color,
        }]);
        if pixels.is_full() {
            visit(Batch::new(look, &pixels));
            pixels.clear();
        }
    };
    let (first, end) = (
        [area.min.x.floor(), area.min.y.floor()],
        [area.max.x.floor() + 1, area.max.y.floor() + 1],
    );
    for (sprite, pose) in batch.posed_sprites().filter(|(sprite, _)| sprite.size.round() > 0) {
        let (width, Vec2 { x, y }) = (sprite.size.round(), sprite.position);
        // Its corner goes on a whole pixel, so that it keeps its form as it moves.
        let height = (shape.aspect() * width).round().max(1);
        let snap = |centre: Fx, side: i32| {
            Fx::from((centre - Fx::from(side) / 2).round()) + Fx::from(side) / 2
        };
        let position = Vec2 { x: snap(x, width), y: snap(y, height) };
        let (mut has_any, mut is_small) =
            (false, width == 1 || (width == 2 && shape.as_texture().is_none()));
        if width > 1 || height > 1 || pose != Pose::UPRIGHT {
            let (sprites, poses) =
                ([Sprite { position, size: width.into(), color: Color::WHITE }], [pose]);
            let single = Batch::new(Look::new(shape, Blend::ALPHA), &sprites).with_poses(&poses);
            let Vec2 { x, y } = single.extent(0) + (2, 2);
            let reach = Vec2 { x: x.min(MAX_REACH), y: y.min(MAX_REACH) };
            let [min, max] = [position - reach, position + reach]
                .map(|corner| [corner.x.floor(), corner.y.floor()]);
            // Whether a small sprite covers any pixel must not depend on the band that is being drawn.
            is_small &= reach.x.max(reach.y) <= SMALL_REACH;
            let (first, end) = if is_small {
                (min, max)
            } else {
                (
                    [0, 1].map(|axis| min[axis].max(first[axis])),
                    [0, 1].map(|axis| max[axis].min(end[axis])),
                )
            };
            if first[0] >= end[0] || first[1] >= end[1] {
                continue;
            }
            let window = Window {
                offset: Vec2::ZERO,
                zoom: Fx::ONE,
                first,
                end,
                address: core::ptr::null(),
            };
            let columns = (end[0] - first[0]) as usize;
            let Some(kernels) = single.warp_kernels else { continue };
            (kernels.paint)(&single, &window, &mut { Bounds::NONE }, &mut |piece| {
                for run in piece.runs {
                    for (index, &value) in (run.first..).zip(piece.values_of::<One>(run)) {
                        let texel = piece.texel(One(value as i32)).0 as u32;
                        if texel >> 24 < 128 {
                            continue;
                        }
                        let own = shape.as_texture().map_or(Color::WHITE, |_| {
                            Color::from_premultiplied(texel).with_alpha(255)
                        });
                        let color = tint(One(sprite.color.packed()), One(own.packed()));
                        put(
                            [
                                first[0] + (index % columns) as i32,
                                first[1] + (index / columns) as i32,
                            ],
                            Color::from_packed(color.0),
                        );
                        has_any = true;
                    }
                }
            });
        }
        // A sprite that is too small to cover half of any pixel is one pixel, and does not blink.
        if is_small && !has_any {
            put([position.x.floor(), position.y.floor()], sprite.color);
        }
    }
    if !pixels.is_empty() {
        visit(Batch::new(look, &pixels));
    }
}
