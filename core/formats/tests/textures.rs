//! Pictures in effect files.

use std::fs;

use pyrotick::{AsEffect, Color, Effect, Layer, Shape, Texture};
use pyrotick_formats::{Attachment, EffectFile, Fit};

const RED: [u8; 4] = [255, 0, 0, 255];
const HALF_BLUE: [u8; 4] = [0, 0, 255, 128];

fn png([width, height]: [u32; 2], color: png::ColorType, depth: u8, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(png::BitDepth::from_u8(depth).unwrap());
    if color == png::ColorType::Indexed {
        encoder.set_palette(&[255, 0, 0, 0, 0, 255][..]);
        encoder.set_trns(&[255, 128][..]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn flag() -> Vec<u8> {
    png([2, 1], png::ColorType::Rgba, 8, [RED, HALF_BLUE].as_flattened())
}

fn with(text: &str, picture: &Attachment) -> Result<EffectFile, String> {
    let find = &mut |_: &str| Ok(Some(picture.clone()));
    EffectFile::parse_with("a.toml", text.as_bytes(), find).map_err(|error| error.to_string())
}

fn assert_shows(file: &EffectFile, texture: Texture<'_>) {
    assert_eq!(file.as_effect(), &Effect::new(&[Layer::new().shape(Shape::texture(&texture))]));
}

fn texels(width: u32, height: u32, rgba: &[[u8; 4]]) -> Vec<u32> {
    let mut texels = vec![0; Texture::words(width, height)];
    assert!(Texture::prepare(width, height, rgba.as_flattened(), &mut texels));
    texels
}

#[test]
fn every_kind_of_png_gives_its_pixels() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let deep = [RED, HALF_BLUE].as_flattened().iter().flat_map(|&part| [part; 2]).collect();
    for (color, depth, samples, pixels) in [
        (Rgba, 16, deep, [RED, HALF_BLUE]),
        (Indexed, 1, vec![0b0100_0000], [RED, HALF_BLUE]),
        (Rgb, 8, vec![255, 0, 0, 1, 2, 3], [RED, [1, 2, 3, 255]]),
        (Grayscale, 4, vec![0x1f], [[17, 17, 17, 255], [255; 4]]),
        (GrayscaleAlpha, 8, vec![9, 200, 255, 0], [[9, 9, 9, 200], [0; 4]]),
    ] {
        let file = with("texture = 'a'", &Attachment::File(png([2, 1], color, depth, &samples)));
        assert_shows(&file.unwrap(), Texture::new(2, 1, &texels(2, 1, &pixels)));
    }
}

#[test]
fn keys_cut_pivot_filter_and_stretch_it() {
    let picture = Attachment::File(flag());
    let whole = texels(2, 1, &[RED, HALF_BLUE]);
    let plain = Texture::new(2, 1, &whole);
    let (twice, light) = ([0xff00_00ff, 0x8040_0000, 0xc020_0080], [0xff, 0x80_0000, 0x40_0080]);
    for (setting, texture) in [
        ("pivot = 'centre'\nfilter = 'bilinear'", plain),
        ("pivot = [0, 1]\nfilter = 'nearest'", plain.pivot(0.0, 1.0).nearest()),
        ("pivot = 'centroid'", plain.pivot((0.5 * 255.0 + 1.5 * 128.0) / 383.0, 0.5)),
        ("texture_aspect = 3", plain.stretched(3.0)),
        ("texture_alpha = 'twice'", Texture::new(2, 1, &twice)),
        ("texture_alpha = 'light'", Texture::new(2, 1, &light)),
    ] {
        assert_shows(&with(&format!("texture = 'a'\n{setting}"), &picture).unwrap(), texture);
    }

    let shades: Vec<_> = (0..8).map(|shade| [shade, 0, 0, 255]).collect();
    let sheet = Attachment::Rgba { size: [4, 2], bytes: shades.concat() };
    let frames: Vec<_> = shades.chunks(2).flat_map(|frame| texels(2, 1, frame)).collect();
    let file = with("texture = 'a'\nframes = [2, 2]", &sheet).unwrap();
    assert_shows(&file, Texture::new(2, 1, &frames));
}

#[test]
fn wrong_keys_are_errors() {
    for (text, words) in [
        ("texture = 3", "1:11: `texture` must be the name of a PNG file"),
        ("texture = 'a'\nshape = 'disc'", "2:1: `shape` does not go with `texture`"),
        ("texture = 'a'\nframes = [3, 1]", "2:10: `frames` must cut the picture of 2 x 1"),
        ("texture = 'a'\nframes = [0, 1]", "from 1 to 65536 frames"),
        ("texture = 'a'\npivot = [nan, 0]", "2:9: `pivot` must be at most a frame's size outside"),
        ("texture = 'a'\nfilter = 'neerest'", "did you mean `nearest`?"),
        ("pivot = 'centroid'", "1:1: `pivot` does nothing without `texture`"),
    ] {
        let message = with(text, &Attachment::File(flag())).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_missing_or_damaged_picture_is_a_warning_and_a_soft_disc() {
    let text = "texture = 'a.png'\nframes = [5, 3]\npivot = [900, 0]\nburst = 1";
    for (file, cause) in [
        (EffectFile::parse("a.toml", text.as_bytes()).unwrap(), "is missing"),
        (with(text, &Attachment::File(flag()[..50].into())).unwrap(), "is damaged"),
        (with(text, &Attachment::File(b"GIF89a".into())).unwrap(), "is not a PNG, JPEG or TIFF"),
    ] {
        let [warning] = file.warnings() else { panic!("{:?}", file.warnings()) };
        assert!(
            warning.to_string().starts_with(&format!("a.toml:1:11: the texture `a.png` {cause}"))
        );
        assert!(file.to_toml().ends_with(text));

        let mut particles = pyrotick::Particles::new(file.clone(), file.block()).unwrap();
        particles.burst((0, 0), 1);
        let mut alphas = Vec::new();
        pyrotick::Sprites::for_each_sprite(&particles, |look, _| {
            let disc = look.shape.as_texture().unwrap();
            let side = disc.size()[0] as usize;
            alphas.extend(
                disc.frame(0)[side * side / 2..][..side / 2].iter().map(|texel| texel >> 24),
            );
        });
        assert!(
            alphas.is_sorted() && alphas[0] < 5 && alphas[alphas.len() - 1] > 250,
            "{alphas:?}"
        );
    }
}

#[test]
fn pictures_past_a_limit_are_refused() {
    let blank = |[width, height]: [u32; 2]| {
        let samples = vec![0; (width.div_ceil(8) * height) as usize];
        Attachment::File(png([width, height], png::ColorType::Grayscale, 1, &samples))
    };
    let message = with("texture = 'a'", &blank([4097, 1])).unwrap_err();
    assert!(message.contains("is 4097 x 1, over the limit of 4096 x 4096"), "{message}");
    for second in ["texture = 'b'", "texture = 'a'\nframes = [2, 1]"] {
        let text = format!("[[layer]]\ntexture = 'a'\n[[layer]]\n{second}");
        assert!(with(&text, &blank([4096, 2049])).unwrap_err().contains("limit of 64 MiB"));
    }
}

#[test]
fn written_toml_has_its_pictures_inside_and_rust_has_each_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/Flag #1.PNG"), flag()).unwrap();
    let layer = "[[layer]]\ntexture = 'art\\flag #1.png' # ours\ncolor = '#f00'\n";
    fs::write(folder.path().join("a.toml"), layer.repeat(2)).unwrap();
    let file = EffectFile::open(folder.path().join("a.toml")).unwrap();

    let texels = texels(2, 1, &[RED, HALF_BLUE]);
    let texture = Texture::new(2, 1, &texels);
    let layers = [Layer::new().color(Color::hex(0xff0000)).shape(Shape::texture(&texture)); 2];
    let mut fit = Fit::default();
    fit.scale = Some(1.0);
    for text in [file.to_toml(), file.fitted(&fit).unwrap().to_toml()] {
        let alone = EffectFile::parse("b.toml", text.as_bytes()).unwrap();
        assert_eq!((alone.as_effect(), alone.warnings()), (&Effect::new(&layers), &[][..]));
    }
    assert_eq!(file.to_toml().matches("\" # ours\n").count(), 2);
    assert_eq!(file.to_rust("a").matches("static TEXELS").count(), 1);
}

/// The colours near the top left, top right and bottom left of a file in `tests/pictures`, and its size.
fn corners(bytes: &[u8]) -> ([[u8; 3]; 3], [u32; 2]) {
    let file = with("texture = 'a'", &Attachment::File(bytes.into())).unwrap();
    assert_eq!(file.warnings(), []);
    let texture = *file.as_effect().shapes().next().unwrap().as_texture().unwrap();
    let [width, height] = texture.size();
    let color = |at: u32| *texture.frame(0)[at as usize].to_le_bytes().first_chunk().unwrap();
    ([0, width - 1, width * (height - 1)].map(color), [width, height])
}

#[test]
fn every_kind_of_jpeg_gives_its_pixels_the_right_way_up() {
    let read = |name| {
        fs::read(format!("{}/tests/pictures/{name}.jpg", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let colors = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let greys = [[76; 3], [150; 3], [29; 3]];
    for (name, wanted) in [
        ("baseline", colors),
        ("progressive", colors),
        ("cmyk", colors),
        ("turned", colors),
        ("grey", greys),
    ] {
        let (found, size) = corners(&read(name));
        let mut pairs = found.as_flattened().iter().zip(wanted.as_flattened());
        assert!(
            size == [32, 16] && pairs.all(|(one, other)| one.abs_diff(*other) < 8),
            "{name}: {found:?}"
        );
    }
    let whole = read("baseline");
    let cut = with("texture = 'a'", &Attachment::File(whole[..whole.len() - 20].into())).unwrap();
    assert!(cut.warnings()[0].message().contains("is damaged (it is cut off)"));
}

#[test]
fn a_tiff_is_turned_as_its_orientation_says() {
    // It is stored as 1 2 3 above 4 5 6. These are the corners by the TIFF standard's table.
    let wanted =
        [[1, 3, 4], [3, 1, 6], [6, 4, 3], [4, 6, 1], [1, 4, 3], [4, 1, 6], [6, 3, 4], [3, 6, 1]];
    for (orientation, wanted) in (1_u16..).zip(wanted) {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
        let mut image = encoder.new_image::<tiff::encoder::colortype::Gray8>(3, 2).unwrap();
        image.encoder().write_tag(tiff::tags::Tag::Orientation, orientation).unwrap();
        image.write_data(&[1, 2, 3, 4, 5, 6]).unwrap();
        let size = if orientation > 4 { [2, 3] } else { [3, 2] };
        assert_eq!(corners(bytes.get_ref()), (wanted.map(|grey| [grey; 3]), size), "{orientation}");
    }
    let palette = Attachment::File(include_bytes!("pictures/palette.tif").into());
    assert!(
        with("texture = 'a'", &palette).unwrap().warnings()[0].message().contains("not supported")
    );
}
