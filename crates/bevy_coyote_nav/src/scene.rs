//! The level, as read from the `World` on each tick. It is only a cache, so it is not rolled back.

pub(crate) mod mover;
pub(crate) mod terrain;

use bevy::{
    ecs::{change_detection::Tick, entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use bevy_coyote::{FoundZone, PlacedSolid, Solids, Stride, ZoneQuery, prelude::*};

use mover::Mover;
use terrain::{Digest, Feature, Terrain};

#[derive(Default)]
pub(crate) struct Scene {
    /// The features of the solids, and what they were worked out from.
    known: EntityHashMap<(Tick, Vec2, Feature)>,
    /// Of the solids that cannot move.
    fixed: Terrain,
    pub revision: Option<u64>,
    /// The digest and the box of all else that a graph depends on.
    others: Vec<(Digest, Rect)>,
    /// Changes when the terrain does.
    pub sum: u64,
    /// In the order of their ids.
    pub movers: Vec<(Mover, Entity)>,
    /// Solids and zones whose motion cannot be foreseen. Graphs leave them out.
    pub loose: Vec<(Entity, Rect)>,
    pub has_loose_zones: bool,
    pub zones: Vec<(Digest, FoundZone)>,
}

#[derive(SystemParam)]
pub(crate) struct Level<'w, 's> {
    pub solids: Res<'w, Solids>,
    pub zones: ZoneQuery<'w, 's>,
    shapes: Query<'w, 's, (Ref<'static, Solid>, Has<Stride>)>,
    mobile: Query<
        'w,
        's,
        (Entity, &'static Stride, Option<&'static Grounded>, Has<Character>),
        With<Solid>,
    >,
    parents: Query<'w, 's, &'static ChildOf>,
    shuttles: Query<'w, 's, &'static Shuttle>,
}

/// Taking a coin must not make a graph out of date.
fn affects_travel(zone: Zone) -> bool {
    !matches!(zone, Zone::Goal | Zone::Checkpoint | Zone::Pickup | Zone::Way { .. })
}

impl Scene {
    pub fn read(&mut self, level: &Level) {
        if self.revision.replace(level.solids.revision()) != Some(level.solids.revision()) {
            self.read_fixed_solids(level);
        }
        self.others.clear();
        self.movers.clear();
        self.loose.clear();
        self.read_mobile_solids(level);
        let loose_solids = self.loose.len();
        self.read_zones(level);
        self.has_loose_zones = self.loose.len() > loose_solids;
        self.movers.sort_unstable_by_key(|(mover, _)| mover.id);
        self.others.extend(self.movers.iter().map(|(mover, _)| (mover.id, mover.sweep)));
        self.sum = self.others.iter().fold(self.fixed.sum, |sum, one| sum.wrapping_add(one.0.0));
    }

    /// Whether a solid moves, so that no graph of still things has it.
    pub fn is_mobile(&self, solid: Entity) -> bool {
        let movers = self.movers.iter().map(|(_, entity)| entity);
        movers.chain(self.loose.iter().map(|(entity, _)| entity)).any(|&entity| entity == solid)
    }

    pub fn terrain(&self) -> Terrain {
        let others = self.others.iter().map(|&(digest, bounds)| Feature::whole(digest, bounds));
        Terrain {
            sum: self.sum,
            features: self.fixed.features.iter().cloned().chain(others).collect(),
        }
    }

    fn read_fixed_solids(&mut self, level: &Level) {
        self.known.retain(|entity, _| level.shapes.contains(*entity));
        self.fixed = default();
        for PlacedSolid { entity, position, .. } in level.solids.iter() {
            if let Ok((solid, false)) = level.shapes.get(entity) {
                let feature = self.feature_of(entity, solid, position).clone();
                self.fixed.sum = self.fixed.sum.wrapping_add(feature.digest.0);
                self.fixed.features.push(feature);
            }
        }
    }

    fn feature_of(&mut self, entity: Entity, solid: Ref<Solid>, position: Vec2) -> &Feature {
        let work_out = || (solid.last_changed(), position, Feature::of_solid(&solid, position));
        let known = self.known.entry(entity).or_insert_with(work_out);
        if (known.0, known.1) != (solid.last_changed(), position) {
            *known = work_out();
        }
        &known.2
    }

    fn read_mobile_solids(&mut self, level: &Level) {
        for (entity, stride, grounded, is_character) in &level.mobile {
            let (Some(placed), Ok((solid, _))) =
                (level.solids.find(entity), level.shapes.get(entity))
            else {
                continue;
            };
            let PlacedSolid { position, turning, .. } = placed;
            let bounds = placed.solid.bounds().translate(position);
            let look = self.feature_of(entity, solid, Vec2::ZERO).digest;
            let of_parent = || {
                level.parents.iter_ancestors(entity).find_map(|one| level.shuttles.get(one).ok())
            };
            let shuttle = placed.shuttle.or_else(of_parent).filter(|_| grounded.is_none());
            let is_at_rest = stride.motion() == Vec2::ZERO
                && !is_character
                && grounded.is_none_or(|grounded| {
                    grounded.entity().is_some_and(|floor| !level.shuttles.contains(floor))
                });
            match Mover::new((look, placed.unturned.bounds()), position, shuttle, turning) {
                Some(mover) => self.movers.push((Mover { is_solid: true, ..mover }, entity)),
                None if is_at_rest => {
                    self.others.push((look.with_points([position, angle_of(turning)]), bounds));
                }
                None => self.loose.push((entity, bounds)),
            }
        }
    }

    fn read_zones(&mut self, level: &Level) {
        self.zones.clear();
        for found in level.zones.iter(affects_travel).filter(|found| !found.is_on_body) {
            let (placed, turning) = (&found.placed, found.placed.turning.as_ref());
            let (look, bounds) =
                (Digest::of_zone(placed).with(found.detects.0.into()), placed.bounds());
            let radius =
                || placed.polygon.iter().flat_map(SensorPolygon::points).map(|at| at.abs());
            let shape = match turning {
                Some(_) => Rect::from_center_half_size(
                    Vec2::ZERO,
                    radius().fold(0.5 * placed.size, Vec2::max),
                ),
                None => bounds.translate(-placed.position),
            };
            let mut digest = look.with_points([placed.position, angle_of(turning)]);
            match Mover::new((look, shape), placed.position, placed.shuttle.as_ref(), turning) {
                Some(mover) => {
                    digest = mover.id;
                    self.movers.push((mover, found.entity));
                }
                None if placed.motion == Vec2::ZERO => self.others.push((digest, bounds)),
                None => self.loose.push((found.entity, bounds)),
            }
            self.zones.push((digest, found));
        }
    }
}

fn angle_of(turning: Option<&Turning>) -> Vec2 {
    Vec2::splat(turning.map_or(0.0, Turning::world_angle))
}
