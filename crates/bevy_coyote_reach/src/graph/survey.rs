//! Plays inputs from some spots, and lists where they lead.

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote::moves::Effort;

use super::{
    job::{Context, Job, Outcome, Stretch, Survey, Task},
    spot::{Spot, SpotKey, footholds_under},
};
use crate::{
    atlas::Site,
    labels::Kind,
    probe::{
        Finding, Pass, Prober,
        frontier::Frontier,
        lattice::{Claim, Key, Lattice},
        refinement::{FINE_MISS, Look},
        tolerance::Aim,
    },
    search::MOST_BYTES,
    state::{Input, State, cell_of, gap},
    trail::Leg,
    worker::Worker,
};

/// A walk is held for this many seconds at most.
const LONGEST_WALK: f32 = 4.0;
/// An attempt that has touched something runs on for this many units, which is enough for a run-up.
/// Any further, and each set of things on a floor would be searched apart.
const RUN_UP: f32 = 4.0;
/// A site gets a closer look if the coarse pass came within this many units of it.
const NEAR_MISS: i32 = 3;
/// The same, for a first try that went straight for it.
const CLOSE_MISS: f32 = 1.25;
/// How many times as long a patient try is.
const PATIENCE: u32 = 5;

struct Surveyor<'a> {
    context: Context<'a>,
    job: &'a Job,
    frontier: Frontier,
    own: HashSet<SpotKey>,
    listed: HashSet<(Outcome<SpotKey>, Kind)>,
    stood_on: HashSet<(Site, Kind)>,
    visited: HashSet<IVec2>,
    /// The last state that stood on a new foothold, but in no spot.
    passing: Option<State>,
    ends_at: u64,
    survey: Survey,
}

impl Job {
    pub fn run(&self, context: Context, worker: &mut Worker) -> Survey {
        worker.adopt(context.atlas, &self.setting);
        if let Some(labels) = &mut worker.prober.timeline.labels {
            labels.carried = Some(default());
        }
        let (began, spot) =
            (worker.prober.timeline.steps, |index: u32| &context.spots[index as usize]);
        let mut surveyor = Surveyor {
            context,
            job: self,
            frontier: Frontier::new(&worker.prober.scale),
            own: self.spots.iter().map(|&index| spot(index).key).collect(),
            listed: default(),
            stood_on: default(),
            visited: default(),
            passing: None,
            ends_at: began.saturating_add(context.budget),
            survey: default(),
        };
        for &index in &self.spots {
            let state = State { tag: index, ..spot(index).state(context.atlas, worker) };
            let state = worker.prober.root(state);
            match self.task {
                Task::Walk => surveyor.walk_from_spot(&mut worker.prober, &state),
                _ => surveyor.frontier.start_from(&mut worker.prober, state),
            }
        }
        let prober = &mut worker.prober;
        match &self.task {
            Task::Walk => {}
            Task::Aim { row, is_patient } => surveyor.aim_at(prober, row, *is_patient),
            Task::Flood { wanted, is_thorough } => {
                surveyor.spread(prober);
                wanted.iter().for_each(|row| surveyor.look_again(prober, row, *is_thorough));
            }
        }
        Survey { ticks: worker.prober.timeline.steps - began, ..surveyor.survey }
    }
}

