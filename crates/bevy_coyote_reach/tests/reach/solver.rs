//! The checker, against a solver that knows no physics and tries every state of a blueprint.
//! `COYOTE_SEEDS=0..200` tries more worlds.

use std::collections::{BTreeMap, BTreeSet};

use bevy_coyote::progress::{Inventory, Respawn};

use crate::{blueprint::*, scene::*};

const TUNING: &str = "jump.air_jumps = 1\ncrouch.enabled = true\nladder.enabled = true\n\
    dash = { enabled = true, eight_way = false }";
const MOVES: [&str; 4] = ["air_jump", "crouch", "dash", "ladder"];

fn random_blueprint(seed: u64) -> Blueprint {
    let mut random = fastrand::Rng::with_seed(seed);
    let (width, count) = *random.choice(&[(3, 6), (4, 8), (2, 6), (3, 9)]).unwrap();
    let mut cells = vec![Cell::default(); count];
    for (room, cell) in cells.iter_mut().enumerate() {
        let sides = [
            Side::Open,
            Side::Open,
            Side::Open,
            Side::Door("key", true),
            Side::Door("key", true),
            Side::Door("lever", false),
            Side::High { step_is_left: random.bool() },
            Side::Tunnel,
            Side::Spikes,
            Side::Wall,
        ];
        let belows = [Below::Floor, Below::Hole, Below::Hole, Below::Ladder, Below::Stairs];
        cell.side = random.choice(sides).filter(|_| (room + 1) % width > 0).unwrap_or_default();
        cell.below = random.choice(belows).filter(|_| room + width < count).unwrap_or_default();
        (cell.has_checkpoint, cell.has_thorn) = (random.u8(..4) == 0, random.u8(..5) == 0);
        cell.leads_to = (random.u8(..10) == 0).then(|| random.usize(..count));
    }
    let mut gifts = [&MOVES[..], &["key", "key", "key", "lever", ""]].concat();
    random.shuffle(&mut gifts);
    cells
        .iter_mut()
        .zip(gifts)
        .for_each(|(cell, gift)| cell.gives = Some(gift).filter(|gift| !gift.is_empty()));
    cells[random.usize(width..count)].has_goal = true;
    Blueprint { width, cells, start: random.usize(..width), clutter: None }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    room: usize,
    checkpoint: usize,
    used: BTreeSet<String>,
}

/// Each state that can be reached, with those that it leads to.
fn solve(plan: &Blueprint, locked: &[&str]) -> BTreeMap<State, Vec<State>> {
    let mut all = BTreeMap::new();
    let mut waiting = vec![State { room: plan.start, checkpoint: plan.start, used: default() }];
    while let Some(state) = waiting.pop() {
        all.entry(state).or_insert_with_key(|state| {
            let next = choices(plan, locked, state);
            waiting.extend(next.clone());
            next
        });
    }
    all
}

fn choices(plan: &Blueprint, locked: &[&str], state: &State) -> Vec<State> {
    let (room, cells) = (state.room, &plan.cells);
    let used = |kind: &str, room: usize| state.used.contains(&format!("{kind} {room}"));
    let count = |name: &str| {
        let taken = (0..cells.len())
            .filter(|&room| cells[room].gives == Some(name) && used("pickup", room));
        let spent = (0..cells.len()).filter(|&room| {
            matches!(cells[room].side, Side::Door(own, true) if own == name) && used("door", room)
        });
        taken.count() - spent.count()
    };
    let can = |name: &str| {
        !locked.contains(&name)
            && (count(name) > 0 || cells.iter().all(|cell| cell.gives != Some(name)))
    };
    let go = |room: usize| State { room, ..state.clone() };
    let using = |kind: &str, room: usize| State {
        used: state.used.iter().cloned().chain([format!("{kind} {room}")]).collect(),
        ..state.clone()
    };

    let mut next: Vec<State> = cells[room].leads_to.map(go).into_iter().collect();
    next.extend(cells[room].gives.map(|_| using("pickup", room)));
    next.extend(cells[room].has_checkpoint.then(|| State { checkpoint: room, ..state.clone() }));
    next.extend(cells[room].has_thorn.then(|| go(state.checkpoint)));
    let sides = [Some((room, room + 1)), room.checked_sub(1).map(|left| (left, left))];
    for (owner, other) in sides.into_iter().flatten() {
        let passes = match cells[owner].side {
            Side::Wall => false,
            Side::Open => true,
            Side::Tunnel => can("crouch"),
            Side::High { step_is_left } => step_is_left == (owner == room) || can("air_jump"),
            Side::Spikes => {
                next.push(go(state.checkpoint));
                can("dash") || can("air_jump")
            }
            Side::Door(needs, _) => {
                next.extend((count(needs) > 0).then(|| using("door", owner)));
                used("door", owner)
            }
        };
        next.extend(passes.then(|| go(other)));
    }
    next.extend((cells[room].below != Below::Floor).then(|| go(room + plan.width)));
    let climbs = |above: &usize| {
        cells[*above].below == Below::Stairs
            || cells[*above].below == Below::Ladder && can("ladder")
    };
    next.extend(room.checked_sub(plan.width).filter(climbs).map(go));
    next
}

