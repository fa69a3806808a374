//! A TrueType font whose outlines are squares, so that at a size of 10 each is one pixel.

use write_fonts::{
    FontBuilder,
    read::tables::glyf::CurvePoint,
    tables::{
        cmap::Cmap,
        glyf::{Contour, GlyfLocaBuilder, SimpleGlyph},
        head::Head,
        hhea::Hhea,
        hmtx::{Hmtx, LongMetric},
        maxp::Maxp,
        name::{Name, NameRecord},
    },
    types::{GlyphId, NameId},
};

use crate::{
    Result,
    source::{Frame, Source},
};

/// In font units.
const PIXEL: i16 = 128;
const ROWS_ABOVE_BASELINE: i16 = 7;

pub fn ttf(source: &Source) -> Result<Vec<u8>> {
    let missing = source.frames.iter().find(|frame| frame.name == "?").ok_or("it has no `?`")?;
    let (mut glyphs, mut metrics, mut characters) = (GlyfLocaBuilder::new(), vec![], vec![]);
    for (frame, id) in [missing].into_iter().chain(&source.frames).zip(0..) {
        let glyph = outline(frame);
        let advance = (frame.size().0 as u16 + 1) * PIXEL as u16;
        metrics.push(LongMetric::new(advance, glyph.bbox.x_min));
        glyphs.add_glyph(&glyph)?;
        if id > 0 {
            let character = if frame.name == "space" { ' ' } else { frame.name.parse()? };
            characters.push((character, GlyphId::new(id)));
        }
    }
    let (glyf, loca, format) = glyphs.build();
    let count = metrics.len().try_into()?;
    let head = Head {
        units_per_em: 10 * PIXEL as u16,
        index_to_loc_format: format as i16,
        ..Head::default()
    };
    let hhea = Hhea {
        ascender: (8 * PIXEL).into(),
        descender: (-2 * PIXEL).into(),
        number_of_h_metrics: count,
        ..Hhea::default()
    };
    // Windows, Unicode and US English, which every reader of fonts knows.
    let family = NameRecord::new(3, 1, 0x409, NameId::FAMILY_NAME, "Coyote".to_owned().into());

    let mut font = FontBuilder::new();
    font.add_table(&head)?.add_table(&hhea)?.add_table(&Maxp::new(count))?;
    font.add_table(&glyf)?.add_table(&loca)?.add_table(&Hmtx::new(metrics, Vec::new()))?;
    font.add_table(&Cmap::from_mappings(characters)?)?.add_table(&Name::new(vec![family]))?;
    Ok(font.build())
}

fn outline(frame: &Frame) -> SimpleGlyph {
    let mut glyph = SimpleGlyph::default();
    for (row, down) in frame.rows.iter().zip(0..) {
        let top = ROWS_ABOVE_BASELINE - down;
        for (_, x) in row.iter().zip(0..).filter(|(letter, _)| **letter != b'.') {
            let corners = [(x, top - 1), (x, top), (x + 1, top), (x + 1, top - 1)];
            let points = corners.map(|(x, y)| CurvePoint::on_curve(x * PIXEL, y * PIXEL));
            glyph.contours.push(Contour::from(points.to_vec()));
        }
    }
    glyph.recompute_bounding_box();
    glyph
}