impl Surveyor<'_> {
    fn walk_from_spot(&mut self, prober: &mut Prober, from: &State) {
        let origin = &self.context.spots[from.tag as usize];
        self.own = [origin.key].into();
        self.listed.clear();
        self.stood_on.clear();
        self.walk(prober, from, if origin.moment.is_some() { &[0, -1, 1] } else { &[-1, 1] });
    }

    fn walk(&mut self, prober: &mut Prober, from: &State, directions: &[i8]) {
        for &x in directions {
            let (mut state, input) = (from.clone(), Input { x, ..default() });
            for ticks in 1..=prober.timeline.world.rules.ticks_in(LONGEST_WALK) {
                let (leg, was_at) = (Leg { parent: from.mark, input, ticks }, state.actor.position);
                if prober.timeline.step(&mut state, input).is_none() {
                    self.note_death(prober, &state, leg);
                    break;
                }
                let zones = std::mem::take(&mut prober.timeline.touched);
                let is_over = matches!(self.note(prober, &state, leg, &zones), Finding::End);
                if is_over || ticks > 8 && state.actor.position == was_at {
                    break;
                }
            }
        }
    }

    fn spread(&mut self, prober: &mut Prober) {
        while self.has_time(prober)
            && let Some(state) = self.frontier.pop_coarse()
        {
            prober.expand(&state, self);
        }
    }

    fn has_time(&mut self, prober: &Prober) -> bool {
        let bytes = self.frontier.bytes() + prober.bytes();
        self.survey.was_cut_short |=
            prober.timeline.steps >= self.ends_at || 4 * bytes > MOST_BYTES;
        !self.survey.was_cut_short
    }

    fn aim_at(&mut self, prober: &mut Prober, row: &[Site], is_patient: bool) {
        let (atlas, scale) = (self.context.atlas, &prober.scale);
        let area = atlas.area_of(row);
        let distances =
            self.frontier.anchors.iter().map(|start| gap(start.bounds(), area).length());
        let help = distances.fold(f32::MAX, f32::min) + scale.range;
        let has_help = is_patient
            || scale.moves.climbs
            || atlas.has_carrier_in(area.inflate(help), &prober.timeline);
        let help = if has_help { help } else { 0.0 };
        let (times, near) = if is_patient { (PATIENCE, NEAR_MISS as f32) } else { (1, CLOSE_MISS) };
        if self.look(prober, row, (Effort::Coarse, times), help) < near * atlas.unit {
            self.look(prober, row, (Effort::Close, 1), 0.0);
        }
        // A floor that is no spot, as under a low ceiling, may lead on to one.
        if let Some(state) = self.passing.take() {
            self.walk(prober, &state, &[-1, 1]);
        }
        self.give_up_on(row);
    }

    fn look_again(&mut self, prober: &mut Prober, row: &[Site], is_thorough: bool) {
        let (atlas, scale) = (self.context.atlas, &prober.scale);
        let area = atlas.area_of(row);
        let [first, last] =
            [area.min, area.max].map(|corner| (corner / atlas.unit).floor().as_ivec2());
        let around = IRect::from_corners(first, last).inflate(NEAR_MISS);
        if self.visited.iter().any(|&cell| around.contains(cell)) {
            let help = if scale.moves.climbs { scale.range } else { 0.0 };
            if self.look(prober, row, (Effort::Close, 1), help) < FINE_MISS * atlas.unit
                && is_thorough
            {
                self.look(prober, row, (Effort::Thorough, 1), help);
            }
            self.spread(prober);
        }
        self.give_up_on(row);
    }

    /// Returns the least that it fell short by.
    fn look(
        &mut self,
        prober: &mut Prober,
        row: &[Site],
        (effort, times): (Effort, u32),
        help: f32,
    ) -> f32 {
        let atlas = self.context.atlas;
        let (area, rides, is_floor) =
            (atlas.area_of(row), atlas.areas[row[0] as usize].1, atlas.thing_at(row[0]).is_none());
        let tracks = match rides {
            None => [Some(None), prober.timeline.track_by(area).map(Some)],
            own => [Some(own), None],
        };
        let mut nearest = f32::MAX;
        for track in tracks.into_iter().flatten() {
            if self.has_found(row, 0) {
                break;
            }
            let look = Look { area, is_floor, rides, track, effort, times, help };
            self.frontier.refinement = Some(prober.begin_refinement(look, &self.frontier.anchors));
            let known = self.survey.reached.len();
            while self.has_time(prober)
                && !self.has_found(row, known)
                && let Some(state) = self.frontier.pop_fine(prober)
            {
                prober.expand(&state, self);
            }
            nearest =
                self.frontier.refinement.take().map_or(nearest, |done| done.nearest.min(nearest));
        }
        nearest
    }

    fn has_found(&self, row: &[Site], since: usize) -> bool {
        self.survey.reached[since..].iter().any(|site| row.contains(site))
    }

    fn give_up_on(&mut self, row: &[Site]) {
        if !self.has_found(row, 0) {
            self.survey.missed.extend(row);
        }
    }

    fn stand(&mut self, key: SpotKey, site: Site) {
        self.survey.footings.push((key, site));
        self.reach(site);
    }

    fn reach(&mut self, site: Site) {
        if !self.survey.reached.contains(&site) {
            self.survey.reached.push(site);
        }
    }

    fn list(&mut self, prober: &mut Prober, end: Outcome<SpotKey>, state: &State, leg: Leg) {
        if !self.listed.insert((end, prober.timeline.kind_of(state))) {
            return;
        }
        match end {
            Outcome::Spot(key) => {
                let new = || Spot::at(key, self.context.atlas, prober, state);
                self.survey.spots.entry(key).or_insert_with(new);
            }
            Outcome::Site(site) => self.reach(site),
            Outcome::Death => {}
        }
        let mut label = prober.label(state.label);
        let carried = prober.timeline.labels.as_mut().and_then(|labels| labels.carried.as_mut());
        if let (Outcome::Spot(_), Some(carried)) = (end, carried) {
            carried.extend(&label.things);
        }
        label.open =
            label.things.iter().copied().filter(|&door| self.job.setting.is_open(door)).collect();
        let mut inputs: Vec<_> =
            prober.trail.back_from(Some(leg)).map(|leg| (leg.input, leg.ticks)).collect();
        inputs.reverse();
        let (effort, is_walk) = (self.frontier.effort(), self.job.task == Task::Walk);
        self.survey.stretches.push(Stretch {
            from: state.tag,
            end,
            label,
            inputs,
            effort,
            is_walk,
        });
    }
}

