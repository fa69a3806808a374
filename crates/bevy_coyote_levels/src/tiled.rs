//! Tiled's maps, in XML or JSON, as drafts.

mod data;
mod element;
mod library;
mod object;
mod schema;
mod tileset;
mod xml;

use std::{path::Path, sync::Arc};

use bevy::math::{DVec2, I64Vec2, Vec2, dvec2};

use crate::{
    FindingUnit,
    draft::{Chunk, Content, Draft, Label, Layer, Tiles, span},
    error::{LevelError, Result, from_json, quoted},
    files::Files,
    limits::Budget,
};
use library::Library;
use tileset::{Palette, Tilesets};

pub(crate) fn parse_map(text: &str) -> Result<schema::Map> {
    let map: schema::Map = if is_xml(text) { xml::map(text)? } else { from_json(text)? };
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

    let library = Library::gather(path, &map.tilesets, &source_layers, files).await?;
    let tilesets = library.tilesets(path, &map.tilesets)?;
    let mut reader = Reader {
        path,
        tile_size,
        is_infinite: map.infinite,
        library: &library,
        tilesets,
        budget,
        layers: vec![],
    };
    reader.add_layers(source_layers, &[], DVec2::ZERO)?;
    let layers = reader.layers;

    let chunks = layers.iter().flat_map(|layer| match &layer.content {
        Content::Tiles(tiles) if map.infinite => &tiles.chunks[..],
        _ => &[],
    });
    let (first, end) = span(chunks).unwrap_or((I64Vec2::ZERO, declared.map(i64::from).into()));
    Ok(Draft {
        file: path.to_owned(),
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        world: String::new(),
        world_position: Vec2::ZERO,
        top_left: first.as_dvec2() * tile_size,
        size: (end - first).as_dvec2() * tile_size,
        tile_size,
        properties: map.properties,
        layers,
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

impl Reader<'_> {
    fn add_layers(
        &mut self,
        layers: Vec<schema::Layer>,
        groups: &[Arc<Label>],
        offset: DVec2,
    ) -> Result<()> {
        for mut layer in layers {
            let (name, class) = (layer.name.clone(), layer.class.clone());
            let label =
                Label { name, class, properties: layer.properties.clone(), ..Label::default() };
            let labels: Vec<_> = [Arc::new(label)].into_iter().chain(groups.to_vec()).collect();
            self.budget
                .spend_items(labels.iter().map(|label| 1 + label.properties.weight()).sum())?;
            let offset = offset + dvec2(layer.offsetx, layer.offsety);
            let content = match layer.kind.to_lowercase().as_str() {
                "group" => {
                    self.add_layers(layer.layers, &labels, offset)?;
                    continue;
                }
                "tilelayer" => self.tiles(&mut layer).map(Content::Tiles),
                "objectgroup" => self.objects(std::mem::take(&mut layer.objects)),
                "imagelayer" => Ok(Content::Other(FindingUnit::Image)),
                other => Err(LevelError::new(format!("{} is no type of layer", quoted(other)))),
            };
            let content = content.map_err(|e| e.at(format!("layer {}", quoted(&layer.name))))?;
            self.layers.push(Layer { labels, offset, content });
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
        Ok(Tiles { cell_size: self.tile_size, chunks, stamps: palette.stamps, is_int_grid: false })
    }
}
