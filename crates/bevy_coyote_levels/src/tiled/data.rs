//! A tile layer's cells, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::{Engine, alphabet, engine};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::schema::Data;
use crate::error::{LevelError, Result, quoted};

const BASE64: engine::GeneralPurpose = engine::GeneralPurpose::new(
    &alphabet::STANDARD,
    engine::GeneralPurposeConfig::new()
        .with_decode_padding_mode(engine::DecodePaddingMode::Indifferent),
);

pub(super) fn decode(
    data: Data,
    encoding: &str,
    compression: &str,
    [width, height]: [u32; 2],
) -> Result<Vec<u32>> {
    let count = width as usize * height as usize;
    // Reading one cell too many is enough to know, however far the data would expand.
    let ids = match (data, encoding.trim().to_lowercase().as_str()) {
        (Data::Ids(ids), _) => ids,
        (Data::Encoded(text), "csv" | "") => from_csv(&text, count + 1)?,
        (Data::Encoded(text), "base64") => from_base64(text, compression, count + 1)?,
        (_, other) => return Err(unknown("encoding", other, "csv or base64")),
    };
    let size = format!("its size of {width} × {height} cells");
    match ids.len() {
        found if found > count => Err(LevelError::new(format!("the data expands past {size}"))),
        found if found < count => {
            Err(LevelError::new(format!("the data has only {found} cells, too few for {size}")))
        }
        _ => Ok(ids),
    }
}

fn unknown(what: &str, found: &str, known: &str) -> LevelError {
    LevelError::new(format!("the {what} is {}, and must be {known}", quoted(found)))
}

fn from_csv(text: &str, most: usize) -> Result<Vec<u32>> {
    let words = text.split([',', ' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
    let ids = words.take(most).enumerate().map(|(index, word)| {
        let cause = || format!("cell {} is {}, which is no tile id", index + 1, quoted(word));
        word.parse().map_err(|_| LevelError::new(cause()))
    });
    ids.collect()
}

fn from_base64(text: String, compression: &str, most: usize) -> Result<Vec<u32>> {
    let mut letters = text.into_bytes();
    letters.retain(|letter| !letter.is_ascii_whitespace());
    let packed = BASE64
        .decode(letters)
        .map_err(|error| LevelError::new(format!("the data is not base64: {error}")))?;

    let compression = compression.trim().to_lowercase();
    let damaged =
        |error: io::Error| LevelError::new(format!("the {compression} data is damaged: {error}"));
    let reader: Box<dyn Read> = match compression.as_str() {
        "" | "none" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(zstd(&packed).map_err(damaged)?),
        other => return Err(unknown("compression", other, "zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes).map_err(damaged)?;
    let (ids, rest) = bytes.as_chunks();
    if !rest.is_empty() {
        return Err(LevelError::new("the data ends part of the way through a cell"));
    }
    Ok(ids.iter().copied().map(u32::from_le_bytes).collect())
}

fn zstd(packed: &[u8]) -> io::Result<impl Read + '_> {
    // ruzstd holds a frame's window to its limit only when a decoder is used again.
    let mut decoder = FrameDecoder::new();
    decoder.init(packed).map_err(io::Error::other)?;
    StreamingDecoder::new_with_decoder(packed, decoder).map_err(io::Error::other)
}