fn winners(plan: &Blueprint, all: &BTreeMap<State, Vec<State>>) -> BTreeSet<State> {
    let mut wins = BTreeSet::new();
    loop {
        let can_win = |(state, next): &(&State, &Vec<State>)| {
            plan.cells[state.room].has_goal || next.iter().any(|next| wins.contains(next))
        };
        let more: BTreeSet<State> =
            all.iter().filter(can_win).map(|(state, _)| state.clone()).collect();
        if more.len() == wins.len() {
            return wins;
        }
        wins = more;
    }
}

fn room_at(game: &Game, point: Vec2) -> usize {
    game.simulation.rooms.iter().position(|room| room.contains(point)).unwrap()
}

/// Plays a route's file, and gives the state at its end and whether it touched a goal.
fn play(game: &Game, played: &Playthrough) -> (State, bool) {
    let replay = Replay::from_text(played.route.replay.to_string()).unwrap();
    let mut actor = replay
        .actor(game.actor.body, Vec2::ZERO)
        .with_inventory(Inventory::default())
        .with_respawn(Respawn::default());
    let (mut world, mut has_won) = (game.simulation.clone(), false);
    for intent in replay.intents() {
        actor.intent = intent;
        has_won |=
            world.tick_with(&mut actor).touched().iter().any(|touch| touch.zone == Zone::Goal);
    }
    let [room, checkpoint] =
        [actor.position.0, actor.respawn().unwrap().position.unwrap()].map(|at| room_at(game, at));
    (State { room, checkpoint, used: world.progress().iter().map(String::from).collect() }, has_won)
}

/// The verdict, the count of locks, and each thing that the two disagree on.
fn compare(seed: u64) -> (Verdict, usize, Vec<String>) {
    let plan = random_blueprint(seed);
    let (game, all) = (plan.game(TUNING), solve(&plan, &[]));
    let (mut checker, wins) = (Checker::new(game.clone(), default()), winners(&plan, &all));
    let mut faults = Vec::new();
    let mut expect = |is_right: bool, what: String| {
        faults.extend((!is_right).then(|| format!("seed {seed}: {what}")))
    };

    let verdict = checker.verdict();
    expect(
        verdict == if wins.is_empty() { Verdict::NoRoute } else { Verdict::Completable },
        format!("{verdict:?}"),
    );
    expect(
        checker.playthrough().is_none_or(|played| play(&game, played).1),
        "the route does not play".into(),
    );

    let locks = checker.soft_locks().unwrap();
    for lock in &locks {
        let end = lock.playthrough.as_ref().map(|played| play(&game, played));
        let is_lost = end.as_ref().is_some_and(|(state, has_won)| {
            all.contains_key(state) && !wins.contains(state) && !has_won
        });
        expect(
            is_lost,
            format!("{:?} at {} leads to {end:?}, which is no lock", lock.cause, lock.position),
        );
    }
    let id_of = |thing: usize| checker.things()[thing].id.as_deref().unwrap_or_default();
    let ways_in = wins.iter().flat_map(|from| all[from].iter().map(move |to| (from, to)));
    let unreported = ways_in.filter(|(_, to)| !wins.contains(to)).find(|(from, to)| {
        !locks.iter().any(|lock| match (&lock.cause, to.used.difference(&from.used).next()) {
            (LockCause::Used(thing), new) => new.is_some_and(|new| new == id_of(*thing)),
            (_, new) => {
                new.is_none()
                    && lock.surfaces.iter().any(|floor| {
                        room_at(&game, floor.from.midpoint(floor.to) + Vec2::Y) == to.room
                    })
            }
        })
    });
    expect(unreported.is_none(), format!("no lock for {unreported:?}"));

    let unlocks = checker.unlocks();
    let needs = checker.needs(&unlocks).unwrap();
    for set in 0..1 << unlocks.len() {
        let locked: Vec<_> =
            (0..unlocks.len()).filter(|bit| set & 1 << bit == 0).map(|bit| unlocks[bit]).collect();
        let all = solve(&plan, &locked);
        for (thing, needs) in checker.things().iter().zip(&needs) {
            let is_reached = all.keys().any(|state| match &thing.door {
                Some(_) => state.used.contains(thing.id.as_deref().unwrap()),
                None => state.room == room_at(&game, thing.bounds.center()),
            });
            let is_enough = needs.iter().any(|set| set.iter().all(|name| !locked.contains(name)));
            expect(
                is_reached == is_enough,
                format!("{:?} {:?} needs {needs:?}, without {locked:?}", thing.zone, thing.id),
            );
        }
    }
    (verdict, locks.len(), faults)
}

#[test]
fn verdicts_locks_and_needs_agree_with_the_solver() {
    let results: Vec<_> = seeds(0..6).map(compare).collect();
    let completable =
        results.iter().filter(|(verdict, ..)| *verdict == Verdict::Completable).count();
    let locked = results.iter().filter(|(_, locks, _)| *locks > 0).count();
    let locks: usize = results.iter().map(|(_, locks, _)| locks).sum();
    println!(
        "{} worlds: {completable} completable, and {locked} of those with {locks} soft locks",
        results.len()
    );
    let faults: Vec<_> =
        results.into_iter().flat_map(|(.., faults)| faults.into_iter().take(3)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
