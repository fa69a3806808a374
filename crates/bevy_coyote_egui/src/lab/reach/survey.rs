//! The job that answers one question: the map first, and then what takes longer.

use std::sync::{Arc, Mutex};

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_coyote::{Caveat, LevelStart, Rules, prelude::*};
use bevy_coyote_reach::{Checker, Foothold, ReachMap, Route, Search, Verdict};

use super::{
    findings::{Finding, Names},
    search::{Guide, Question, Trip},
    worker::{Post, TICKS_A_STEP, pause},
};

pub(super) enum News {
    Progress(Progress),
    /// To a goal, for the next search to go along.
    Route(Route),
    Answer(Box<Answer>),
    Obstacles(Vec<Finding>),
    /// `None` if the budget ran out.
    Locks(Option<Vec<Finding>>),
}

/// What a search knows before its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    /// The share of footholds that it has reached, or of rooms that it has searched.
    pub percent: u32,
    pub verdict: Option<Verdict>,
}

/// Its places are measured from its origin.
pub(crate) struct Answer {
    pub level: Arc<LevelStart>,
    pub origin: Vec2,
    pub rules: Rules,
    pub map: Arc<ReachMap>,
    pub surfaces: Vec<Foothold>,
    /// To the goal, or else the closest miss, or else to the farthest foothold.
    pub trip: Option<Trip>,
    pub missed: Vec<Finding>,
    pub obstacles: Vec<Finding>,
    /// `None` while they are not looked for, and inside that, if the budget ran out.
    pub locks: Option<Option<Vec<Finding>>>,
    /// What the answer does not account for, and whether its route to the goal meets that.
    pub notes: Vec<(String, bool)>,
    /// Where each solid that moves stood, and at what angle, as its footholds go along with it.
    pub movers: HashMap<Entity, (Vec2, f32)>,
    pub(super) guide: Guide,
    pub(super) question: Question,
}

pub(super) async fn run(question: Question, earlier: Option<Route>, post: Post<News>) {
    let level = Arc::new(question.level());
    let answer = |map: &ReachMap, guide: Guide| {
        post.send(News::Answer(Box::new(Answer::new(&question, &level, map.clone(), guide))));
    };
    let share = |checker: Checker| Arc::new(Mutex::new(checker));
    let (mut map, mut checker);
    if question.is_game(&level) {
        let mut own = question.checker(&level, &post);
        let watcher = post.clone();
        own.on_progress(move |searched, rooms| {
            let percent = (100 * searched / rooms.max(1)) as u32;
            watcher.send(News::Progress(Progress { percent, verdict: None }));
        });
        (map, checker) = (ReachMap::of_game(&mut own), Some(share(own)));
        checker.iter().for_each(|checker| answer(&map, Guide::Game(checker.clone())));
    } else {
        let mut search = earlier.iter().fold(question.search(&level), Search::along);
        let mut has_sent_route = false;
        while !search.advance(TICKS_A_STEP) {
            let percent = (100.0 * search.share_reached()) as u32;
            post.send(News::Progress(Progress { percent, verdict: search.verdict_so_far() }));
            if let Some(route) = search.route_so_far().filter(|_| !has_sent_route) {
                post.send(News::Route(route.clone()));
                has_sent_route = true;
            }
            pause().await;
        }
        let reach = Arc::new(search.finish());
        (map, checker) = (ReachMap::of_course(&reach), None);
        answer(&map, Guide::Course(reach));
    }
    if !question.is_thorough || !matches!(map.verdict, Verdict::Completable | Verdict::NoRoute) {
        return;
    }

    pause().await;
    let shared = checker.get_or_insert_with(|| share(question.checker(&level, &post)));
    let Ok(mut checker) = shared.lock() else { return };
    if map.verdict == Verdict::NoRoute {
        let obstacles = map.review(&mut checker).unwrap_or_default();
        if map.verdict == Verdict::NoRoute {
            let names = Names::new(&level);
            let found = obstacles.iter().filter_map(|one| names.obstacle(one, checker.things()));
            return post.send(News::Obstacles(found.collect()));
        }
        answer(&map, Guide::Game(shared.clone()));
    }
    // If the graph has no route where the level's own search has, it cannot judge.
    let locks = checker.soft_locks().filter(|_| checker.verdict() == Verdict::Completable);
    let name = |lock| Names::new(&level).lock(lock, checker.things());
    post.send(News::Locks(locks.as_ref().map(|locks| locks.iter().map(name).collect())));
}

impl Answer {
    fn new(question: &Question, level: &Arc<LevelStart>, map: ReachMap, guide: Guide) -> Self {
        let (start, size) = (level.actor.position.0, level.actor.body.world_size());
        let farthest = || {
            let Guide::Course(reach) = &guide else { return None };
            let reached = map.footholds.iter().enumerate().filter(|(_, one)| one.is_reached);
            let (index, _) = reached.max_by_key(|(_, one)| one.from.distance(start).to_bits())?;
            reach.route_to_foothold(index).map(Trip::from)
        };
        let path = map.route.as_ref().map_or(&[][..], |route| &route.path);
        let note = |caveat: &Caveat| (caveat.text.clone(), caveat.first_met(path, size).is_some());
        let solids = level.simulation.solids.iter();
        let movers = solids.filter(|solid| solid.shuttle.is_some() || solid.turning.is_some());
        let movers = movers.map(|solid| {
            (solid.entity, (solid.position, solid.turning.map_or(0.0, Turning::world_angle)))
        });
        Self {
            origin: question.source.origin,
            rules: question.rules.clone(),
            surfaces: map.surfaces(|_| true),
            trip: map.best_route().map(|_| Trip { strokes: map.path_segments() }).or_else(farthest),
            missed: Names::new(level).missed(&map),
            obstacles: Vec::new(),
            locks: None,
            notes: level.caveats.iter().map(note).collect(),
            movers: movers.collect(),
            level: level.clone(),
            map: Arc::new(map),
            guide,
            question: question.clone(),
        }
    }

    /// Whether it leaves out doors, ways and unlocks that the level has.
    pub fn ignores_progress(&self) -> bool {
        self.level.has_progress && !self.question.is_thorough
    }
}
