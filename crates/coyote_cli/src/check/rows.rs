//! What was found of a whole game, as rows that the text and the report both list.

use bevy::prelude::*;
use bevy_coyote::{
    Zone,
    progress::{Door, Gives},
};
use bevy_coyote_reach::{
    Fix, JumpWindow, LockCause, Obstacle, Playthrough, RouteEvent, SoftLock, Terrain, Verdict,
};

use super::{
    Outcome,
    analysis::Break,
    words::{counted, plural},
};

const MOST_JUMPS: usize = 5;

#[derive(Default)]
pub(super) struct Row {
    pub heading: &'static str,
    pub text: String,
    /// What it is about, on the map.
    pub area: Option<Rect>,
    /// The way there.
    pub paths: Vec<Vec<Vec2>>,
    pub replay: Option<String>,
}

impl Row {
    pub fn new(heading: &'static str, text: impl Into<String>) -> Self {
        Self { heading, text: text.into(), ..default() }
    }

    pub fn at(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }
}

impl Outcome<'_> {
    pub(super) fn body_at(&self, centre: Vec2) -> Rect {
        Rect::from_center_size(centre, self.job.setup.body.world_size())
    }

    fn unknown(&self) -> &'static str {
        match self.analysis.has_ticks_left {
            true if self.analysis.has_graph_missed => {
                "not known: the search from floor to floor does not find this route"
            }
            true => "not known: out of budget, as there are too many states to keep",
            false => "not known: out of budget (raise --budget)",
        }
    }

    fn thing_row(&self, heading: &'static str, index: usize, text: String) -> Row {
        Row::new(heading, text).at(self.analysis.things[index].thing.bounds)
    }

    fn with_route(&self, row: Row, played: Option<&Playthrough>) -> Row {
        let paths = played.map(Playthrough::path_segments).unwrap_or_default();
        Row { paths, replay: played.map(|played| self.job.replay_text(&played.route)), ..row }
    }

    /// What the route takes and opens that matters, and where it dies.
    pub(super) fn order_rows(&self) -> impl Iterator<Item = Row> {
        self.reached.events.iter().filter_map(|&(tick, event)| {
            let time = self.seconds(tick as usize);
            let row = |verb: &str, thing: usize| {
                self.thing_row("in order", thing, format!("{time}: {verb} {}", self.thing(thing)))
            };
            match event {
                RouteEvent::Collected(thing)
                    if self.analysis.things[thing].thing.changes_routes =>
                {
                    Some(row("takes", thing))
                }
                RouteEvent::Opened(thing) => Some(row("opens", thing)),
                RouteEvent::TookWay(thing) => Some(row("goes through", thing)),
                RouteEvent::Died => {
                    let at = *self.reached.route.as_ref()?.path.get(tick as usize - 1)?;
                    Some(
                        Row::new(
                            "in order",
                            format!(
                                "{time}: dies at {}, as no other way on was found",
                                self.place(at)
                            ),
                        )
                        .at(self.body_at(at)),
                    )
                }
                _ => None,
            }
        })
    }

    pub(super) fn missed_rows(&self) -> impl Iterator<Item = Row> {
        let things = self.analysis.things.iter().enumerate().filter(|(_, item)| !item.is_reached);
        let things = things.filter(|(_, item)| {
            item.thing.door.is_some()
                || item.thing.is(Zone::Pickup)
                || item.thing.is(Zone::Checkpoint)
                || item.thing.is(Zone::Goal) && self.reached.route.is_some()
        });
        things.map(|(index, item)| {
            let needs = item
                .thing
                .door
                .as_ref()
                .map(|door| format!(", which needs {}", counted(door.needs())));
            self.thing_row("not reached", index, self.thing(index) + &needs.unwrap_or_default())
        })
    }

    pub(super) fn jump_rows(&self) -> impl Iterator<Item = Row> {
        let tight = self.analysis.jumps.iter().filter(|jump| jump.window < JumpWindow::MAX_WINDOW);
        let rows = tight.take(MOST_JUMPS).map(|&JumpWindow { tick, from, to, window, .. }| {
            let (time, ticks) = (self.seconds(tick as usize), plural(window as usize));
            let text =
                format!("a window of {window} tick{ticks}, at {time}, from {}", self.place(from));
            Row::new("tight jumps", text).at(self.body_at(from).union(self.body_at(to)))
        });
        let none = self
            .analysis
            .jumps
            .first()
            .filter(|tightest| tightest.window >= JumpWindow::MAX_WINDOW);
        rows.chain(none.map(|JumpWindow { window, .. }| {
            Row::new("tight jumps", format!("none: each has a window of {window} ticks or more"))
        }))
    }

    pub(super) fn obstacle_rows(&self) -> Vec<Row> {
        let Some(obstacles) = &self.analysis.obstacles else {
            return vec![Row::new("obstacle", self.unknown())];
        };
        let mut rows = Vec::new();
        for (place, obstacle) in obstacles.iter().enumerate() {
            let lead = if place == 0 { "" } else { "and on the way to that, " };
            let area = self.obstacle_area(obstacle);
            rows.push(
                Row::new("obstacle", format!("{lead}{}", self.obstacle_words(obstacle))).at(area),
            );
            if let Obstacle::Terrain(terrain) = obstacle {
                rows.push(Row::new("obstacle", fixes_in_words(&terrain.fixes)));
            }
        }
        rows
    }

    pub(super) fn obstacle_area(&self, obstacle: &Obstacle) -> Rect {
        match obstacle {
            Obstacle::Terrain(Terrain { from, to, .. }) => Rect::from_corners(*from, *to),
            Obstacle::Door(thing) | Obstacle::WalledOff(thing) => {
                self.analysis.things[*thing].thing.bounds
            }
            _ => default(),
        }
    }

    pub(super) fn obstacle_words(&self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::Terrain(Terrain { from, to, size, is_ledge, .. }) => {
                let (across, up) = (self.tiles(size.x), self.tiles(size.y.abs()));
                let way = if size.y < 0.0 { "down" } else { "up" };
                let shape = match is_ledge {
                    true => format!("a ledge {up} up and {across} across"),
                    false => format!("a gap {across} across and {up} {way}"),
                };
                format!("{shape}, from {} to {}", self.place(*from), self.place(*to))
            }
            Obstacle::Door(index) => self.door_words(*index),
            Obstacle::WalledOff(thing) => {
                format!("solids and hazards leave no opening to {}", self.thing(*thing))
            }
            _ => String::new(),
        }
    }

    fn door_words(&self, index: usize) -> String {
        let things = &self.analysis.things;
        let needs = things[index].thing.door.as_ref().map_or(&[][..], Door::needs);
        let given = |name: &String, must_be_reached: bool| {
            let givers = things.iter().filter(|item| item.is_reached || !must_be_reached);
            let gifts = givers.flat_map(|item| &item.thing.gives).flat_map(Gives::names);
            gifts.filter(|&gift| gift == name).count()
        };
        let lacks = |must_be_reached: bool| {
            let wanted = |name: &String| needs.iter().filter(|&other| other == name).count();
            needs.iter().find(|name| given(name, must_be_reached) < wanted(name))
        };
        let why = match (lacks(false), lacks(true)) {
            (Some(name), _) if given(name, false) == 0 => format!("but nothing gives {name}"),
            (Some(name), _) => format!("but the game gives only {} {name}", given(name, false)),
            (_, Some(_)) => "which cannot be reached before it".to_owned(),
            _ => "which is reached, but no way was found to bring it there".to_owned(),
        };
        format!("{} needs {}, {why}", self.thing(index), counted(needs))
    }

    pub(super) fn lock_rows(&self) -> Vec<Row> {
        let plain = |text: &str| vec![Row::new("soft locks", text)];
        match (&self.analysis.locks, self.reached.verdict) {
            (None, _) => Vec::new(),
            (Some(None), _) => plain(self.unknown()),
            (Some(Some(locks)), Verdict::Completable) if locks.is_empty() => plain("none found"),
            (Some(Some(locks)), Verdict::Completable) => (1..)
                .zip(locks)
                .map(|(number, lock)| {
                    let area =
                        self.body_at(lock.point_of_no_return).union(self.body_at(lock.position));
                    let row =
                        Row::new("soft locks", format!("{number}. {}", self.lock_words(lock)));
                    self.with_route(row.at(area), lock.playthrough.as_ref())
                })
                .collect(),
            (_, Verdict::NoGoal) => plain("not looked for, as there is no goal"),
            _ => plain("not looked for, as there is no route to a goal"),
        }
    }

    pub(super) fn lock_words(&self, lock: &SoftLock) -> String {
        let end = self.place(lock.position);
        let what = match &lock.cause {
            LockCause::TooEarly(things) => {
                let things: Vec<_> = things.iter().map(|&thing| self.thing(thing)).collect();
                format!(
                    "no way back found from {end}, for a player who has not yet used {}",
                    things.join(", and ")
                )
            }
            LockCause::Used(index) => match &self.analysis.things[*index].thing.door {
                Some(door) if door.spends => format!(
                    "no way on found after spending {} on {}",
                    counted(door.needs()),
                    self.thing(*index)
                ),
                Some(_) => format!("no way on found after opening {}", self.thing(*index)),
                None => format!("no way on found after taking {}", self.thing(*index)),
            },
            LockCause::Checkpoint(index) => {
                format!("no way out found after touching {}", self.thing(*index))
            }
            _ => format!("no way out found from {end}"),
        };
        let doubt =
            if lock.playthrough.is_some() { "" } else { " (no replay into it could be made)" };
        format!("{what}; the point of no return is {}{doubt}", self.place(lock.point_of_no_return))
    }

    pub(super) fn break_rows(&self) -> impl Iterator<Item = Row> {
        (1..).zip(&self.analysis.breaks).map(|(number, Break { thing, without, playthrough })| {
            let meant = format!("{} is meant to need {without}", self.thing(*thing));
            let text = match playthrough.as_ref().map(|played| played.route.replay.ticks()) {
                Some(ticks) => {
                    format!(
                        "{number}. {meant}, but is reached without it in {}",
                        self.seconds(ticks)
                    )
                }
                None => format!("{meant}; whether it does is {}", self.unknown()),
            };
            self.with_route(self.thing_row("too early", *thing, text), playthrough.as_ref())
        })
    }

    /// Goals come first. A pickup that changes no route is listed only if it needs something.
    pub(super) fn need_rows(&self) -> Vec<Row> {
        let Some(needs) = &self.analysis.needs else {
            return vec![Row::new("needs", self.unknown())];
        };
        let mut listed: Vec<_> = self.analysis.things.iter().zip(needs).enumerate().collect();
        listed.retain(|(_, (item, needs))| {
            let matters = item.thing.changes_routes || item.thing.is(Zone::Goal);
            item.is_prize() && needs.first().is_some_and(|first| matters || !first.is_empty())
        });
        listed
            .sort_by_key(|(_, (item, _))| (!item.thing.is(Zone::Goal), !item.thing.changes_routes));
        let rows = listed.into_iter().map(|(index, (_, needs))| {
            let sets: Vec<_> =
                needs.iter().map(|set| set.join(" and ")).filter(|set| !set.is_empty()).collect();
            let words = if sets.is_empty() {
                format!("reached without {}", self.analysis.asked_moves.join(" or "))
            } else {
                sets.join(", or ")
            };
            self.thing_row("needs", index, format!("{}: {words}", self.thing(index)))
        });
        rows.collect()
    }
}

fn fixes_in_words(fixes: &[Fix]) -> String {
    let passing = fixes.iter().filter_map(|Fix { key, now, needed, .. }| {
        Some(format!("{} = {} (it is {})", key.name(), (*needed)?, (now * 1000.0).round() / 1000.0))
    });
    let failing: Vec<_> =
        fixes.iter().filter(|fix| fix.needed.is_none()).map(|fix| fix.key.name()).collect();
    let passing = passing.collect::<Vec<_>>().join(", or with ");
    match (passing.is_empty(), failing.join(" or ")) {
        (true, failing) => format!("it is not passed with four times the {failing}"),
        (false, _) => format!("it is passed with {passing}"),
    }
}
