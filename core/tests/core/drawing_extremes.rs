//! Poses, textures, atlases and particles without memory, at the ends of their ranges.

use core::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use pyrotick::*;

use crate::blending::{Target, any_color};
use crate::extremes::{any_layer, number};
use crate::math::{any_fx, any_vec2};
use crate::poses::FIGURES;
use crate::rig::*;

fn any_shape() -> impl Strategy<Value = Shape<'static>> {
    static TEXELS: [u32; 9_000] = [0x8040_2010; 9_000];
    let side = || select(&[0, 1, 2, 3, 4_096, 4_097, u32::MAX]);
    let texture =
        (side(), side(), select(&[0, 1, 3, 9_000]), number(-1e9, 1e9), number(0.0, 4e4), 0..4);
    let texture = texture.prop_map(|(width, height, words, pivot, aspect, variant)| {
        let texture = Texture::new(width, height, &TEXELS[..words]);
        assert!(texture.frame(u32::MAX).len() <= words);
        Shape::texture(Box::leak(Box::new(match variant {
            0 => texture.pivot(pivot, -pivot),
            1 => texture.stretched(aspect).nearest(),
            2 => texture.pivot_at_centroid(),
            _ => texture,
        })))
    });
    prop_oneof![select(&FIGURES), number(0.0, 4e4).prop_map(Shape::rectangle), texture]
}

fn any_posed_sprite() -> impl Strategy<Value = (Sprite, Pose)> {
    let pose = (any_vec2(), any_vec2(), any::<u32>()).prop_map(|(across, down, frame)| {
        let mut pose = Pose::turned(Angle::from_bits(frame)).stretched(across.x, down.y);
        if frame % 2 == 0 {
            (pose.across, pose.down) = (across, down);
        }
        pose.frame = frame;
        pose
    });
    (any_vec2(), any_fx(), any_color(), pose)
        .prop_map(|(position, size, color, pose)| (Sprite::new(position, size, color), pose))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_pose_of_any_shape_is_drawn_alike_in_one_band_or_two(
        all in prop::collection::vec(any_posed_sprite(), 12),
        (shape, target) in (any_shape(), select(&Target::ALL)),
        blend in select(&[Blend::ALPHA, Blend::ADD, Blend::PREMULTIPLIED, Blend::MULTIPLY, Blend::SCREEN]),
        (offset, zoom) in prop_oneof![Just((Vec2::ZERO, Fx::ONE)), (any_vec2(), any_fx())],
        (width, posed) in (select(&[1, 9, 17]), select(&[0, 1, 12])),
        left in select(&[0, 0, 0, 32_767, usize::MAX]),
    ) {
        let (sprites, poses): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let batch = batch(shape, blend, &sprites).with_poses(&poses[..posed]);
        let band = |top, rows: usize| target.render(rows * width, width, |canvas| {
            let mut canvas = canvas.at_row(top).at_column(left).with_camera(Camera::new(offset, zoom));
            canvas.clear(Color::hex(0x406080));
            canvas.draw(&batch);
        });
        prop_assert_eq!(band(0, 7), [band(0, 3), band(3, 4)].concat());
    }

    #[test]
    fn any_sprite_becomes_a_finite_quad_within_its_atlas(
        all in prop::collection::vec(any_posed_sprite(), 3),
        (shape, bytes) in (any_shape(), select(&[0, 3, 1 << 16])),
    ) {
        let atlas = Atlas::new([shape]).unwrap().y_up(-1e9);
        let [width, height] = atlas.size().map(usize::from);
        prop_assert_eq!(atlas.paint([shape], &mut vec![0; bytes]).is_ok(), bytes >= 4 * width * height);
        let (sprites, poses): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        for quad in atlas.quads(&batch(shape, Blend::ADD, &sprites).with_poses(&poses)) {
            for (place, uv) in quad.corners() {
                prop_assert!(place.iter().all(|it| it.is_finite()) && uv.iter().all(|it| (0.0..=1.0).contains(it)));
            }
        }
    }

    #[test]
    fn a_set_refuses_what_it_does_not_have(
        (members, capacity) in (0..3_usize, select(&[0, 1, 9])),
        (index, words) in (select(&[0, 1, usize::MAX]), select(&[0, 1, 9_999])),
        (place, factor) in (any_vec2(), any_fx()),
    ) {
        let member = |_| start(effect(STILL).capacity(capacity).adjustable());
        let mut set = ParticleSet::new((0..members).map(member).collect::<Vec<_>>());
        let mut empty = ParticleSet::new(Vec::<Running<'_>>::new());
        let emitter = set.fire(index, place);
        prop_assert_eq!(emitter.is_some(), index < members);
        if let Some(emitter) = emitter {
            for (set, has_it) in [(&mut set, true), (&mut empty, false)] {
                let answers = [
                    set.move_to(emitter, -place),
                    set.set_rate_factor(emitter, factor),
                    set.set_scale(emitter, factor),
                    set.set_tint(emitter, Color::TRANSPARENT),
                    set.set_turn(emitter, place.angle()),
                    set.teleport(emitter, place),
                    set.position(emitter).is_some(),
                ];
                set.advance(factor.to_f64());
                prop_assert_eq!((answers, set.stop(emitter)), ([has_it; 7], has_it));
            }
        }
        shift_origin(place, &mut [&mut set]);
        let mut snapshot = vec![0; words];
        prop_assert_eq!(set.save(&mut snapshot).is_ok(), set.restore(&snapshot).is_ok());
    }

    #[test]
    fn a_texture_is_prepared_only_if_all_is_long_enough(
        [width, height] in prop::array::uniform2(select(&[0, 1, 3, 4_097, u32::MAX])),
        [bytes, words] in prop::array::uniform2(select(&[0, 1, 4, 14, 36])),
    ) {
        // Each size, with its halvings rounded up: 3 x 3, 2 x 2 and 1 x 1.
        let needed = match (width, height) {
            (1, 1) => Some((4, 1)),
            (1, 3) | (3, 1) => Some((12, 6)),
            (3, 3) => Some((36, 14)),
            _ => None,
        };
        let fits = needed.is_some_and(|needed| bytes >= needed.0 && words >= needed.1);
        prop_assert_eq!(Texture::prepare(width, height, &vec![9; bytes], &mut vec![0; words]), fits);
    }

    #[test]
    fn any_effect_without_memory_is_refused_or_shows_any_moment(
        layer in any_layer(),
        (capacity, tick_rate) in (select(&[0, 1, 40]), select(&[0, 1, 60, 1_000, u32::MAX])),
        (seed, origin) in (any::<u64>(), any_vec2()),
        tick in select(&[0, 1, 99, 0xffff_ffff, u64::MAX]),
    ) {
        let effect = effect(layer).capacity(capacity);
        let block = vec![!0; effect.stateless_words()];
        let Ok(show) = Stateless::with_tick_rate(effect, block, tick_rate) else { return Ok(()) };
        let (show, mut count) = (show.seed(seed).origin(origin), 0);
        show.at_tick(tick).for_each_sprite(|_, _| count += 1);
        show.at(Duration::new(tick, 999_999_999)).for_each_sprite(|_, _| count += 1);
        prop_assert!(count <= 2 * capacity, "{count}");
    }
}
