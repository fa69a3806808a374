//! The tilesets and templates that a map refers to.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    classes::Classes,
    is_xml, schema,
    tileset::{Tileset, Tilesets},
    wrong_kind, xml,
};
use crate::{
    error::{LevelError, Result, from_json},
    files::{Files, resolve},
    limits::{Budget, FILES},
    load::text_of,
};

#[derive(Default)]
pub(super) struct Library {
    pub classes: Classes,
    tilesets: BTreeMap<PathBuf, Arc<Tileset>>,
    templates: BTreeMap<PathBuf, schema::Template>,
    /// A template numbers its tile in its own way.
    numberings: BTreeMap<PathBuf, Tilesets>,
}

/// A file that is yet to be read, and the file that refers to it.
enum Wanted {
    Tileset(PathBuf, PathBuf),
    Template(PathBuf, PathBuf),
}

impl Library {
    /// Tilesets and templates can refer to each other, so all are read before any is used.
    pub async fn gather(
        map: &Path,
        listed: &[schema::Tileset],
        layers: &[schema::Layer],
        classes: Classes,
        files: &mut impl Files,
        budget: &mut Budget,
    ) -> Result<Self> {
        let (mut library, mut tilesets) = (Self { classes, ..Self::default() }, BTreeMap::new());
        let mut wanted = Vec::new();
        want_templates(map, layers, &mut wanted);
        listed.iter().rev().for_each(|tileset| want_for(map, tileset, &mut wanted));
        while let Some(next) = wanted.pop() {
            match next {
                Wanted::Tileset(path, referrer) if !tilesets.contains_key(&path) => {
                    let bytes = files.fetch(&path, "tileset", &referrer).await?;
                    let tileset =
                        parse_tileset(text_of(&path, &bytes)?).map_err(|e| e.in_file(&path))?;
                    want_for(&path, &tileset, &mut wanted);
                    tilesets.insert(path, tileset);
                }
                Wanted::Template(path, referrer) if !library.templates.contains_key(&path) => {
                    let bytes = files.fetch(&path, "template", &referrer).await?;
                    let text = text_of(&path, &bytes)?;
                    let template =
                        if is_xml(text) { xml::template_file(text) } else { from_json(text) };
                    let template = template.map_err(|e| e.in_file(&path))?;
                    template.tileset.iter().for_each(|set| want_for(&path, set, &mut wanted));
                    wanted.extend(template_of(&path, &template.object));
                    library.templates.insert(path, template);
                }
                _ => {}
            }
            if tilesets.len() + library.templates.len() > FILES {
                return Err(LevelError::new(format!("a map may refer to {FILES} files at most")));
            }
        }

        for (path, source) in tilesets {
            let tileset = Tileset::new(&source, &path, &library, budget);
            let tileset = tileset.map_err(|e| e.in_file(&path))?;
            library.tilesets.insert(path, Arc::new(tileset));
        }
        let numberings = library.templates.iter().map(|(path, template)| {
            Ok((path.clone(), library.tilesets(path, template.tileset.as_slice(), budget)?))
        });
        library.numberings = numberings.collect::<Result<_>>()?;
        Ok(library)
    }

    /// The tilesets that `file` lists, whether they are in it or not.
    pub fn tilesets(
        &self,
        file: &Path,
        listed: &[schema::Tileset],
        budget: &mut Budget,
    ) -> Result<Tilesets> {
        let numbered = listed.iter().map(|entry| {
            let first =
                entry.firstgid.ok_or_else(|| LevelError::new("a tileset has no `firstgid`"))?;
            let path = entry.source.as_ref().map(|source| resolve(file, source));
            Ok(match path.and_then(|path| self.tilesets.get(&path)) {
                Some(external) => (first, external.clone()),
                None => (first, Arc::new(Tileset::new(entry, file, self, budget)?)),
            })
        });
        numbered.collect::<Result<_>>().map(Tilesets::new).map_err(|error| error.in_file(file))
    }

    /// The template that an object in `file` names, then the one that that names, and so on. Each
    /// has the tilesets that its tile is in.
    pub fn lineage(
        &self,
        file: &Path,
        object: &schema::Object,
    ) -> Result<Vec<(&schema::Object, Option<&Tilesets>)>> {
        const DEEPEST: usize = 16;
        let mut lineage: Vec<(&schema::Object, _)> = Vec::new();
        let mut next = object.template.as_ref().map(|name| resolve(file, name));
        while let Some((path, template)) = next.and_then(|path| self.templates.get_key_value(&path))
        {
            if lineage.iter().any(|(known, _)| std::ptr::eq(*known, &template.object)) {
                return Err(LevelError::new("the template refers to itself").in_file(path));
            }
            if lineage.len() == DEEPEST {
                let cause = format!("templates may refer to each other {DEEPEST} deep at most");
                return Err(LevelError::new(cause).in_file(path));
            }
            lineage.push((&template.object, self.numberings.get(path)));
            next = template.object.template.as_ref().map(|name| resolve(path, name));
        }
        Ok(lineage)
    }
}

fn parse_tileset(text: &str) -> Result<schema::Tileset> {
    let source: schema::Tileset =
        if is_xml(text) { xml::tileset_file(text)? } else { from_json(text)? };
    if !source.kind.is_empty() && !source.kind.eq_ignore_ascii_case("tileset") {
        return Err(wrong_kind(&source.kind, "tileset"));
    }
    if source.source.is_some() {
        return Err(LevelError::new(
            "a tileset's file cannot refer to another tileset, or to itself",
        ));
    }
    Ok(source)
}

/// Asks for a tileset's own file, or for the templates of its tiles' shapes.
fn want_for(file: &Path, tileset: &schema::Tileset, wanted: &mut Vec<Wanted>) {
    let own_file = |name: &String| Wanted::Tileset(resolve(file, name), file.to_owned());
    wanted.extend(tileset.source.as_ref().map(own_file));
    for tile in &tileset.tiles {
        want_templates(file, tile.objectgroup.as_slice(), wanted);
    }
}

fn want_templates(file: &Path, layers: &[schema::Layer], wanted: &mut Vec<Wanted>) {
    for layer in layers {
        wanted.extend(layer.objects.iter().filter_map(|object| template_of(file, object)));
        want_templates(file, &layer.layers, wanted);
    }
}

fn template_of(file: &Path, object: &schema::Object) -> Option<Wanted> {
    Some(Wanted::Template(resolve(file, object.template.as_ref()?), file.to_owned()))
}
