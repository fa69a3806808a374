//! Draws the open menu, and lets the mouse use it.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, picking::events::Press as Down, prelude::*};
use bevy_coyote_egui::{PanelDrawing, TuningPanel};
use bevy_coyote_levels::LevelFile;

use super::{
    hud::Screen,
    lettering::{Lettering, clock, coin_count, title},
    palette::{CREAM, DUSK, INK, PLUM, SAND},
    sprites::Sheets,
};
use crate::{
    game::{Levels, Run},
    menu::{Item, Menu, Outcome, Page, Press},
    save::{FULL_VOLUME, Save},
    stage::Stage,
};

/// A longer list scrolls.
const MOST_ROWS: usize = 11;

#[derive(Component)]
struct Drawn;

#[derive(SystemParam)]
struct Facts<'w> {
    levels: Res<'w, Levels>,
    run: Res<'w, Run>,
    save: Res<'w, Save>,
    files: Res<'w, Assets<LevelFile>>,
    outcome: Option<Res<'w, Outcome>>,
    stage: Option<Res<'w, Stage>>,
}

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed_or_removed::<Menu>.or_eager(resource_changed::<Save>);
    app.add_systems(Update, clear_the_arcs)
        .add_systems(PostUpdate, draw.run_if(is_stale).before(bevy::ui::UiSystems::Prepare));
}

fn clear_the_arcs(run: Res<Run>, menu: Option<Res<Menu>>, mut panel: ResMut<TuningPanel>) {
    panel.drawing =
        if menu.is_some() || run.is_over { PanelDrawing::Off } else { PanelDrawing::Quiet };
}

impl Facts<'_> {
    fn title(&self, level: usize) -> String {
        title(&self.levels[level], &self.files)
    }

    fn best(&self, level: usize) -> Option<Duration> {
        self.save.best_times.get(&self.levels[level].name).copied()
    }

    fn is_the_end(&self) -> bool {
        self.levels[self.run.level].is_timed && self.levels.after(self.run.level).is_none()
    }

    fn heading(&self, page: Page) -> String {
        match page {
            Page::Pause => "Paused".to_owned(),
            Page::Levels => "Levels".to_owned(),
            Page::Results if self.is_the_end() => "Home at last!".to_owned(),
            Page::Results => format!("{}: done!", self.title(self.run.level)),
        }
    }

    fn results(&self) -> Vec<(String, String)> {
        let run = &self.run;
        let is_best = self.outcome.as_ref().is_some_and(|outcome| outcome.is_best);
        let time = if is_best { "Time: a new best!" } else { "Time" };
        let mut rows = vec![(time.to_owned(), clock(run.time))];
        if let Some(best) = self.best(run.level).filter(|_| !is_best && !self.is_the_end()) {
            rows.push(("Best".to_owned(), clock(best)));
        }
        let coins = self.stage.iter().map(|stage| coin_count(run.coins, stage));
        rows.extend(coins.map(|count| ("Coins".to_owned(), count)));
        rows.push(("Falls".to_owned(), run.falls.to_string()));
        if self.is_the_end() {
            let course = (0..self.levels.len()).filter(|&level| self.levels[level].is_timed);
            let or_none = |time: Option<Duration>| time.map_or("-".to_owned(), clock);
            rows.push(default());
            rows.extend(course.clone().map(|level| (self.title(level), or_none(self.best(level)))));
            let total = course.map(|level| self.best(level)).sum();
            rows.push(("All your best times".to_owned(), or_none(total)));
        }
        rows
    }

    fn label(&self, item: Item) -> (String, String) {
        let label = match item {
            Item::Level(level) => {
                return (self.title(level), self.best(level).map(clock).unwrap_or_default());
            }
            Item::Resume => "Resume",
            Item::Restart => "Restart",
            Item::Next(_) => "Next level",
            Item::Watch => "Watch a run",
            Item::Levels => "Levels",
            Item::Volume => "Volume",
            Item::Back => "Back",
            Item::Quit => "Quit",
        };
        (label.to_owned(), String::new())
    }
}

