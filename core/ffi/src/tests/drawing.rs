use pyrotick::display::{LedPanel, PowerLimit};
use pyrotick::{Atlas, Camera, Canvas, Color, Particles, Wiring};
use pyrotick_formats::EffectFile;

use super::*;
use crate::api::effects::pyro_fire;
use crate::api::gpu::*;
use crate::api::leds::*;
use crate::api::pixels::*;
use crate::api::sprites::*;

const MIXED: &str = "frame = [40, 30]
[[layer]]\nburst = 300\nblend = 'add'\ncolor = '#ff800080'
[[layer]]\nburst = 5\nshape = 'star'\nspin = [90, 400]\ncolor = 'random'
[[layer]]\nburst = 6\nblend = 'multiply'\nshape = 'ring'
[[layer]]\nburst = 7\nblend = 'screen'";

/// An effect in the middle of a tick, here and in Rust.
fn both(
    name: &CStr,
    source: &PyroSource,
    file: EffectFile,
) -> (PyroWorld, Particles<EffectFile, Vec<u32>>) {
    let (world, mut own) = (new_world(0), Particles::new(file.clone(), file.block()).unwrap());
    ok(pyro_fire(world, add(world, name, source), vec(20.0, 15.0), None));
    own.fire((20, 15));
    ok(beside(own.advance(0.21), pyro_advance(world, time(0.21))));
    (world, own)
}

fn mixed() -> (PyroWorld, Particles<EffectFile, Vec<u32>>) {
    both(TEXT, &of_text(MIXED), EffectFile::parse("it", MIXED.as_bytes()).unwrap())
}

type Draw<T> =
    unsafe extern "C" fn(PyroWorld, *const PyroCanvas, usize, *mut T, usize) -> PyroStatus;

fn check_format<T: Clone + PartialEq + From<u8>>(
    draw: Draw<T>,
    open: for<'a> fn(&'a mut [T], usize) -> Canvas<'a>,
    each: usize,
) {
    let (world, own) = mixed();
    for clears in [0, 1] {
        let (offset, zoom) = (vec(3.0, 2.0), fixed(1.5));
        let given = PyroCanvas {
            width: 50,
            height: 9,
            top: 14,
            offset,
            zoom,
            background: 0x203040ff,
            clears: Flag(clears),
        };
        let [mut pixels, mut expected] = [0; 2].map(|_| vec![T::from(7); 50 * 9 * each]);
        let mut canvas = open(&mut expected, 50).at_row(14).with_camera(Camera::new((3, 2), 1.5));
        if clears == 1 {
            canvas.clear(Color::hex(0x203040));
        }
        canvas.draw(&own);
        let (start, len) = (pixels.as_mut_ptr(), pixels.len());
        assert_eq!(unsafe { draw(world, &given, size_of_val(&given), start, len - 1) }, PYRO_SHORT);
        ok(unsafe { draw(world, &given, size_of_val(&given), start, len) });
        assert!(pixels == expected);
    }
}

#[test]
fn a_strip_of_each_format_has_the_engines_pixels() {
    check_format(pyro_draw_xrgb, |all, width| Canvas::xrgb(all, width), 1);
    check_format(pyro_draw_rgba, |all, width| Canvas::rgba(all, width), 4);
    check_format(
        pyro_draw_rgba_premultiplied,
        |all, width| Canvas::rgba_premultiplied(all, width),
        4,
    );
    check_format(pyro_draw_rgb565, |all, width| Canvas::rgb565(all, width), 1);
    check_format(pyro_draw_rgb565_be, |all, width| Canvas::rgb565_be(all, width), 2);
}

#[test]
fn leds_have_the_engines_levels_in_the_order_of_their_wire() {
    let (world, own) = mixed();
    let (on, mut panel) = (Flag(1), LedPanel::new(vec![[0; 3]; 8 * 6], 8));
    let plain = PyroLeds { width: 8, height: 6, ..PyroLeds::default() };
    let rich = PyroLeds {
        milliamps: 200,
        correction: 0xffb0f0ff,
        white: 0xffb060ff,
        brightness: 99,
        by_columns: on,
        is_serpentine: on,
        starts_at_bottom: on,
        is_green_first: on,
        has_white: on,
        is_dithered: on,
        ..plain
    };
    let draw = |leds: PyroLeds, len| {
        let mut levels = vec![0; len];
        ok(unsafe { pyro_set_leds(world, &leds, size_of_val(&leds)) });
        ok(unsafe { pyro_draw_leds(world, time(0.02), levels.as_mut_ptr(), len) });
        levels
    };
    panel.show(own.effect());
    panel.draw_after(&own, 0.02);
    assert!(panel.colors(Wiring::ROWS).flatten().eq(draw(plain, 144)));

    panel.set_power_limit(PowerLimit::milliamps(200));
    panel.set_correction(Color::hex(0xffb0f0));
    panel.set_white(Color::hex(0xffb060));
    panel.set_brightness(99);
    panel.set_dithered(true);
    panel.draw_after(&own, 0.02);
    let expected = panel.rgbw(Wiring::COLUMNS.serpentine().starting_at_bottom());
    let levels = draw(rich, 192);
    assert!(levels.iter().any(|&level| level > 9));
    assert!(expected.flat_map(|[red, green, blue, white]| [green, red, blue, white]).eq(levels));
}

