//! The reach check: when to search, and what was found.

mod worker;

use std::task::Poll;

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Actor, Caveat, Rules, Solids, Zones, prelude::*};
use bevy_coyote_reach::{Course, Foothold, Reach, Route, Search, SearchOptions, Verdict};

use worker::Worker;

#[derive(Default)]
pub(crate) struct ReachCheck {
    pub is_on: bool,
    pub tolerance: u32,
    pub answer: Option<Answer>,
    /// When the route's ghost set off, by egui's clock.
    pub route_shown_at: Option<f64>,
    /// How many footholds the first answer from this start reached.
    pub first_count: Option<usize>,
    pub fault: Option<String>,
    /// What the answer does not account for, and whether its route to the goal meets that.
    pub notes: Vec<(String, bool)>,
    /// Those of the search in hand.
    caveats: Vec<Caveat>,
    /// Where the character stood, and its size, when the check was turned on.
    start: Option<(Vec2, Body)>,
    asked: Option<(Question, Scenery)>,
    worker: Option<Worker>,
    /// The last route to a goal, for the next search to go along.
    last_route: Option<Route>,
}

/// What a search knows before its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The share of footholds that it has reached.
    pub percent: u32,
    pub verdict: Option<Verdict>,
}

/// What makes a search stale at once.
#[derive(Clone, PartialEq)]
struct Question {
    tuning: Tuning,
    actor: Actor,
    tolerance: u32,
}

/// What calls for another search when this one is over. A world that never rests would otherwise
/// never get an answer.
type Scenery = (u64, usize, u64);

pub(crate) struct Answer {
    pub reach: Reach,
    pub surfaces: Vec<Foothold>,
    /// To the goal, or else the closest miss, or else to the farthest foothold.
    pub route: Option<Route>,
    pub body: Body,
    /// Where each solid that moves stood, and at what angle, as its footholds go along with it.
    pub shuttles: HashMap<Entity, (Vec2, f32)>,
}

/// A search, and what its answer needs of the course.
struct Job {
    search: Search,
    start: Vec2,
    body: Body,
    shuttles: HashMap<Entity, (Vec2, f32)>,
    has_shared_route: bool,
}

impl ReachCheck {
    /// That of the search in hand. One that is stale has no verdict.
    pub fn progress(&self) -> Option<Progress> {
        let progress = self.worker.as_ref()?.progress();
        Some(Progress { verdict: progress.verdict.filter(|_| self.asked.is_some()), ..progress })
    }

    pub fn start(&self) -> Option<(Vec2, Body)> {
        self.start
    }

    /// Forgets all that was found, and starts from where the character next stands.
    pub fn restart(&mut self) {
        *self = Self { is_on: self.is_on, tolerance: self.tolerance, ..default() };
    }

    pub fn update(
        &mut self,
        live: &Actor,
        rules: &Rules,
        solids: &Solids,
        zones_fingerprint: u64,
        zones: impl FnOnce() -> (Zones, Vec<Caveat>),
    ) {
        self.collect();
        let is_settled =
            live.grounded.is_grounded() && live.movement_state() != Some(MovementState::Crouch);
        self.start = self.start.or(is_settled.then_some((live.position.0, live.body)));
        let Some((position, body)) = self.start else { return };
        let mut actor = Actor::character(body, position);
        actor.abilities = live.abilities;
        let question =
            Question { tuning: rules.tuning().clone(), actor, tolerance: self.tolerance };
        let scenery = (solids.revision(), solids.len(), zones_fingerprint);

        match (&mut self.worker, &self.asked) {
            (Some(worker), Some((asked, _))) if *asked != question => {
                worker.cancel();
                self.asked = None;
            }
            (None, asked) if asked.as_ref() != Some(&(question.clone(), scenery)) => {
                let mut solids = solids.clone();
                solids.remove(live.entity().unwrap_or(Entity::PLACEHOLDER));
                let (zones, caveats) = zones();
                self.caveats = caveats;
                self.spawn(Course::new(solids, zones, question.actor.clone(), rules.clone()));
                self.asked = Some((question, scenery));
            }
            _ => {}
        }
    }

    fn collect(&mut self) {
        // A slider that is dragged lets no search end, but each passes its route on.
        let route = self.worker.as_mut().and_then(Worker::take_route);
        self.last_route = route.or(self.last_route.take());
        let Some(Poll::Ready(outcome)) = self.worker.as_mut().map(Worker::poll) else { return };
        self.worker = None;
        match outcome {
            Ok(Some(answer)) => {
                self.first_count = self.first_count.or(Some(answer.count()));
                let route = answer.reach.route();
                let path = route.as_ref().map(|route| route.path.clone()).unwrap_or_default();
                self.last_route = route.or(self.last_route.take());
                let note = |caveat: &Caveat| {
                    (
                        caveat.text.clone(),
                        caveat.first_met(&path, answer.body.world_size()).is_some(),
                    )
                };
                self.notes = self.caveats.iter().map(note).collect();
                (self.answer, self.fault) = (Some(answer), None);
            }
            Err(_) => {
                (self.answer, self.fault) =
                    (None, Some("The search failed; see the log.".to_owned()))
            }
            Ok(None) => {}
        }
    }

    fn spawn(&mut self, course: Course) {
        let mut options = SearchOptions::default();
        options.tolerance = self.tolerance;
        match Worker::start(course, options, self.last_route.clone()) {
            Ok(worker) => self.worker = Some(worker),
            Err(error) => self.fault = Some(format!("The search cannot start: {error}")),
        }
    }
}

impl Answer {
    pub fn count(&self) -> usize {
        self.reach.footholds().iter().filter(|foothold| foothold.is_reached).count()
    }
}

impl Job {
    fn new(course: Course, options: SearchOptions, earlier: Option<Route>) -> Self {
        let (start, body) = (course.actor.position.0, course.actor.body);
        let shuttles =
            course.solids.iter().filter(|solid| solid.shuttle.is_some() || solid.turning.is_some());
        let shuttles = shuttles
            .map(|solid| {
                (solid.entity, (solid.position, solid.turning.map_or(0.0, Turning::world_angle)))
            })
            .collect();
        let search = earlier.iter().fold(Search::new(course, options), Search::along);
        Self { search, start, body, shuttles, has_shared_route: false }
    }

    fn progress(&self) -> Progress {
        let percent = (100.0 * self.search.share_reached()) as u32;
        Progress { percent, verdict: self.search.verdict_so_far() }
    }

    /// Its first route, once.
    fn take_route(&mut self) -> Option<Route> {
        let route = self.search.route_so_far().filter(|_| !self.has_shared_route).cloned();
        self.has_shared_route |= route.is_some();
        route
    }

    fn finish(self) -> Answer {
        let Self { search, start, body, shuttles, .. } = self;
        let reach = search.finish();
        let reached =
            reach.footholds().iter().enumerate().filter(|(_, foothold)| foothold.is_reached);
        let farthest = reached.max_by_key(|(_, foothold)| foothold.from.distance(start).to_bits());
        let route = reach
            .route()
            .or_else(|| Some(reach.closest_miss()?.route))
            .or_else(|| reach.route_to_foothold(farthest?.0));
        Answer {
            surfaces: Foothold::join(reach.footholds(), |_| true),
            route,
            body,
            shuttles,
            reach,
        }
    }
}
