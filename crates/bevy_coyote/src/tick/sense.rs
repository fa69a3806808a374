//! What zones do to a body, after its move.

use crate::{
    body::state::BodyState,
    character::state::CharacterState,
    geometry::swept_box::Crossing,
    sense::zone::{Zone, ZoneTouch, Zones},
    tick::actor::Actor,
};

/// A spring throws a body that enters it, and a character remembers the zones that it ends in.
pub(crate) fn meet_zone(
    zone: Zone,
    crossing: &Crossing,
    body: &mut BodyState,
    character: Option<&mut CharacterState>,
) {
    if crossing.starts_outside && crossing.normal.is_some() {
        zone.throw(body);
    }
    if let Some(character) = character.filter(|_| crossing.ends_inside) {
        character.felt.add(zone, crossing);
    }
}

impl Zones {
    /// Call this after each [`step`](crate::step). Springs and water act, and `touch` gets each
    /// zone that the actor was in during that step. A [`Simulation`](crate::Simulation) does both.
    pub fn sense(&self, actor: &mut Actor, mut touch: impl FnMut(ZoneTouch)) {
        self.cross(actor.body.legal_size(), actor.stride, |index, zone, crossing| {
            meet_zone(zone, crossing, &mut actor.state, actor.character.as_mut());
            if crossing.normal.is_some() {
                touch(ZoneTouch { index, zone });
            }
        });
    }
}
