//! Runs the rules of pickups, doors, ways and checkpoints in a `World`.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    body::{Body, state::BodyState},
    character::{abilities::Abilities, state::CharacterState},
    ecs::{sensors::Crossings, teleport::Teleport},
    geometry::swept_box::Met,
    position::{Position, Stride},
    progress::{
        door::{Door, Knock},
        inventory::{Gives, Inventory},
        meeting::{Departure, Meeting, meet},
        respawn::Respawn,
        room::Rooms,
        used::{Progress, SaveId, Used},
    },
    sense::zone::Zone,
    solid::index::Solids,
    tuning::{
        Tuning,
        rule_book::{OwnRules, RuleBook},
    },
};

/// A body that has an [`Inventory`] took a pickup.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collected {
    /// The body that took the pickup.
    pub entity: Entity,
    /// The pickup, which is now [`Used`].
    pub pickup: Entity,
}

/// A body opened a [`Door`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opened {
    /// The body that opened the door.
    pub entity: Entity,
    /// The door, which is now [`Used`].
    pub door: Entity,
}

/// A body that has [`Respawn`] was lost, and is back.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Respawned {
    /// The body that came back.
    pub entity: Entity,
    /// Where it was lost.
    pub lost_at: Vec2,
}

pub(crate) type IsVisitor = Or<(With<Inventory>, With<Respawn>)>;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Visitor {
    entity: Entity,
    body: &'static mut Body,
    place: (&'static Position, &'static Stride, &'static BodyState),
    character: Option<&'static CharacterState>,
    inventory: Option<&'static mut Inventory>,
    abilities: Option<&'static mut Abilities>,
    respawn: Option<&'static mut Respawn>,
    own_rules: Option<&'static OwnRules>,
}

#[derive(SystemParam)]
pub(crate) struct Things<'w, 's> {
    commands: Commands<'w, 's>,
    progress: ResMut<'w, Progress>,
    book: RuleBook<'w>,
    things: Query<'w, 's, (Option<&'static SaveId>, Option<&'static Gives>), Without<Used>>,
    doors: Query<'w, 's, &'static Door>,
    /// They are marked only after this system.
    just_used: Local<'s, Vec<Entity>>,
}

impl Things<'_, '_> {
    /// Takes a pickup or opens a door, if this visitor can, and says whether it did.
    fn use_up(&mut self, thing: Entity, visitor: &mut VisitorItem) -> bool {
        let (Ok((id, gives)), Some(inventory)) = (self.things.get(thing), &mut visitor.inventory)
        else {
            return false;
        };
        let (tuning, door) = (self.book.of(visitor.own_rules).tuning(), self.doors.get(thing).ok());
        let mut abilities = visitor.abilities.as_deref().copied().unwrap_or_default();
        if self.just_used.contains(&thing)
            || id.is_some_and(|id| self.progress.contains(id))
            || door.is_some_and(|door| !door.opens_for(inventory, abilities, tuning.moves()))
        {
            return false;
        }
        door.into_iter().for_each(|door| door.spend(inventory, tuning.moves()));
        if let Some(gives) = gives {
            gives.give(inventory, &mut abilities, tuning.moves());
            warn_of_moves_that_are_off(gives, tuning);
        }
        visitor.abilities.iter_mut().for_each(|own| _ = own.set_if_neq(abilities));
        id.into_iter().for_each(|id| self.progress.mark(id));
        self.just_used.push(thing);
        self.commands.entity(thing).try_insert(Used);
        true
    }
}

fn warn_of_moves_that_are_off(gives: &Gives, tuning: &Tuning) {
    for name in gives.names() {
        let is_switched_off =
            tuning.move_switch(name).is_some_and(|key| key.get(tuning) == Some(0.0));
        if is_switched_off || name == "air_jump" && tuning.jump.air_jumps == 0 {
            warn!("`{name}` is unlocked, but does nothing until the tuning turns it on");
        }
    }
}

/// Kept only for their memory.
#[derive(Default)]
pub(crate) struct Scratch {
    departures: Vec<(Entity, Departure)>,
    knocks: Vec<Knock<Entity>>,
    rooms: Vec<Rect>,
}

pub(crate) fn interact(
    mut visitors: Query<Visitor, IsVisitor>,
    mut things: Things,
    zones: Query<(&Zone, Option<&SaveId>)>,
    (crossings, solids, all_rooms): (Res<Crossings>, Res<Solids>, Rooms),
    (mut collected, mut opened): (MessageWriter<Collected>, MessageWriter<Opened>),
    mut respawned: MessageWriter<Respawned>,
    mut scratch: Local<Scratch>,
) {
    let Scratch { departures, knocks, rooms } = &mut *scratch;
    things.just_used.clear();
    rooms.clear();
    rooms.extend(all_rooms.iter().map(|(_, bounds)| bounds));
    for VisitorItem { body, place, respawn, .. } in &mut visitors {
        respawn.into_iter().for_each(|mut respawn| respawn.start(&body, place.1));
    }
    let has_left =
        |gone: &[(Entity, Departure)], one: Entity| gone.iter().any(|(left, _)| *left == one);

    for crossing in crossings.0.iter().filter(|crossing| crossing.met == Met::Body) {
        let (pickup, entity) = (crossing.sensor.entity, crossing.body.entity);
        let (Ok((&zone, id)), Ok(mut visitor)) = (zones.get(pickup), visitors.get_mut(entity))
        else {
            continue;
        };
        if has_left(departures, entity) {
            continue;
        }
        let body = CharacterState::at_full_size(visitor.character, *visitor.body);
        match meet(
            (zone, id),
            crossing,
            &body,
            visitor.inventory.is_some(),
            visitor.respawn.as_deref_mut(),
        ) {
            Some(Meeting::Take)
                if !things.doors.contains(pickup) && things.use_up(pickup, &mut visitor) =>
            {
                collected.write(Collected { entity, pickup });
            }
            Some(Meeting::Leave(departure)) => departures.push((entity, departure)),
            _ => {}
        }
    }

    for mut visitor in &mut visitors {
        let (entity, (position, _, state)) = (visitor.entity, visitor.place);
        if has_left(departures, entity) {
            continue;
        }
        if let Some(respawn) = visitor.respawn.as_deref_mut()
            && respawn.is_lost((&visitor.body, position.0, state), rooms.iter().copied())
        {
            departures.extend(Departure::respawn(respawn).map(|departure| (entity, departure)));
        } else if visitor.inventory.is_some() && !things.doors.is_empty() {
            Knock::find(entity, &visitor.body, position.0, &solids, knocks);
        }
    }
    Knock::sort(knocks);
    for Knock { visitor: entity, solid: door, .. } in knocks.drain(..) {
        if let Ok(mut visitor) = visitors.get_mut(entity)
            && things.doors.contains(door)
            && things.use_up(door, &mut visitor)
        {
            opened.write(Opened { entity, door });
        }
    }

    for (entity, Departure { to, falls, is_respawn }) in departures.drain(..) {
        let Ok(mut visitor) = visitors.get_mut(entity) else { continue };
        visitor.body.falls = falls;
        things.commands.entity(entity).queue_silenced(Teleport::to(to));
        respawned
            .write_batch(is_respawn.then_some(Respawned { entity, lost_at: visitor.place.0.0 }));
    }
}

/// [`Progress`] is the truth, so a rollback or a loaded game has only that to restore.
pub(crate) fn follow_progress(
    mut commands: Commands,
    progress: Res<Progress>,
    things: Query<(Entity, &SaveId, Has<Used>)>,
) {
    for (entity, id, is_marked) in &things {
        match (progress.contains(id), is_marked) {
            (true, false) => _ = commands.entity(entity).try_insert(Used),
            (false, true) => _ = commands.entity(entity).try_remove::<Used>(),
            _ => {}
        }
    }
}
