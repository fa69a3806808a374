//! One thread's copy of a game, to try inputs in.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{
    Rules,
    progress::{Interactable, Progress},
};

use crate::{
    atlas::{Atlas, Moves},
    labels::{Kind, Label, Labels},
    probe::Prober,
    scale::Scale,
    state::State,
    timeline::Timeline,
};

/// All of an inventory that the fine search must know.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub moves: Moves,
    /// The doors that are open, in order.
    pub open: Vec<u32>,
}

impl Setting {
    pub fn is_open(&self, door: u32) -> bool {
        self.open.binary_search(&door).is_ok()
    }
}

pub(crate) struct Worker {
    pub prober: Prober,
    pub setting: Setting,
    scales: HashMap<Moves, Scale>,
}

impl Worker {
    pub fn new(atlas: &Atlas, tolerance: u32) -> Self {
        let mut prober = Prober::new(&atlas.course, tolerance);
        let timeline = &mut prober.timeline;
        timeline.labels = Some(Labels::new(atlas.signs.clone(), atlas.rooms.clone()));
        // A body must be able to fall out of its room before it is given up.
        let rooms =
            atlas.rooms.iter().map(|room| room.inflate(4.0 * atlas.unit + prober.scale.size.y));
        timeline.bounds = rooms.fold(timeline.bounds, |all, room| all.union(room));
        for &(solid, thing) in &atlas.catalogue.doors {
            let mut door = Interactable::default();
            door.id.clone_from(&atlas.thing(thing).id);
            timeline.world.set_solid_interactable(solid, door);
        }
        for thing in atlas.things().iter().filter(|thing| thing.behind.is_some()) {
            let mut guarded = Interactable::default();
            (guarded.id, guarded.door) = (thing.id.clone(), Some(default()));
            thing.zone.inspect(|&(_, zone)| timeline.world.set_zone_interactable(zone, guarded));
        }
        Self { prober, setting: default(), scales: default() }
    }

    /// Gets ready for a new pass.
    pub fn adopt(&mut self, atlas: &Atlas, setting: &Setting) {
        let world = &mut self.prober.timeline.world;
        if setting.open != self.setting.open {
            let mut progress = Progress::default();
            setting
                .open
                .iter()
                .flat_map(|&door| &atlas.thing(door).id)
                .for_each(|id| progress.mark(id));
            world.set_progress(progress);
        }
        let scale = self.scales.entry(setting.moves).or_insert_with(|| {
            let mut actor = atlas.course.actor.clone();
            actor.abilities = atlas.abilities_with(setting.moves);
            Scale::of_actor(&actor, &world.rules, &atlas.course.zones)
        });
        self.prober.scale.clone_from(scale);
        self.prober.timeline.has_moves = setting.moves != 0;
        self.setting.clone_from(setting);
        self.prober.forget();
        self.prober.timeline.labels.iter_mut().for_each(|labels| labels.carried = None);
    }

    pub fn retune(&mut self, rules: Rules) {
        self.prober.timeline.world.rules = rules;
        self.scales.clear();
    }

    /// A state with the moves of the setting, that has touched nothing yet.
    pub fn equip(&self, atlas: &Atlas, mut state: State) -> State {
        state.actor.abilities = atlas.abilities_with(self.setting.moves);
        State { hints: self.prober.timeline.hints(&state.actor), label: 0, ..state }
    }
}

impl Timeline {
    #[inline]
    pub fn kind_of(&self, state: &State) -> Kind {
        self.labels.as_ref().map(|labels| labels.kind(state.label)).unwrap_or_default()
    }
}

impl Prober {
    /// What a state has touched, with no word on which doors are open.
    pub fn label(&self, number: u32) -> Label {
        let labels = self.timeline.labels.as_ref();
        labels.map(|labels| labels.set.get(number).clone()).unwrap_or_default()
    }
}
