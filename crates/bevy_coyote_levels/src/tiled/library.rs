//! The tilesets and templates that a map refers to.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    is_xml, schema,
    tileset::{Tileset, Tilesets},
    wrong_kind, xml,
};
use crate::{
    error::{LevelError, Result, from_json},
    files::{Files, resolve},
    limits::FILES,
    load::text_of,
};

#[derive(Default)]
pub(super) struct Library {
    tilesets: BTreeMap<PathBuf, Arc<Tileset>>,
    templates: BTreeMap<PathBuf, Template>,
}

pub(super) struct Template {
    pub object: schema::Object,
    /// A template numbers its tile in its own way.
    pub tilesets: Tilesets,
}

impl Library {
    pub async fn gather(
        map: &Path,
        tilesets: &[schema::Tileset],
        layers: &[schema::Layer],
        files: &mut impl Files,
    ) -> Result<Self> {
        let mut library = Self::default();
        library.fetch_tilesets(map, tilesets, files).await?;

        let mut wanted = Vec::new();
        list_templates(layers, &mut |name| wanted.push((resolve(map, name), map.to_owned())));
        while let Some((path, referrer)) = wanted.pop() {
            if library.templates.contains_key(&path) {
                continue;
            }
            library.check_count()?;
            let bytes = files.fetch(&path, "template", &referrer).await?;
            let text = text_of(&path, &bytes)?;
            let source = if is_xml(text) { xml::template_file(text) } else { from_json(text) };
            let schema::Template { tileset, object } = source.map_err(|e| e.in_file(&path))?;
            library.fetch_tilesets(&path, tileset.as_slice(), files).await?;
            let tilesets = library.tilesets(&path, tileset.as_slice())?;
            wanted.extend(object.template.iter().map(|name| (resolve(&path, name), path.clone())));
            library.templates.insert(path, Template { object, tilesets });
        }
        Ok(library)
    }

    async fn fetch_tilesets(
        &mut self,
        referrer: &Path,
        tilesets: &[schema::Tileset],
        files: &mut impl Files,
    ) -> Result<()> {
        for source in tilesets.iter().filter_map(|tileset| tileset.source.as_ref()) {
            let path = resolve(referrer, source);
            if !self.tilesets.contains_key(&path) {
                self.check_count()?;
                let bytes = files.fetch(&path, "tileset", referrer).await?;
                let tileset =
                    parse_tileset(text_of(&path, &bytes)?).map_err(|e| e.in_file(&path))?;
                self.tilesets.insert(path, Arc::new(tileset));
            }
        }
        Ok(())
    }

    fn check_count(&self) -> Result<()> {
        if self.tilesets.len() + self.templates.len() >= FILES {
            return Err(LevelError::new(format!("a map may refer to {FILES} files at most")));
        }
        Ok(())
    }

    /// The tilesets that `file` lists, whether they are in it or not.
    pub fn tilesets(&self, file: &Path, listed: &[schema::Tileset]) -> Result<Tilesets> {
        let numbered = listed.iter().map(|entry| {
            let first =
                entry.firstgid.ok_or_else(|| LevelError::new("a tileset has no `firstgid`"))?;
            let path = entry.source.as_ref().map(|source| resolve(file, source));
            Ok(match path.and_then(|path| self.tilesets.get(&path)) {
                Some(external) => (first, external.clone()),
                None => (first, Arc::new(Tileset::new(entry)?)),
            })
        });
        numbered.collect::<Result<_>>().map(Tilesets::new).map_err(|error| error.in_file(file))
    }

    /// The template that an object in `file` names, then the one that that names, and so on.
    pub fn lineage(&self, file: &Path, object: &schema::Object) -> Result<Vec<&Template>> {
        const DEEPEST: usize = 16;
        let mut lineage: Vec<&Template> = Vec::new();
        let mut next = object.template.as_ref().map(|name| resolve(file, name));
        while let Some((path, template)) = next.and_then(|path| self.templates.get_key_value(&path))
        {
            if lineage.iter().any(|&known| std::ptr::eq(known, template)) {
                return Err(LevelError::new("the template refers to itself").in_file(path));
            }
            if lineage.len() == DEEPEST {
                let cause = format!("templates may refer to each other {DEEPEST} deep at most");
                return Err(LevelError::new(cause).in_file(path));
            }
            lineage.push(template);
            next = template.object.template.as_ref().map(|name| resolve(path, name));
        }
        Ok(lineage)
    }
}

fn parse_tileset(text: &str) -> Result<Tileset> {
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
    Tileset::new(&source)
}

fn list_templates(layers: &[schema::Layer], found: &mut impl FnMut(&str)) {
    for layer in layers {
        layer.objects.iter().filter_map(|object| object.template.as_deref()).for_each(&mut *found);
        list_templates(&layer.layers, found);
    }
}
