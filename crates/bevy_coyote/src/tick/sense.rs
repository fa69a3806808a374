//! What zones do to a body, after its move.

use crate::{
    body::state::BodyState,
    character::state::CharacterState,
    geometry::{hull::Hull, swept_box::Crossing},
    sense::{
        zone::Zone,
        zones::{ZoneTouch, Zones},
    },
    tick::actor::Actor,
};

/// Springs and gravity act on a body that enters them, and a character remembers the zones that it ends in.
pub(crate) fn meet_zone(
    zone: Zone,
    crossing: &Crossing,
    hull: Option<&Hull>,
    body: &mut BodyState,
    character: Option<&mut CharacterState>,
) {
    zone.act_on(body, crossing);
    if let Some(character) = character.filter(|_| crossing.ends_inside) {
        character.felt.add(zone, crossing, hull, body.falls.unwrap_or_default());
    }
}

impl Zones {
    /// Call this after each [`step`](crate::step). Springs, water and gravity act, and `touch` gets
    /// each zone that the actor was in during that step. A [`Simulation`](crate::Simulation) does both.
    pub fn sense(&self, actor: &mut Actor, touch: impl FnMut(ZoneTouch)) {
        self.sense_among(actor, |_| true, touch);
    }

    #[inline]
    pub(crate) fn sense_among(
        &self,
        actor: &mut Actor,
        is_there: impl Fn(&ZoneTouch) -> bool,
        mut touch: impl FnMut(ZoneTouch),
    ) {
        let (size, stride) = (actor.body.world_size(), actor.stride);
        actor.zones_near.cover((stride.from, size, stride.travel()), &self.index, |_, _| true);
        self.cross(size, stride, Some(&actor.zones_near), |touched, crossing, hull| {
            if !is_there(&touched) {
                return;
            }
            meet_zone(touched.zone, crossing, hull, &mut actor.state, actor.character.as_mut());
            if crossing.normal.is_some() {
                touch(touched);
            }
        });
    }
}
