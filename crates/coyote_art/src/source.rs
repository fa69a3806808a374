//! Pictures as text: `@ name` starts a frame, and each letter after it is a pixel.

use crate::Result;

#[derive(Default)]
pub struct Source {
    /// How many frames make a row of the sheet. Otherwise they all do.
    pub columns: Option<usize>,
    /// Whether the first frames are the pieces of a [`terrain`](crate::terrain).
    pub is_terrain: bool,
    pub frames: Vec<Frame>,
}

#[derive(Clone)]
pub struct Frame {
    pub name: String,
    pub rows: Vec<Vec<u8>>,
}

impl Frame {
    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, Vec::len), self.rows.len())
    }
}

impl Source {
    pub fn read(text: &str) -> Result<Self> {
        let mut source = Self::default();
        for (line, number) in text.lines().map(str::trim_end).zip(1..) {
            if let Some(name) = line.strip_prefix("@ ") {
                source.frames.push(Frame { name: name.to_owned(), rows: Vec::new() });
            } else if let Some(count) = line.strip_prefix("columns ") {
                source.columns = Some(count.parse::<std::num::NonZeroUsize>()?.get());
            } else if line == "terrain" {
                source.is_terrain = true;
            } else if !line.is_empty() && !line.starts_with('#') {
                let frame = source.frames.last_mut().ok_or("the first frame has no `@ name`")?;
                if frame.rows.last().is_some_and(|row| row.len() != line.len()) {
                    return Err(format!("line {number} is not as long as the one before").into());
                }
                frame.rows.push(line.into());
            }
        }
        Ok(source)
    }
}
