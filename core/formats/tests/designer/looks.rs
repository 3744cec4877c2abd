//! Textures in each wrapping, and blends against OpenGL's formula.

use std::io::{Cursor, Write};

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pyrotick::{Canvas, Color, Sprites};
use pyrotick_formats::{Attachment, EffectFile};
use tiff::encoder::{TiffEncoder, colortype};

use crate::{error, parse, plist, run, warnings, without};

const PIXELS: [u8; 8] = [200, 100, 0, 255, 0, 0, 255, 128];
const TEXELS: [u32; 2] = [0xff00_64c8, 0x8080_0000];

fn png(color: png::ColorType, width: u32, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// A big-endian TIFF of one column and two strips, as Particle Designer writes them.
fn tiff(samples: &[u8], extra: u32) -> Vec<u8> {
    let channels = samples.len() as u32 / 2;
    let pair = |first: u32, second: u32| first << 16 | second;
    let mut tags = vec![
        (256, 1, pair(1, 0)),
        (257, 1, pair(2, 0)),
        (258, channels, 8),
        (259, 1, pair(1, 0)),
        (262, 1, pair(2, 0)),
        (273, 2, pair(16, 16 + channels)),
        (277, 1, pair(channels, 0)),
        (278, 1, pair(1, 0)),
        (279, 2, pair(channels, channels)),
    ];
    tags.extend((channels == 4).then_some((338, 1, pair(extra, 0))));
    let mut bytes = [b"MM\0*\0\0\0\x18\0\x08\0\x08\0\x08\0\x08", samples].concat();
    bytes.resize(24, 0);
    bytes.extend([0, tags.len() as u8]);
    for (tag, count, value) in tags {
        bytes.extend([pair(tag, 3), count, value].map(u32::to_be_bytes).as_flattened());
    }
    [bytes, vec![0; 4]].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder =
        flate2::GzBuilder::new().filename("a.png").write(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn embedding(bytes: &[u8], settings: &str) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    plist(&format!("textureImageData={data} blendFuncSource=1 blendFuncDestination=771 {settings}"))
}

/// The texels of the first sprite, which has to be a square.
fn texels(file: &EffectFile) -> Vec<u32> {
    let mut texels = Vec::new();
    run(file, 5).for_each_sprite(|look, _| {
        assert_eq!(look.shape.aspect().to_f64(), 1.0);
        texels = look.shape.as_texture().unwrap().frame(0).into();
    });
    texels
}

#[test]
fn embedded_pictures_are_known_by_their_contents() {
    let plain = png(png::ColorType::Rgba, 2, &PIXELS);
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::best());
    zlib.write_all(&plain).unwrap();
    let mut little_endian = Cursor::new(Vec::new());
    TiffEncoder::new(&mut little_endian)
        .unwrap()
        .write_image::<colortype::RGBA8>(2, 1, &PIXELS)
        .unwrap();
    for (bytes, wanted) in [
        (gzip(&plain), TEXELS),
        (zlib.finish().unwrap(), TEXELS),
        (plain, TEXELS),
        (
            gzip(&png(png::ColorType::GrayscaleAlpha, 2, &[7, 255, 255, 9])),
            [0xff07_0707, 0x0909_0909],
        ),
        (gzip(&tiff(&PIXELS, 2)), TEXELS),
        (tiff(&PIXELS, 2), TEXELS),
        (tiff(&[200, 100, 0, 255, 0, 0, 128, 128], 1), TEXELS),
        (gzip(&tiff(&[1, 2, 3, 4, 5, 6], 0)), [0xff03_0201, 0xff06_0504]),
        (little_endian.into_inner(), TEXELS),
    ] {
        let file = parse(&embedding(&bytes, "textureFileName=absent.png"));
        assert_eq!((texels(&file), warnings(&file)), (wanted.into(), vec![]));
    }
}

#[test]
fn a_file_beside_it_comes_first_whatever_its_folder_was() {
    for path in ["a.png", "art/a.png", "C:\\art\\a.png"] {
        let text = embedding(&tiff(&PIXELS, 2), &format!("textureFileName={path}"));
        let with = |picture: Attachment| {
            let find = &mut |name: &str| Ok((name == "a.png").then(|| picture.clone()));
            texels(&EffectFile::parse_with("a", text.as_bytes(), find).unwrap())
        };
        assert_eq!(with(Attachment::Rgba { size: [1, 1], bytes: vec![255; 4] }), [u32::MAX]);
        assert_eq!(with(Attachment::File(b"damaged".into())), TEXELS);
    }
}

#[test]
fn without_a_picture_there_is_a_warning_and_a_soft_disc() {
    let packed = gzip(&tiff(&PIXELS, 2));
    for (text, cause) in [
        (embedding(&packed[..packed.len() - 20], ""), "the embedded texture is damaged"),
        (embedding(&tiff(&PIXELS, 2)[..40], ""), "the embedded texture is damaged"),
        (plist("textureImageData=!"), "the embedded texture is damaged"),
        (plist("textureImageData= textureFileName=a.png"), "the texture `a.png` is missing"),
        (without(&plist(""), "texture"), "it names no texture"),
    ] {
        let file = parse(&text);
        assert!(
            matches!(warnings(&file)[..], [only] if only.starts_with(cause) && only.ends_with("soft disc is drawn")),
            "{:?}",
            warnings(&file)
        );
        assert_eq!(texels(&file).len(), 32 * 32);
    }
}

#[test]
fn pictures_past_a_limit_are_refused() {
    let wide = png(png::ColorType::Grayscale, 4097, &[0; 4097]);
    assert!(error(&embedding(&wide, "")).contains("limit of 4096 x 4096"));
    assert!(error(&embedding(&gzip(&vec![0; (64 << 20) + 1]), "")).contains("limit of 64 MiB"));
}

#[test]
fn a_blend_without_a_warning_gives_the_pixel_that_opengl_would() {
    let (under, mut exact) = ([0.2_f64, 0.4, 0.6, 1.0], 0);
    let factors = [0, 1, 768, 769, 770, 771, 772, 773, 774, 775];
    let pairs = factors.iter().flat_map(|&source| factors.map(|target| [source, target]));
    let cases = [(false, 0.6), (false, 1.0), (true, 0.6)];
    for (mut pair, (is_grey, opacity)) in pairs.flat_map(|pair| cases.map(|case| (pair, case))) {
        let mut tint = [0.8, 1.0, 0.4, opacity];
        let mut settings = format!(
            "blendFuncSource={} blendFuncDestination={} maxParticles=1 particleLifespan=0.02 \
             particleLifespanVariance=0 startParticleSize=99 finishParticleSize=-1",
            pair[0], pair[1]
        );
        for (channel, value) in ["Red", "Green", "Blue", "Alpha"].iter().zip(tint) {
            settings += &format!(" startColor{channel}={value} finishColor{channel}={value}");
        }
        let (picture, mut texel) = if is_grey {
            (png(png::ColorType::GrayscaleAlpha, 1, &[204, 153]), [0.8, 0.8, 0.8, 0.6])
        } else {
            (png(png::ColorType::Rgba, 1, &[255, 204, 153, 153]), [0.6, 0.48, 0.36, 0.6])
        };
        let file = parse(&embedding(&picture, &settings));
        if !file.warnings().is_empty() {
            continue;
        }
        match (pair, is_grey) {
            ([1, 771], true) => pair[0] = 770,
            ([1, 771], false) => tint[..3].iter_mut().for_each(|part| *part *= opacity),
            _ => {}
        }
        texel = std::array::from_fn(|channel| texel[channel] * tint[channel]);

        let mut pixel = [0; 4];
        let mut canvas = Canvas::rgba_premultiplied(&mut pixel, 1);
        canvas.clear(Color::hex(0x336699));
        canvas.draw(&run(&file, 2));
        for channel in 0..3 {
            let [source, target] = pair.map(|factor: usize| {
                let plain = [texel[channel], texel[3], under[3], under[channel]];
                let value = if factor < 2 { 0.0 } else { plain[(factor - 768) / 2] };
                if factor % 2 == 1 { 1.0 - value } else { value }
            });
            let wanted = 255.0 * f64::min(texel[channel] * source + under[channel] * target, 1.0);
            assert!(
                (f64::from(pixel[channel]) - wanted).abs() < 2.5,
                "{pair:?} {is_grey}: {pixel:?}"
            );
        }
        exact += 1;
    }
    assert_eq!(exact, 13 + 18 + 8);
}
