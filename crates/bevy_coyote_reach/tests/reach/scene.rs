//! A floor at height 0 that ends at x = 0, with the character 150 before that, and whatever is
//! added.

pub use {
    bevy::prelude::*,
    bevy_coyote::{prelude::*, *},
    bevy_coyote_reach::*,
};

#[derive(Clone)]
pub struct Sketch {
    pub solids: Solids,
    pub zones: Zones,
    pub tuning: Tuning,
}

fn rect([left, bottom, right, top]: [f32; 4]) -> Rect {
    Rect::new(left, bottom, right, top)
}

impl Sketch {
    pub fn new(tuning: &str) -> Self {
        let sketch = Self {
            solids: default(),
            zones: default(),
            tuning: Tuning::from_toml(tuning).unwrap(),
        };
        sketch.block([-200.0, -32.0, 0.0, 0.0])
    }

    pub fn solid(mut self, edges: [f32; 4], make: fn(f32, f32) -> Solid) -> Self {
        self.solids
            .add(make(rect(edges).width(), rect(edges).height()), rect(edges).center())
            .unwrap();
        self
    }

    pub fn block(self, edges: [f32; 4]) -> Self {
        self.solid(edges, Solid::rectangle)
    }

    pub fn shuttle(mut self, edges: [f32; 4], way: Vec2, speed: f32) -> Self {
        let solid = Solid::rectangle(rect(edges).width(), rect(edges).height());
        self.solids.add_shuttle(solid, rect(edges).center(), Shuttle::new(way, speed)).unwrap();
        self
    }

    pub fn zone(mut self, zone: Zone, edges: [f32; 4]) -> Self {
        self.zones.add(zone, rect(edges).center(), rect(edges).size()).unwrap();
        self
    }

    /// A ledge that starts here, with the goal well along it.
    pub fn goal_on(self, left: f32, top: f32) -> Self {
        self.block([left, top - 32.0, left + 500.0, top])
            .zone(Zone::Goal, [left + 460.0, top, left + 490.0, top + 20.0])
    }

    pub fn course(&self) -> Course {
        crate::level::course(
            self.solids.clone(),
            self.zones.clone(),
            vec2(-150.0, 0.0),
            &self.tuning,
        )
    }

    pub fn search(&self, change: impl FnOnce(&mut Course, &mut SearchOptions)) -> Reach {
        let (mut course, mut options) = (self.course(), SearchOptions::default());
        options.stops_at_goal = true;
        change(&mut course, &mut options);
        let reach = Search::new(course.clone(), options).finish();
        if let Some(route) = reach.route() {
            assert!(gets_to_a_goal(&course, &route.replay.to_string()), "{}", route.replay);
        }
        reach
    }

    pub fn is_completable(&self) -> bool {
        let verdict = self.search(|_, _| {}).verdict();
        assert_ne!(verdict, Verdict::OutOfBudget);
        verdict == Verdict::Completable
    }
}

/// A course in play, with nothing of the search's.
#[derive(Clone)]
pub struct Play<'a> {
    pub course: &'a Course,
    pub actor: Actor,
    pub solids: Solids,
    pub zones: Zones,
    pub is_lost: bool,
    pub has_won: bool,
}

impl<'a> Play<'a> {
    pub fn new(course: &'a Course) -> Self {
        Self {
            course,
            actor: course.actor.clone(),
            solids: course.solids.clone(),
            zones: course.zones.clone(),
            is_lost: false,
            has_won: false,
        }
    }

    pub fn hold(&mut self, movement: Vec2, jump: bool, dash: bool) {
        self.actor.intent.set_movement(movement);
        self.actor.intent.set_jump(jump);
        self.actor.intent.set_dash(dash);
        self.tick();
    }

    pub fn tick(&mut self) {
        self.actor.grounded.entity().into_iter().for_each(|floor| self.solids.stand_on(floor));
        self.solids.advance(self.course.rules.timestep());
        self.zones.advance(self.course.rules.timestep());
        let events = step(&mut self.actor, &self.course.rules, &self.solids);
        self.is_lost |= events.crushed_by.is_some() || events.got_stuck;
        let mut is_at_goal = false;
        self.zones.sense(&mut self.actor, |bevy_coyote::ZoneTouch { zone, .. }| {
            self.is_lost |= zone == Zone::Hazard;
            is_at_goal |= zone == Zone::Goal;
        });
        self.has_won |= is_at_goal && !self.is_lost;
    }

    pub fn replay(mut self, text: &str) -> Self {
        for intent in
            Replay::from_text_with(text, self.course.rules.tuning().moves()).unwrap().intents()
        {
            self.actor.intent = intent;
            self.tick();
        }
        self
    }
}

pub fn gets_to_a_goal(course: &Course, replay: &str) -> bool {
    Play::new(course).replay(replay).has_won
}

/// Those that `COYOTE_SEEDS` gives, as in `0..200`, or else these.
pub fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(seeds) = std::env::var("COYOTE_SEEDS") else { return usual };
    let (first, end) = seeds.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}
