//! The reference scenes, against the numbers that define them.

use pyrotick::{Color, Sprite};
use pyrotick_scenes::{FIREWORKS, FOUNTAIN, RADIAL, SNOW};

use crate::{run, sprites, start};

fn offset(sprite: &Sprite, x: f64, y: f64) -> (f64, f64) {
    (sprite.position.x.to_f64() - x, sprite.position.y.to_f64() - y)
}

fn distance_from_centre(sprite: &Sprite) -> f64 {
    let (x, y) = offset(sprite, 400.0, 300.0);
    x.hypot(y)
}

#[test]
fn radial_keeps_200_white_discs_flying_outwards() {
    let mut radial = start(RADIAL);
    run(&mut radial, 120);
    for _ in 0..300 {
        radial.step();
        assert_eq!(radial.len(), 200);
    }
    let mut quadrants = [0; 4];
    for (index, sprite) in sprites(&radial).iter().enumerate() {
        let speed = distance_from_centre(sprite) / (2.0 - index as f64 / 100.0);
        assert!((74.9..125.1).contains(&speed), "{speed}");
        assert_eq!((sprite.size.to_f64(), sprite.color), (4.0, Color::WHITE));
        let (x, y) = offset(sprite, 400.0, 300.0);
        quadrants[usize::from(x < 0.0) * 2 + usize::from(y < 0.0)] += 1;
    }
    assert!(quadrants.iter().all(|&count| count > 30), "{quadrants:?}");
    assert_eq!(radial.dropped(), 0);
}

#[test]
fn fireworks_come_in_differing_batches_that_dim_by_smoothstep() {
    let mut show = start(FIREWORKS);
    show.step();
    let first = sprites(&show);
    for tick in 2..=400_u32 {
        show.step();
        let batches =
            (0..7).filter(|batch| (60 * batch + 1..=60 * batch + 210).contains(&tick)).count();
        assert_eq!(show.len(), 40 * batches, "tick {tick}");
        if tick == 61 {
            let second = &sprites(&show)[40..];
            assert!(
                first
                    .iter()
                    .zip(second)
                    .all(|(a, b)| a.position != b.position && a.color != b.color)
            );
        }
        if tick <= 210 {
            let age = f64::from(tick) / 60.0;
            let brightness = 1.0 - (age / 3.5).powi(2) * (3.0 - 2.0 * age / 3.5);
            for (now, born) in sprites(&show).iter().zip(&first) {
                assert!((11.9..60.1).contains(&(distance_from_centre(now) / age)));
                assert_eq!((now.size.to_f64(), now.color.alpha()), (10.0, 255));
                for (now, born) in
                    now.color.to_array().into_iter().zip(born.color.to_array()).take(3)
                {
                    assert!((f64::from(now) - f64::from(born) * brightness).abs() <= 2.0);
                }
            }
        }
    }
}

#[test]
fn snow_starts_with_a_full_sky_and_keeps_a_thousand_flakes() {
    let mut snow = start(SNOW);
    let flakes = sprites(&snow);
    for band in 0..4 {
        let count =
            flakes.iter().filter(|flake| flake.position.y.floor().div_euclid(150) == band).count();
        assert!(count > 100, "{count} flakes in band {band}");
    }
    let (near, far): (Vec<&Sprite>, Vec<_>) =
        flakes.iter().partition(|flake| flake.size.to_f64() > 4.5);
    let mean_alpha = |flakes: &[&Sprite]| {
        flakes.iter().map(|flake| usize::from(flake.color.alpha())).sum::<usize>() / flakes.len()
    };
    assert!(mean_alpha(&near) > mean_alpha(&far) * 3 / 2);

    let mut reborn = 0;
    for _ in 0..600 {
        snow.step();
        let flakes = sprites(&snow);
        assert_eq!(flakes.len(), 1_000);
        assert!(
            flakes
                .iter()
                .map(|flake| offset(flake, 0.0, 0.0))
                .all(|(x, y)| (0.0..=800.0).contains(&x) && (0.0..=600.0).contains(&y))
        );
        reborn += flakes.iter().filter(|flake| flake.position.y.to_f64() == 0.0).count();
    }
    assert!(reborn > 500, "{reborn}");
}

#[test]
fn fountain_keeps_ten_thousand_alive_in_24_bytes_each() {
    let mut fountain = start(FOUNTAIN);
    run(&mut fountain, 300);
    assert!((9_900..10_100).contains(&fountain.len()), "{}", fountain.len());
    assert_eq!(fountain.dropped(), 0);
    assert_eq!(
        4 * (FOUNTAIN.capacity(2_000).words() - FOUNTAIN.capacity(1_000).words()),
        24 * 1_000
    );
}
