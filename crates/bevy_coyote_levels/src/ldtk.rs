//! LDtk's projects as drafts.

mod layer;
mod schema;
mod tiles;

use std::path::Path;

use bevy::math::{DVec2, Vec2, dvec2, vec2};

use crate::{
    draft::Draft,
    error::{LevelError, Result, from_json, quoted},
    files::{Files, resolve},
    limits::{Budget, FILES},
    load::text_of,
};

/// A level that cannot be read is a draft with a fault.
pub(crate) async fn read(
    path: &Path,
    text: &str,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Result<Vec<Draft>> {
    let schema::Project { defs, default_grid_size, world_layout, levels, worlds } =
        from_json(text)?;
    let definitions = defs.ok_or_else(|| {
        LevelError::new("this is no LDtk project: it has no `defs`. For a .ldtkl, give its .ldtk")
    })?;
    let tile_size = default_grid_size.filter(|&size| size > 0.0).unwrap_or(16.0);
    let only_world = schema::World { identifier: String::new(), world_layout, levels };

    let mut drafts = Vec::new();
    for world in [only_world].into_iter().chain(worlds) {
        let mut next_in_line = Vec2::ZERO;
        for level in world.levels {
            if drafts.len() == FILES {
                return Err(LevelError::new(format!("a project may have {FILES} levels at most")));
            }
            let size = dvec2(level.px_wid.into(), level.px_hei.into());
            // A linear layout leaves the places out of the file.
            let top_left = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => next_in_line.with_y(0.0),
                Some("LinearVertical") => next_in_line.with_x(0.0),
                _ => vec2(level.world_x, level.world_y),
            };
            next_in_line += size.as_vec2();
            let mut draft = Draft {
                file: path.to_owned(),
                name: level.identifier.clone(),
                iid: level.iid.clone().unwrap_or_default(),
                has_lasting_ids: level.iid.is_some(),
                world: world.identifier.clone(),
                depth: level.world_depth,
                world_position: vec2(top_left.x, -top_left.y - size.y as f32),
                size,
                tile_size: DVec2::splat(tile_size),
                ..Draft::default()
            };
            draft.fault = fill(&mut draft, level, &definitions, files, budget).await.err();
            drafts.push(draft);
        }
    }
    if drafts.is_empty() { Err(LevelError::new("the project has no levels")) } else { Ok(drafts) }
}

async fn fill(
    draft: &mut Draft,
    mut level: schema::Level,
    definitions: &schema::Definitions,
    files: &mut impl Files,
    budget: &mut Budget,
) -> Result<()> {
    let mut file = draft.file.clone();
    if let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none())
    {
        file = resolve(&draft.file, name);
        let bytes = files.fetch(&file, "level", &draft.file).await?;
        level = from_json(text_of(&file, &bytes)?).map_err(|error| error.in_file(&file))?;
    }
    layer::fill(draft, level, definitions, budget)
        .map_err(|error| in_level(error, draft).in_file(&file))
}

/// Names the level, unless it is named after its file.
pub(crate) fn in_level(error: LevelError, draft: &Draft) -> LevelError {
    if draft.file.file_stem().is_some_and(|stem| stem == draft.name.as_str()) {
        error
    } else {
        error.at(format_args!("level {}", quoted(&draft.name)))
    }
}
