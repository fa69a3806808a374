//! Tiled's maps, in XML or JSON, as drafts.

mod classes;
mod data;
mod element;
mod library;
mod object;
mod schema;
mod tileset;
pub(crate) mod world;
mod xml;

use std::{path::Path, sync::Arc};

use bevy::math::{DVec2, I64Vec2, dvec2};

use crate::{
    FindingUnit, Properties,
    draft::{Chunk, Content, Draft, Label, Layer, TileSource, Tiles, span},
    error::{LevelError, Result, from_json, quoted},
    files::Files,
    limits::Budget,
};
use classes::Classes;
use library::Library;
use tileset::{Palette, Tilesets};

/// bevy_ecs_tiled ends an infinite map no higher than the first chunk under y = 0. The same
/// origin lines its art up.
const CHUNK_ROWS: i64 = 16;

pub(crate) fn parse_map(text: &str) -> Result<schema::Map> {
    let map: schema::Map = if is_xml(text) { xml::map_file(text)? } else { from_json(text)? };
    if map.maps.is_some() || map.kind.eq_ignore_ascii_case("world") {
        let first = map.maps.iter().flatten().next();
        let example = first.map(|map| format!(", such as {}", quoted(&map.file_name)));
        return Err(LevelError::new(format!(
            "this is a Tiled world, and not one level; give one of its maps{}",
            example.unwrap_or_default()
        )));
    }
    if !map.kind.is_empty() && !map.kind.eq_ignore_ascii_case("map") {
        return Err(wrong_kind(&map.kind, "map"));
    }
    if !map.orientation.trim().eq_ignore_ascii_case("orthogonal") {
        return Err(LevelError::new(format!(
            "the map's orientation is {}, and a platformer needs \"orthogonal\"; in Tiled, set it \
             under Map > Map Properties",
            quoted(&map.orientation)
        )));
    }
    Ok(map)
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn wrong_kind(found: &str, wanted: &str) -> LevelError {
    LevelError::new(format!("the file holds a {}, where a Tiled {wanted} is needed", quoted(found)))
}

pub(crate) async fn read(
    path: &Path,
    mut map: schema::Map,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Result<Draft> {
    let missing = |name: &str| LevelError::new(format!("this is no Tiled map: it has no `{name}`"));
    let tile_width = map.tilewidth.ok_or_else(|| missing("tilewidth"))?;
    let tile_size = dvec2(tile_width, map.tileheight.ok_or_else(|| missing("tileheight"))?);
    if !tile_size.cmpgt(DVec2::ZERO).all() {
        return Err(LevelError::new(format!("the tile size must be above 0, not {tile_size}")));
    }
    let declared =
        [map.width.ok_or_else(|| missing("width"))?, map.height.ok_or_else(|| missing("height"))?];
    let source_layers = map.layers.take().ok_or_else(|| missing("layers"))?;

    let mut warnings = Vec::new();
    let classes = Classes::near(path, files).await.unwrap_or_else(|error| {
        warnings.push(format!("the defaults of classes are not known, as {error}"));
        Classes::default()
    });
    let library =
        Library::gather(path, &map.tilesets, &source_layers, classes, files, budget).await?;
    let tilesets = library.tilesets(path, &map.tilesets, budget)?;
    let mut reader = Reader {
        path,
        tile_size,
        is_infinite: map.infinite,
        library: &library,
        tilesets,
        budget,
        layers: vec![],
    };
    reader.add_layers(source_layers, &Group { parallax: DVec2::ONE, ..Group::default() })?;
    let layers = reader.layers;

    let chunks = layers.iter().flat_map(|layer| match &layer.content {
        Content::Tiles(tiles) if map.infinite => &tiles.chunks[..],
        _ => &[],
    });
    let (first, mut end) = span(chunks).unwrap_or((I64Vec2::ZERO, declared.map(i64::from).into()));
    if map.infinite && first.y < 0 && end.y <= 0 {
        end.y = CHUNK_ROWS;
    }
    Ok(Draft {
        file: path.to_owned(),
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        has_lasting_ids: true,
        top_left: first.as_dvec2() * tile_size,
        size: (end - first).as_dvec2() * tile_size,
        tile_size,
        properties: library.classes.fill(&map.class, &map.properties, &Properties::default()),
        layers,
        warnings,
        ..Draft::default()
    })
}

struct Reader<'a> {
    path: &'a Path,
    tile_size: DVec2,
    is_infinite: bool,
    library: &'a Library,
    tilesets: Tilesets,
    budget: &'a mut Budget,
    layers: Vec<Layer>,
}

/// What a layer takes from the groups that it is in.
#[derive(Default)]
struct Group {
    labels: Vec<Arc<Label>>,
    offset: DVec2,
    parallax: DVec2,
    is_hidden: bool,
}

impl Reader<'_> {
    fn add_layers(&mut self, layers: Vec<schema::Layer>, outer: &Group) -> Result<()> {
        for mut layer in layers {
            let (name, class) = (layer.name.clone(), layer.class.clone());
            let properties =
                self.library.classes.fill(&class, &layer.properties, &Properties::default());
            let label = Arc::new(Label { name, class, properties, ..Label::default() });
            let parallax = [layer.parallaxx, layer.parallaxy].map(|factor| factor.unwrap_or(1.0));
            let group = Group {
                labels: [label].into_iter().chain(outer.labels.clone()).collect(),
                offset: outer.offset + dvec2(layer.offsetx, layer.offsety),
                parallax: outer.parallax * DVec2::from(parallax),
                is_hidden: outer.is_hidden || layer.visible == Some(false),
            };
            self.budget.spend_items(
                group.labels.iter().map(|label| 1 + label.properties.weight()).sum(),
            )?;
            let content = match layer.kind.to_lowercase().as_str() {
                "group" => {
                    self.add_layers(layer.layers, &group)?;
                    continue;
                }
                "tilelayer" => self.tiles(&mut layer).map(Content::Tiles),
                "objectgroup" => self.objects(std::mem::take(&mut layer.objects)),
                "imagelayer" => Ok(Content::Other(FindingUnit::Image)),
                other => Err(LevelError::new(format!("{} is no type of layer", quoted(other)))),
            };
            let content = content.map_err(|e| e.at(format!("layer {}", quoted(&layer.name))))?;
            let Group { labels, offset, parallax, is_hidden } = group;
            let is_parallax = !parallax.abs_diff_eq(DVec2::ONE, 1e-6);
            self.layers.push(Layer { labels, offset, is_hidden, is_parallax, content });
        }
        Ok(())
    }

    fn objects(&mut self, objects: Vec<schema::Object>) -> Result<Content> {
        let objects = objects.into_iter().map(|object| {
            let id = object.id;
            object::read(object, self.path, &self.tilesets, self.library, self.budget)
                .map_err(|error| error.at(format_args!("object {id}")))
        });
        Ok(Content::Objects(objects.collect::<Result<_>>()?))
    }

    fn tiles(&mut self, layer: &mut schema::Layer) -> Result<Tiles> {
        let mut sources = layer.chunks.take().unwrap_or_default();
        let is_missing = sources.is_empty() && !self.is_infinite;
        if let Some(data) = layer.data.take().or(is_missing.then(|| schema::Data::Ids(Vec::new())))
        {
            sources.push(schema::Chunk {
                x: 0,
                y: 0,
                width: layer.width,
                height: layer.height,
                data,
            });
        }
        let mut palette = Palette::new(&self.tilesets, self.tile_size);
        let mut chunks = Vec::new();
        for source in sources {
            let count = u64::from(source.width) * u64::from(source.height);
            self.budget.spend_cells(count)?;
            let size = [source.width, source.height];
            let mut cells = data::decode(source.data, &layer.encoding, &layer.compression, size)?;
            cells.iter_mut().for_each(|cell| *cell = palette.number_of(*cell));
            let corner = I64Vec2::new(source.x.into(), source.y.into());
            chunks.push(Chunk { corner, size: size.map(i64::from).into(), cells });
        }
        self.budget.spend_items(palette.stamps.len())?;
        let (chunks, stamps) = (chunks.into(), palette.stamps);
        Ok(Tiles { cell_size: self.tile_size, chunks, stamps, source: TileSource::Painted })
    }
}
