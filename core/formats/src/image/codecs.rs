//! Between images and PNG, JPEG, TIFF, gzip and base64.

use std::fmt::Display;
use std::io::{Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use flate2::read::{GzDecoder, ZlibDecoder};
use tiff::decoder::DecodingResult;
use tiff::tags::Tag;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Flaw, Image, MAX_INFLATED_BYTES};

fn damaged(cause: impl Display) -> Flaw {
    let cause = cause.to_string().replace(char::is_control, " ");
    Flaw::Damaged(format!("is damaged ({})", cause.trim_end_matches('.')))
}

/// Reads a file by its contents, since names say little. Its pixels may take `room` bytes.
pub(super) fn decode(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes, room),
        [0xff, 0xd8, 0xff, ..] => decode_jpeg(bytes, room),
        [b'M', b'M', 0, 42, ..] | [b'I', b'I', 42, 0, ..] => decode_tiff(bytes, room),
        _ => Err(Flaw::Damaged("is not a PNG, JPEG or TIFF image".into())),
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

fn decode_jpeg(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    const SCAN: &[u8] = &[0xff, 0xda];
    const END: &[u8] = &[0xff, 0xd9];
    let options = DecoderOptions::new_safe().jpeg_set_out_colorspace(ColorSpace::RGB);
    let options =
        options.set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder.info().map_or([0; 2], |info| [info.width, info.height].map(u32::from));
    Image::measure(size, room)?;
    // The decoder would fill in what is missing with grey.
    if !bytes.windows(2).skip_while(|&pair| pair != SCAN).any(|pair| pair == END) {
        return Err(damaged("it is cut off"));
    }
    let image = from_samples(size, 3, decoder.decode().map_err(damaged)?)?;
    let fields = decoder.exif().and_then(|exif| exif::parse_exif(exif).ok()).unwrap_or_default().0;
    let orientation = fields.iter().find(|field| field.tag == exif::Tag::Orientation);
    Ok(upright(image, orientation.and_then(|field| field.value.get_uint(0))))
}

fn decode_tiff(bytes: &[u8], room: usize) -> Result<Image, Flaw> {
    use tiff::ColorType::{Gray, GrayA, Multiband, RGB, RGBA};
    const PREMULTIPLIED: u16 = 1;
    let unusual =
        || Flaw::Damaged("is a kind of TIFF that is not supported; save it as a PNG".into());
    let damaged = |error| match error {
        tiff::TiffError::UnsupportedError(_) => unusual(),
        error => damaged(error),
    };
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = decoder.dimensions().map_err(damaged)?.into();
    Image::measure(size, room)?;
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
        image.unmultiply();
    }
    Ok(upright(image, decoder.find_tag_unsigned(Tag::Orientation).map_err(damaged)?))
}

/// `image` as it is meant to be seen, by the `orientation` from 1 to 8 that TIFF and Exif give it.
fn upright(image: Image, orientation: Option<u32>) -> Image {
    let Some(orientation @ 2..=8) = orientation else { return image };
    let ([width, height], is_transposed) = (image.size, orientation > 4);
    let size = if is_transposed { [height, width] } else { image.size };
    let pixel = |at: u32| {
        let [x, y] =
            if is_transposed { [at / size[0], at % size[0]] } else { [at % size[0], at / size[0]] };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        image.rgba.as_chunks::<4>().0[(y * width + x) as usize]
    };
    Image { size, rgba: (0..width * height).flat_map(pixel).collect(), is_grey: image.is_grey }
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
