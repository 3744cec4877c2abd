//! Poses, finer colours and sizes, glows and trails.

use pyrotick::{
    Blend, Canvas, Color, Ease, Flipbook, Layer, Pose, Shape, Sprite, Sprites, Texture,
};

use crate::rig::*;

const CROWD: Layer = STILL.burst(4_000).life(2.0);
static TEXELS: [u32; 4] = [0xff00_00ff, 0xff00_ff00, 0xffff_0000, 0x8080_8080];
static BOOK: Texture = Texture::new(1, 1, &TEXELS);

fn posed(layer: Layer<'_>, ticks: u32) -> Vec<(Sprite, Pose)> {
    let mut all = Vec::new();
    play(layer, ticks).for_each_particle(|sprite, pose| all.push((sprite, pose)));
    all
}

fn rotations(layer: Layer<'_>, ticks: u32) -> Vec<f64> {
    posed(layer, ticks).iter().map(|(_, pose)| pose.rotation().to_degrees()).collect()
}

#[test]
fn a_rotation_is_the_sum_of_its_parts() {
    let one = Layer::new().burst(1).life(2.0).direction(30.0).rotation(10.0);
    for (layer, degrees) in [
        (one.spin(-300.0), 70.0),
        (one.rotation_end(1_010.0), 150.0),
        (one.rotation_from_direction().gravity(0.0, 900.0), 40.0),
        (one.direction(0.0).gravity(0.0, 50.0).align(), 55.0),
    ] {
        assert_all_near(&rotations(layer, 60), &[degrees], 0.05);
    }
    assert_even(rotations(CROWD.rotation_between(20.0, 120.0), 1), 20.0, 120.0);
    assert_even(rotations(CROWD.spin_between(20.0, 120.0), 60), 20.0, 120.0);
}

#[test]
fn deformations_are_independent_and_half_are_mirrored() {
    let poses = posed(CROWD.burst(8_000).deform(0.5, 0.25).mirror(), 1);
    let parts = poses
        .iter()
        .map(|(_, pose)| [pose.across.x, pose.down.y.abs(), pose.down.x].map(|it| it.to_f64()));
    assert_even_together(parts, [[0.5, 1.5], [0.5, 1.5], [-0.25, 0.25]]);
    assert_near(
        poses.iter().filter(|(_, pose)| pose.down.y.to_f64() < 0.0).count() as f64,
        4_000.0,
        200.0,
    );
}

#[test]
fn a_tumble_turns_over_at_its_rate_and_a_twinkle_dips_by_its_depth() {
    let heights = |ticks| {
        posed(CROWD.burst(50).tumble(180.0), ticks)
            .into_iter()
            .map(|(_, pose)| pose.down.y.to_f64())
    };
    for (first, quarter_turn_on) in heights(1).zip(heights(31)) {
        assert_near(first.hypot(quarter_turn_on), 1.0, 0.001);
    }
    let alphas =
        posed(CROWD.twinkle(0.6, 3.0), 9).into_iter().map(|(sprite, _)| sprite.color.alpha());
    assert_all_near(
        &[alphas.clone().min(), alphas.max()].map(|it| it.unwrap().into()),
        &[102.0, 255.0],
        2.0,
    );
}

#[test]
fn a_streak_is_as_long_as_its_way_and_ends_at_its_particle() {
    let streak =
        Layer::new().burst(1).direction(90.0).speed(600.0).shape(Shape::STREAK).stretch(0.1);
    for (ticks, tail) in [(2, 20.0), (30, 60.0)] {
        let (sprite, pose) = posed(streak, ticks)[0];
        assert_all_near(&floats(pose.across * sprite.size), &[0.0, 4.0 + tail], 0.1);
        assert_near(sprite.position.y.to_f64() + tail / 2.0, 10.0 * f64::from(ticks), 0.05);
    }
}

#[test]
fn flipbooks_go_by_age_by_rate_or_at_random() {
    let frames = |flipbook, ticks| {
        posed(CROWD.shape(Shape::texture(&BOOK)).flipbook(flipbook), ticks)
            .into_iter()
            .map(|(_, pose)| pose.frame)
    };
    assert_eq!(
        [1, 29, 31, 119].map(|ticks| frames(Flipbook::LIFE, ticks).max().unwrap()),
        [0, 0, 1, 3]
    );
    assert_eq!(
        [5, 6, 23, 24].map(|ticks| frames(Flipbook::rate(10.0), ticks).max().unwrap()),
        [0, 1, 3, 0]
    );
    assert!(frames(Flipbook::RANDOM, 1).eq(frames(Flipbook::RANDOM, 99)));
    for frame in 0..4 {
        assert_near(
            frames(Flipbook::RANDOM, 1).filter(|&it| it == frame).count() as f64,
            1_000.0,
            120.0,
        );
    }
}