#[test]
fn quads_and_vertices_are_those_of_the_atlas_in_runs_of_one_blending() {
    use PyroBlend::*;
    let (world, own) = mixed();
    for (is_straight, expected_runs) in [
        (false, &[(PYRO_OVER, 0, 305), (PYRO_MULTIPLY, 305, 6), (PYRO_SCREEN, 311, 7)][..]),
        (
            true,
            &[
                (PYRO_ADD, 0, 300),
                (PYRO_OVER, 300, 5),
                (PYRO_MULTIPLY, 305, 6),
                (PYRO_SCREEN, 311, 7),
            ],
        ),
    ] {
        let atlas = Atlas::new(own.effect().shapes()).unwrap().y_up(30.0);
        let atlas = if is_straight { atlas.with_straight_alpha() } else { atlas };
        let [mut rgba, mut expected_rgba] = [0; 2].map(|_| vec![0; 4 * 256 * 256]);
        atlas.paint(own.effect().shapes(), &mut expected_rgba).unwrap();
        ok(unsafe { pyro_paint_atlas(world, is_straight, rgba.as_mut_ptr(), rgba.len()) });
        assert!(rgba == expected_rgba);

        let (mut runs, mut quads, mut vertices) =
            ([PyroRun::default(); 4], [PyroQuad::default(); 318], [PyroVertex::default(); 4 * 318]);
        let (straight_alpha, size, mut expected) =
            (Flag(is_straight.into()), size_of::<PyroBatch>(), Vec::new());
        let mut batch = PyroBatch {
            runs: runs.as_mut_ptr(),
            run_capacity: 4,
            top_y: 30.0,
            y_is_up: Flag(1),
            straight_alpha,
            ..PyroBatch::default()
        };
        assert_eq!(
            (
                unsafe {
                    pyro_list_vertices(world, &mut batch, size, vertices.as_mut_ptr(), 4 * 318 - 1)
                },
                batch.count
            ),
            (PYRO_SHORT, 318)
        );
        ok(unsafe { pyro_list_vertices(world, &mut batch, size, vertices.as_mut_ptr(), 4 * 318) });
        ok(unsafe { pyro_list_quads(world, &mut batch, size, quads.as_mut_ptr(), 318) });
        assert!(
            runs[..batch.run_count]
                .iter()
                .map(|run| (run.blend, run.first, run.count))
                .eq(expected_runs.iter().copied())
        );
        atlas.for_each_quad(&own, |_, quad| expected.push(quad));
        assert!(expected.iter().map(|&quad| PyroQuad::from(quad)).eq(quads));
        assert!(
            expected
                .iter()
                .flat_map(|quad| quad.corners())
                .eq(vertices.iter().map(|it| (it.position, it.uv)))
        );
        assert_eq!(
            vertices[0].color,
            if is_straight { [255, 128, 0, 128] } else { [128, 64, 0, 0] }
        );
    }
}

#[test]
fn sprites_with_their_looks_make_the_same_quads_as_the_header_says() {
    let path = c"../scenes/effects/coins.toml";
    for (world, own) in [
        mixed(),
        both(path, &PyroSource::default(), EffectFile::open(path.to_str().unwrap()).unwrap()),
    ] {
        let (mut sprites, mut poses, mut looks) =
            ([PyroSprite::default(); 999], [PyroPose::default(); 999], [PyroLook::default(); 9]);
        let mut lists = PyroSpriteLists {
            sprites: sprites.as_mut_ptr(),
            poses: poses.as_mut_ptr(),
            capacity: 999,
            looks: looks.as_mut_ptr(),
            look_capacity: 9,
            ..PyroSpriteLists::default()
        };
        ok(unsafe { pyro_list_sprites(world, &mut lists, size_of::<PyroSpriteLists>()) });
        let mut expected = Vec::new();
        Atlas::new(own.effect().shapes())
            .unwrap()
            .for_each_quad(&own, |_, quad| expected.push(quad));
        let looks = looks[..lists.look_count].iter().flat_map(|look| {
            (look.first..look.first + look.count).map(move |at| (look, at as usize))
        });
        assert!(
            looks.clone().map(|(_, at)| at).eq(0..expected.len())
                && looks.clone().any(|(look, _)| look.is_posed)
        );
        for (PyroLook { unit, is_posed, is_premultiplied, .. }, at) in looks {
            let PyroSprite { position, size, color } = sprites[at];
            let pose = if *is_posed {
                poses[at]
            } else {
                PyroPose { across: [1.0, 0.0], down: [0.0, 1.0], uv: unit.uv }
            };
            let turn = |[x, y]: [f32; 2]| {
                [0, 1].map(|axis| size * (x * pose.across[axis] + y * pose.down[axis]))
            };
            let (centre, alpha) = (
                turn(unit.centre),
                if *is_premultiplied { 1.0 } else { f32::from(color[3]) / 255.0 },
            );
            let color = [0, 1, 2, 3].map(|at| {
                f32::from(color[at]) / 255.0 * unit.color[at] * if at < 3 { alpha } else { 1.0 }
            });
            let made = [
                &[position[0] + centre[0], position[1] + centre[1]][..],
                &turn(unit.across),
                &turn(unit.down),
                &pose.uv,
                &color,
            ]
            .concat();
            let expected: [f32; 14] = bytemuck::cast(expected[at]);
            assert!(
                made.iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-4),
                "{made:?} {expected:?}"
            );
        }
    }
}
