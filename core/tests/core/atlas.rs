//! The picture and the quads that a GPU draws.

use pyrotick::{
    Atlas, Batch, Blend, BlendKind, Color, Effect, Flipbook, Look, Quad, Shape, Sprite, Texture,
};

use crate::rig::*;

static TEXELS: [u32; 4] = [0xff00_00ff, 0xff00_ff00, 0xffff_0000, 0x8080_8080];
static BOOK: Texture = Texture::new(1, 1, &TEXELS);

/// The quad of one sprite, with a fifth of full opacity.
fn quad_of(atlas: &Atlas, shape: Shape<'_>, blend: Blend) -> (BlendKind, Quad) {
    let (sprite, mut quads) = ([Sprite::new((0, 0), 8, Color::rgba(255, 0, 255, 51))], Vec::new());
    let batch = Batch::new(Look::new(shape, blend), &sprite);
    assert_eq!(atlas.for_each_quad(&batch, |kind, quad| quads.push((kind, quad))), 0);
    quads[0]
}

fn first_texel(atlas: &Atlas, rgba: &[u8], shape: Shape<'_>) -> [u8; 4] {
    let [left, top, ..] = quad_of(atlas, shape, Blend::ALPHA).1.uv;
    let [width, height] = atlas.size().map(f32::from);
    rgba.as_chunks().0[(top * height * width + left * width) as usize]
}

#[test]
fn quads_show_their_own_part_of_the_atlas() {
    let layers = [Shape::texture(&BOOK), Shape::TRIANGLE]
        .map(|shape| STILL.burst(1).shape(shape).size(8.0).rotation(90.0));
    let layers = [layers[0].flipbook(Flipbook::LIFE), layers[1].offset(5.0, 20.0)];
    let (mut particles, mut rgba) = (start(Effect::new(&layers)), Vec::new());
    particles.fire((0, 0));
    run(&mut particles, 50);
    let atlas = Atlas::bake(particles.effect().shapes(), &mut rgba).unwrap().y_up(100.0);
    let mut quads = Vec::new();
    atlas.for_each_quad(&particles, |_, quad| quads.push(quad));
    let [width, height] = atlas.size().map(f32::from);
    let texel = |[left, top, right, bottom]: [f32; 4], u: f32, v: f32| {
        let (x, y) = ((left + (right - left) * u) * width, (top + (bottom - top) * v) * height);
        rgba.as_chunks::<4>().0[y as usize * width as usize + x as usize]
    };
    assert_eq!(texel(quads[0].uv, 0.5, 0.5), [128; 4]);
    assert_eq!([0.1, 0.9].map(|u| texel(quads[1].uv, u, 0.2)), [[255; 4], [0; 4]]);
    assert_eq!(
        quads[1].corners().map(|(place, _)| place.map(f32::round)),
        [[9.0, 84.0], [9.0, 76.0], [1.0, 76.0], [1.0, 84.0]]
    );
}

#[test]
fn colours_are_premultiplied_and_light_has_no_alpha() {
    let atlas = Atlas::new([Shape::DISC]).unwrap();
    for (blend, kind, color) in [
        (Blend::ALPHA, BlendKind::Alpha, [0.2, 0.0, 0.2, 0.2]),
        (Blend::ADD, BlendKind::Add, [0.2, 0.0, 0.2, 0.0]),
        (Blend::PREMULTIPLIED, BlendKind::Premultiplied, [1.0, 0.0, 1.0, 0.2]),
        (Blend::MULTIPLY, BlendKind::Multiply, [0.2, 0.0, 0.2, 0.2]),
        (Blend::SCREEN, BlendKind::Screen, [0.2, 0.0, 0.2, 0.2]),
    ] {
        let (given, quad) = quad_of(&atlas, Shape::DISC, blend);
        assert_eq!((given, blend.kind(), quad.color), (kind, kind, color));
    }
}

#[test]
fn a_texture_of_pure_light_keeps_its_colour() {
    let (light, mut rgba) = (Texture::new(1, 1, &[0x0010_2040]), vec![9; 40]);
    let atlas = Atlas::bake([Shape::texture(&light)], &mut rgba).unwrap();
    assert_eq!(first_texel(&atlas, &rgba, Shape::texture(&light)), [0x40, 0x20, 0x10, 0]);
}

#[test]
fn straight_alpha_is_in_the_picture_and_in_the_quads() {
    let mist = Texture::new(1, 1, &[0x8080_8080]);
    let shapes = [Shape::texture(&mist), Shape::DISC];
    let atlas = Atlas::new(shapes).unwrap().with_straight_alpha();
    let mut rgba = vec![0; 4 * atlas.size().map(usize::from).iter().product::<usize>()];
    atlas.paint(shapes, &mut rgba).unwrap();
    assert_eq!(
        shapes.map(|shape| first_texel(&atlas, &rgba, shape)),
        [[255, 255, 255, 128], [255, 255, 255, 0]]
    );
    assert_eq!(quad_of(&atlas, Shape::DISC, Blend::ADD).1.color, [1.0, 0.0, 1.0, 0.2]);
}

#[test]
fn textures_that_cut_the_same_texels_differently_each_have_a_place() {
    let wide = Texture::new(2, 1, &TEXELS);
    let shapes = [Shape::texture(&BOOK), Shape::texture(&wide)];
    let atlas = Atlas::new(shapes).unwrap();
    let widths = shapes.map(|shape| {
        let [left, _, right, _] = quad_of(&atlas, shape, Blend::ALPHA).1.uv;
        (right - left) * f32::from(atlas.size()[0])
    });
    assert_eq!(widths, [1.0, 2.0]);
}

#[test]
fn sprites_of_a_shape_that_was_not_baked_are_counted() {
    let layers = [STILL.burst(3).shape(Shape::STAR), STILL.burst(2)];
    let mut particles = start(Effect::new(&layers));
    particles.fire((0, 0));
    particles.step();
    let mut drawn = 0;
    let missing = Atlas::new([Shape::DISC]).unwrap().for_each_quad(&particles, |_, _| drawn += 1);
    assert_eq!((drawn, missing), (2, 3));
}
