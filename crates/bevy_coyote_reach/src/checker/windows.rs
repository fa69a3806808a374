//! How exactly each jump of a route must be timed.

use bevy::prelude::*;

use super::{Checker, RouteEvent, player::Player};
use crate::{
    Route,
    probe::{
        Prober,
        tolerance::{Aim, move_press},
    },
    state::{Input, State},
    worker::Setting,
};

/// One press of jump on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JumpWindow {
    /// How many ticks of the route come before it.
    pub tick: u32,
    /// The character's centre then.
    pub from: Vec2,
    /// Its centre at the end of the flight.
    pub to: Vec2,
    /// In how many ticks in a row the press can come, and still get there. It is counted up to
    /// [`Self::MAX_WINDOW`].
    pub window: u32,
}

impl JumpWindow {
    /// A window of this many ticks may be wider.
    pub const MAX_WINDOW: u32 = 12;
}

/// A tick of a route, before it is played.
struct Moment {
    state: State,
    input: Input,
    has_jumped: bool,
}

impl Checker {
    /// Each jump of a route through this game, with its window.
    ///
    /// The press is moved by itself, over the same steering, and is held either as long as before
    /// or to the top of the jump. Afterwards the character may steer to where it had landed.
    pub fn jumps(&mut self, route: &Route) -> Vec<JumpWindow> {
        let (atlas, worker, loadouts) =
            (&self.graph.atlas, &mut self.graph.workers[0], &mut self.own.loadouts);
        let (mut world, mut player) =
            (atlas.game.simulation.clone(), Player::start(atlas, worker, loadouts));
        let (mut moments, mut jumps) = (Vec::<Moment>::new(), Vec::new());
        // Where the flight in hand begins among those, and the setting that it begins with.
        let mut flight: Option<(usize, Setting)> = None;
        for (tick, intent) in (1..).zip(route.replay.intents()) {
            let (state, input) =
                (player.state.clone(), Input::of(&intent, &worker.prober.timeline.buttons));
            let setting = worker.setting.clone();
            let played = player.tick(input, (atlas, &mut world, worker, loadouts));
            if played.has_jumped {
                flight.get_or_insert((moments.len(), setting));
            }
            moments.push(Moment { state, input, has_jumped: played.has_jumped });
            let has_leapt = played
                .events
                .iter()
                .any(|event| matches!(event, RouteEvent::Died | RouteEvent::TookWay(_)));
            let aim = match () {
                () if has_leapt || tick + 1 == route.path.len() => {
                    worker.prober.timeline.touched.last().copied().map(Aim::Zone)
                }
                () if player.state.actor.state.is_about_to_launch() => Some(Aim::Spring),
                () => player.state.is_supported().then_some(Aim::Support),
            };
            if let Some(aim) = aim.filter(|_| !played.has_jumped)
                && let Some((first, setting)) = flight.take()
                && !played.events.contains(&RouteEvent::Died)
            {
                let now = worker.setting.clone();
                worker.adopt(atlas, &setting);
                let presses = (first..moments.len()).filter(|&press| moments[press].has_jumped);
                jumps.extend(presses.filter_map(|press| {
                    let window = window(&mut worker.prober, &moments, press, &player.state, aim)?;
                    let State { tick, actor, .. } = &moments[press].state;
                    Some(JumpWindow {
                        tick: *tick,
                        from: actor.position.0,
                        to: player.actor.position.0,
                        window,
                    })
                }));
                worker.adopt(atlas, &now);
            }
            if has_leapt {
                flight = None;
                moments.clear();
            } else if flight.is_none() {
                moments.drain(..moments.len().saturating_sub(JumpWindow::MAX_WINDOW as usize));
            }
        }
        jumps
    }
}

/// `None` if the flight fails even as it was, which it may if it opened a door on its way.
fn window(
    prober: &mut Prober,
    moments: &[Moment],
    press: usize,
    end: &State,
    aim: Aim,
) -> Option<u32> {
    let first = press.saturating_sub(JumpWindow::MAX_WINDOW as usize);
    let inputs: Vec<Input> = moments[first..].iter().map(|moment| moment.input).collect();
    let next_press = (press + 1..moments.len()).find(|&tick| moments[tick].has_jumped);
    let rise = prober.timeline.world.rules.ticks_in(prober.scale.jump_speed / prober.scale.gravity)
        as usize;
    let mut held = inputs.clone();
    let release =
        next_press.map_or(moments.len(), |next| next - 1).min(press + rise + 1).max(press);
    held[press - first..release - first].iter_mut().for_each(|input| input.jump = true);

    let mut arrives = |shift: isize| {
        [&inputs, &held].into_iter().any(|inputs| {
            let mut state = moments[first].state.clone();
            // The earliest press may find the button still down from the jump before.
            if press.saturating_add_signed(shift) == first {
                state.actor.intent.set_jump(false);
            }
            prober.arrives(state, move_press(inputs, press - first, shift).into_iter(), end, aim)
        })
    };
    arrives(0).then_some(())?;
    let most = JumpWindow::MAX_WINDOW as isize - 1;
    let early = (1..=most).take_while(|&ticks| arrives(-ticks)).count() as isize;
    let late = (1..=most - early).take_while(|&ticks| arrives(ticks)).count() as isize;
    Some((1 + early + late) as u32)
}