#[test]
fn colours_come_from_a_palette_a_gradient_or_variance_at_both_ends() {
    const REDS: &[Color] = &[Color::hex(0), Color::hex(0x800000), Color::hex(0xff0000)];
    let channels = |layer, ticks| {
        sprites(&play(layer, ticks)).into_iter().map(|it| it.color.to_array().map(f64::from))
    };
    for red in [0.0, 128.0, 255.0] {
        assert_near(
            channels(CROWD.palette(REDS), 1).filter(|it| it[0] == red).count() as f64,
            1_333.0,
            130.0,
        );
    }
    assert_even(channels(CROWD.gradient(REDS), 1).map(|it| it[0] + 0.5), 0.0, 256.0);
    let varied = CROWD.color(Color::hex(0x808080)).color_variance(Color::rgba(127, 127, 0, 0));
    assert_even_together(channels(varied, 1).map(|it| [it[0], it[1]]), [[0.5, 255.5]; 2]);
    // Half of the ends would be under 0, and stop there before they are mixed in.
    let fading = CROWD.color_end(Color::BLACK).color_end_variance(Color::rgba(100, 0, 0, 0));
    assert_near(
        channels(fading, 60).map(|it| it[0]).sum::<f64>() / 4_000.0,
        (255.0 + 25.0) / 2.0,
        1.5,
    );
}

#[test]
fn variance_stops_at_zero_and_sizes_have_two_ends() {
    let sizes_at = |layer, ticks| sizes(&play(layer, ticks));
    assert_all_near(&sizes_at(CROWD.burst(1).size(10.0).size_end(50.0), 30), &[20.0], 0.01);
    let varied = sizes_at(CROWD.size(10.0).size_variance(20.0), 1);
    assert_near(varied.iter().filter(|&&size| size == 0.0).count() as f64, 1_000.0, 120.0);
    assert_even(varied.into_iter().filter(|&size| size > 0.0), 0.0, 30.0);
    let alive = census(&mut play(CROWD.life(0.0).life_variance(1.0), 0), 61);
    assert_all_near(&[0, 29, 60].map(|tick| alive[tick] as f64), &[1_967.0, 1_000.0, 0.0], 120.0);
}

#[test]
fn a_trail_fades_evenly_along_the_way_behind_a_glow_and_a_particle() {
    let comet = Layer::new()
        .burst(1)
        .direction(0.0)
        .speed(240.0)
        .offset(0.0, 10.5)
        .size(12.0)
        .blend(Blend::ADD);
    for ticks in [45, 46, 47] {
        let particles =
            play(comet.color(Color::hex(0x808080)).trail(0.5, 1.0, 11).glow(1.5, 0.5), ticks);
        let mut shapes = Vec::new();
        particles.for_each_sprite(|look, _| shapes.push(look.shape.name()));
        shapes.dedup();
        assert_eq!(shapes, ["ribbon", "glow", "disc"]);
        let mut pixels = [0; 200 * 21];
        Canvas::xrgb(&mut pixels, 200).draw(&particles);
        for behind in 12..150 {
            let level = pixels[10 * 200 + 4 * ticks as usize - behind] & 255;
            assert_near(level.into(), 128.0 * (1.0 - behind as f64 / 120.0).max(0.0), 5.0);
        }
    }
}

#[test]
fn an_ease_without_a_curve_acts_on_the_way_to_the_end() {
    let layer = STILL.burst(1).size(40.0).size_end(0.0).color_end(Color::BLACK);
    for (ease, way) in
        [(Ease::Linear, 0.25), (Ease::In, 0.0625), (Ease::Out, 0.4375), (Ease::Smooth, 0.15625)]
    {
        let sprite = sprites(&play(layer.size_ease(ease).color_ease(ease), 15))[0];
        assert_near(sprite.size.to_f64(), 40.0 * (1.0 - way), 0.05);
        assert_near(sprite.color.to_array()[0].into(), 255.0 * (1.0 - way), 1.5);
    }
}