/// Whether holding some direction soon ends in a landing or a death.
fn comes_down(prober: &mut Prober, from: &State) -> bool {
    let ticks = prober.timeline.world.rules.ticks_in(LONGEST_WALK);
    [1, -1, 0].into_iter().any(|x| {
        let mut state = from.clone();
        (0..ticks).any(|_| {
            prober.timeline.step(&mut state, Input { x, ..default() }).is_none()
                || state.is_supported() && !state.actor.state.is_about_to_launch()
        })
    })
}

impl Pass for Surveyor<'_> {
    fn lattice(&self) -> &Lattice {
        self.frontier.lattice()
    }

    fn claim_move(&mut self, claim: Claim) -> bool {
        self.frontier.lattice_mut().claim_move(claim)
    }

    fn effort(&self) -> Effort {
        self.frontier.effort()
    }

    fn offer(&mut self, prober: &mut Prober, state: &State, key: Key, leg: Leg, has_found: bool) {
        self.visited.insert(cell_of(state.actor.position.0 / self.context.atlas.unit));
        if let Some(takers) = self.frontier.takers(prober, state, key, has_found) {
            self.frontier.keep(prober, state.clone().into(), leg, takers);
        }
    }

    fn is_on_new_ground(&self, prober: &mut Prober, state: &State) -> bool {
        let sites = footholds_under(self.context.atlas, prober, state);
        sites.iter().any(|site| !self.survey.reached.contains(site))
    }

    fn note_death(&mut self, prober: &mut Prober, state: &State, leg: Leg) {
        if prober.timeline.has_died {
            self.list(prober, Outcome::Death, state, leg);
        }
    }

    fn note(&mut self, prober: &mut Prober, state: &State, leg: Leg, zones: &[usize]) -> Finding {
        let (atlas, known) = (self.context.atlas, self.survey.reached.len());
        let kind = prober.timeline.kind_of(state);
        for &zone in zones {
            let site =
                atlas.catalogue.of_zone[zone].map(|thing| Outcome::Site(atlas.site_of(thing)));
            let Some(end) = site.filter(|&end| !self.listed.contains(&(end, kind))) else {
                continue;
            };
            if state.is_supported() || prober.is_fair(leg, state, Aim::Zone(zone)) {
                self.list(prober, end, state, leg);
                let thing =
                    atlas.catalogue.of_zone[zone].filter(|&one| atlas.thing(one).is_carrier());
                if let Some(carrier) = thing.filter(|_| !comes_down(prober, state)) {
                    let key = SpotKey::adrift(carrier, state, self.job.setting.moves);
                    self.list(prober, Outcome::Spot(key), state, leg);
                }
            } else if atlas.signs[zone].is_some() {
                return Finding::End;
            }
        }
        let origin = &self.context.spots[state.tag as usize];
        let (key, sites) = (
            SpotKey::of(atlas, prober, state, zones, self.job.setting.moves),
            footholds_under(atlas, prober, state),
        );
        for site in sites {
            match key {
                _ if !self.stood_on.insert((site, kind)) => {}
                Some(key) => self.stand(key, site),
                None => {
                    self.list(prober, Outcome::Site(site), state, leg);
                    self.passing = Some(State { mark: prober.trail.add(leg), ..state.clone() });
                }
            }
        }
        match key {
            None => {}
            Some(key) if key == origin.key => {}
            Some(key) if self.own.contains(&key) && state.label == 0 => {}
            Some(key) => {
                self.list(prober, Outcome::Spot(key), state, leg);
                let is_run_up =
                    origin.position.distance(state.actor.position.0) < RUN_UP * atlas.unit;
                if !(is_run_up && self.own.contains(&key)) {
                    return Finding::End;
                }
            }
        }
        if self.survey.reached.len() > known { Finding::Something } else { Finding::Nothing }
    }
}
