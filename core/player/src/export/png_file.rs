use std::io::{self, Write};

use png::{ColorType, Compression, Encoder, Writer};

use super::film::Film;

/// Writes one picture from RGBA bytes.
///
/// # Errors
///
/// `out` has failed.
pub fn write_png(
    out: &mut dyn Write,
    size: [usize; 2],
    is_opaque: bool,
    rgba: &[u8],
) -> io::Result<()> {
    let mut writer = encoder(out, size, is_opaque).write_header()?;
    write_frame(&mut writer, is_opaque, rgba)?;
    Ok(writer.finish()?)
}

pub(super) fn write_apng(out: &mut dyn Write, film: &mut Film) -> io::Result<()> {
    let frames = i32::try_from(film.len())
        .map_err(|_| io::Error::other("an APNG has at most 2147483647 frames"))?;
    let is_opaque = film.is_opaque();
    let mut encoder = encoder(out, film.size(), is_opaque);
    encoder.set_compression(Compression::Fast);
    encoder.set_animated(frames.unsigned_abs(), 0)?;
    encoder.set_frame_delay(1, film.fps)?;
    let mut writer = encoder.write_header()?;
    for index in 0..film.len() {
        write_frame(&mut writer, is_opaque, film.frame(index))?;
    }
    Ok(writer.finish()?)
}

fn encoder(
    out: &mut dyn Write,
    [width, height]: [usize; 2],
    is_opaque: bool,
) -> Encoder<'static, &mut dyn Write> {
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(if is_opaque { ColorType::Rgb } else { ColorType::Rgba });
    encoder
}

fn write_frame(
    writer: &mut Writer<&mut dyn Write>,
    is_opaque: bool,
    rgba: &[u8],
) -> io::Result<()> {
    if !is_opaque {
        return Ok(writer.write_image_data(rgba)?);
    }
    let rgb: Vec<_> =
        rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Ok(writer.write_image_data(rgb.as_flattened())?)
}
