//! Between images and PNG, TIFF, gzip and base64.

use std::fmt::Display;
use std::io::{Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use flate2::read::{GzDecoder, ZlibDecoder};
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::{Flaw, Image, MAX_INFLATED_BYTES};

fn damaged(cause: impl Display) -> Flaw {
    let cause = cause.to_string().replace(char::is_control, " ");
    Flaw::Damaged(format!("is damaged ({})", cause.trim_end_matches('.')))
}

/// Reads a file by its contents, since names say little. Its pixels may take `room` bytes.
pub(super) fn decode(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes, room),
        [b'M', b'M', 0, 42, ..] | [b'I', b'I', 42, 0, ..] => decode_tiff(bytes, room),
        _ => Err(Flaw::Damaged("is not a PNG or TIFF image".into())),
    }
}

/// Reads base64 of an image file, which may have gzip or zlib around it.
pub(crate) fn decode_text(text: &[u8], room: usize) -> Result<Image, Flaw> {
    let digits: Vec<_> = text
        .iter()
        .copied()
        .filter(|&digit| !digit.is_ascii_whitespace() && digit != b'=')
        .collect();
    let bytes = STANDARD_NO_PAD.decode(digits).map_err(|_| damaged("it is not base64"))?;
    match bytes[..] {
        [0x1f, 0x8b, ..] => decode(&inflate(GzDecoder::new(&bytes[..]))?, room),
        [method, flags, ..]
            if method & 15 == 8 && u16::from_be_bytes([method, flags]) % 31 == 0 =>
        {
            decode(&inflate(ZlibDecoder::new(&bytes[..]))?, room)
        }
        _ => decode(&bytes, room),
    }
}

fn inflate(packed: impl Read) -> Result<Vec<u8>, Flaw> {
    let mut bytes = Vec::new();
    packed.take(MAX_INFLATED_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() > MAX_INFLATED_BYTES { Err(Flaw::too_much_data()) } else { Ok(bytes) }
}

fn decode_png(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let size = decoder.read_header_info().map_err(damaged)?.size().into();
    Image::measure(size, room)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    from_samples(size, frame.color_type.samples(), samples)
}

fn decode_tiff(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    use tiff::ColorType::{Gray, GrayA, Multiband, RGB, RGBA};
    const PREMULTIPLIED: u16 = 1;
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = decoder.dimensions().map_err(damaged)?.into();
    Image::measure(size, room)?;
    let unusual = || Flaw::Damaged("is a kind of TIFF that is not read; save it as a PNG".into());
    let channels = match decoder.colortype().map_err(damaged)? {
        Gray(8 | 16) => 1,
        GrayA(8 | 16) | Multiband { bit_depth: 8 | 16, num_samples: 2 } => 2,
        RGB(8 | 16) => 3,
        RGBA(8 | 16) => 4,
        _ => return Err(unusual()),
    };
    let samples = match decoder.read_image().map_err(damaged)? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(unusual()),
    };
    let mut image = from_samples(size, channels, samples).map_err(|_| unusual())?;
    let extras = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(damaged)?;
    if extras.is_some_and(|extras| extras.first() == Some(&PREMULTIPLIED)) {
        for [color @ .., alpha] in image.rgba.as_chunks_mut::<4>().0 {
            let alpha = u32::from(*alpha).max(1);
            *color = color.map(|part| ((255 * u32::from(part) + alpha / 2) / alpha).min(255) as u8);
        }
    }
    Ok(image)
}

fn from_samples(size: [u32; 2], channels: usize, samples: Vec<u8>) -> Result<Image, Flaw> {
    if samples.len() != channels * (size[0] * size[1]) as usize {
        return Err(damaged("pixels are missing"));
    }
    let widen = |pixel: &[u8]| match *pixel {
        [red, green, blue] => [red, green, blue, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [pixel[0], pixel[0], pixel[0], 255],
    };
    let rgba = match channels {
        4 => samples,
        _ => samples.chunks(channels).map(widen).collect::<Vec<_>>().into_flattened(),
    };
    Ok(Image { size, rgba, is_grey: channels < 3 })
}

/// `image` as the `data:` URL of a PNG.
pub(crate) fn to_url(image: &Image) -> String {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut file| file.write_image_data(&image.rgba));
    written.expect("an image has the pixels of its size, and memory takes any write");
    format!("data:image/png;base64,{}", STANDARD.encode(bytes))
}