fn draw(
    mut commands: Commands,
    menu: Option<Res<Menu>>,
    facts: Facts,
    (lettering, sheets): (Res<Lettering>, Res<Sheets>),
    screen: Single<Entity, With<Screen>>,
    old: Query<Entity, With<Drawn>>,
) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    let Some(menu) = menu else { return };
    let row = Node { height: px(12), align_items: AlignItems::Center, ..default() };
    let columns = |(left, right): (String, String), color| {
        let gap = Node { min_width: px(10), flex_grow: 1.0, ..default() };
        children![lettering.text(left, color), gap, lettering.text(right, color)]
    };

    let shade = (Drawn, shade(), BackgroundColor(INK.with_alpha(0.5)), ChildOf(*screen));
    let shade = commands.spawn(shade).id();
    let card = (card(), BackgroundColor(INK), BorderColor::all(SAND), ChildOf(shade));
    commands.spawn(card).with_children(|card| {
        let centred = Node { align_self: AlignSelf::Center, height: px(16), ..default() };
        card.spawn((centred, children![lettering.text(facts.heading(menu.page), SAND)]));
        if menu.page == Page::Results {
            for result in facts.results() {
                let height = px(if result.0.is_empty() { 4 } else { 11 });
                card.spawn((Node { height, ..row.clone() }, columns(result, CREAM)));
            }
            card.spawn(Node { height: px(5), ..default() });
        }

        let items = menu.items(&facts.levels, &facts.run);
        // By pages, so that rows do not move under the mouse.
        let first = menu.cursor / MOST_ROWS * MOST_ROWS;
        for (index, &item) in items.iter().enumerate().skip(first).take(MOST_ROWS) {
            let is_chosen = index == menu.cursor;
            let (color, ground) = if is_chosen { (CREAM, PLUM) } else { (DUSK, INK) };
            let padding = UiRect { left: px(17), right: px(3), ..default() };
            let mut line = card.spawn((
                Node { padding, ..row.clone() },
                BackgroundColor(ground),
                columns(facts.label(item), color),
            ));
            line.observe(move |_: On<Pointer<Move>>, mut menu: If<ResMut<Menu>>| {
                menu.0.reborrow().map_unchanged(|menu| &mut menu.cursor).set_if_neq(index);
            });
            if is_chosen {
                line.with_child((sheets.icon(23), pointer()));
            }
            if item == Item::Volume {
                line.with_children(|line| draw_volume(line, facts.save.volume));
            }
            line.observe(
                move |_: On<Pointer<Down>>, mut commands: Commands, mut menu: If<ResMut<Menu>>| {
                    menu.cursor = index;
                    commands.trigger(Press::Choose);
                },
            );
        }
    });
}

/// The first bar stands for silence. A click on any sets that volume.
fn draw_volume(line: &mut ChildSpawnerCommands, volume: u8) {
    for level in 0..=FULL_VOLUME {
        let slot = Node { width: px(5), height: px(10), align_items: AlignItems::End, ..default() };
        let bar = Node { width: px(3), height: px(1 + level * 4 / 5), ..default() };
        let color = BackgroundColor(if level <= volume { SAND } else { DUSK.with_alpha(0.25) });
        line.spawn((slot, children![(bar, color)])).observe(
            move |mut click: On<Pointer<Down>>, mut commands: Commands| {
                click.propagate(false);
                commands.trigger(Press::Right(level as i8 - volume as i8));
            },
        );
    }
}

fn shade() -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(0),
        right: px(0),
        top: px(0),
        bottom: px(0),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}

fn card() -> Node {
    Node {
        min_width: px(150),
        flex_direction: FlexDirection::Column,
        padding: UiRect::all(px(7)),
        border: UiRect::all(px(1)),
        ..default()
    }
}

fn pointer() -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(0),
        width: px(16),
        height: px(16),
        ..default()
    }
}
