use bevy::{
    ecs::{change_detection::Tick, query::ArchetypeFilter, system::SystemParam},
    prelude::*,
};

/// As many change ticks as are compared at once.
const BATCH: usize = 64;

/// Finds what `Changed<C>` would, several times faster where next to nothing changes.
#[derive(SystemParam)]
pub(crate) struct Watch<'w, 's, C: Component, F: ArchetypeFilter + 'static> {
    query: Query<'w, 's, (Entity, Ref<'static, C>), F>,
}

impl<C: Component, F: ArchetypeFilter> Watch<'_, '_, C, F> {
    pub fn for_each_changed(&self, mut visit: impl FnMut(Entity)) {
        let Ok(tables) = self.query.contiguous_iter() else {
            // The game has a disabling component that is not kept in tables.
            let changed = self.query.iter().filter(|(_, value)| value.is_changed());
            return changed.for_each(|(entity, _)| visit(entity));
        };
        for (entities, values) in tables {
            let (last_run, this_run) = (values.last_run_tick(), values.this_run_tick());
            let is_new = |tick: &Tick| tick.is_newer_than(last_run, this_run);
            let batches = entities.chunks(BATCH).zip(values.changed_ticks_slice().chunks(BATCH));
            // Unlike `any`, this has no branch, and so becomes vector instructions.
            let has_news =
                |ticks: &[Tick]| ticks.iter().fold(false, |any, tick| any | is_new(tick));
            for (entities, ticks) in batches.filter(|(_, ticks)| has_news(ticks)) {
                let changed = entities.iter().zip(ticks).filter(|(_, tick)| is_new(tick));
                changed.for_each(|(&entity, _)| visit(entity));
            }
        }
    }
}
