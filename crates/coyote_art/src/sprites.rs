//! Sprite sheets.

use std::collections::BTreeMap;

use crate::{
    Result,
    source::{Frame, Source},
    terrain,
};

#[derive(Clone)]
pub struct Palette(BTreeMap<u8, [u8; 4]>);

impl Palette {
    /// A line is a letter, a colour in hex, and its name.
    pub fn read(text: &str) -> Result<Self> {
        let mut palette = Self(BTreeMap::from([(b'.', [0; 4])]));
        palette.add(text).map(|()| palette)
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let rgb = line.get(2..8).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            let rgb = rgb.ok_or_else(|| format!("the palette's `{line}` has no colour"))?;
            self.0.insert(line.as_bytes()[0], (rgb << 8 | 0xff).to_be_bytes());
        }
        Ok(())
    }
}

pub fn png<'a>(source: Source, palette_of: impl Fn(&Frame) -> &'a Palette) -> Result<Vec<u8>> {
    let (width, height) = source.frames.first().ok_or("it has no frames")?.size();
    if let Some(odd) = source.frames.iter().find(|frame| frame.size() != (width, height)) {
        return Err(format!("`{}` is not the size of the first frame", odd.name).into());
    }
    let frames = if source.is_terrain { terrain::expand(&source.frames)? } else { source.frames };
    let columns = source.columns.unwrap_or(frames.len());
    let size = (columns * width, frames.len().div_ceil(columns) * height);

    let mut pixels = vec![[0; 4]; size.0 * size.1];
    for (index, frame) in frames.iter().enumerate() {
        let (left, top) = (index % columns * width, index / columns * height);
        let palette = palette_of(frame);
        for (y, row) in frame.rows.iter().enumerate() {
            for (x, letter) in row.iter().enumerate() {
                let unknown = || {
                    let (name, letter) = (&frame.name, letter.escape_ascii());
                    format!("`{name}` has `{letter}`, which is not in the palette")
                };
                pixels[(top + y) * size.0 + left + x] =
                    *palette.0.get(letter).ok_or_else(unknown)?;
            }
        }
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0.try_into()?, size.1.try_into()?);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(bytes)
}
