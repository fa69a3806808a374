//! Draws the open menu, and lets the mouse or a finger use it.

use bevy::{picking::events::Press as Down, prelude::*};
use bevy_coyote_egui::{PanelDrawing, TuningPanel, bevy_egui::EguiPostUpdateSet};

use super::{
    hud::Screen,
    lettering::{FONT_SIZE, Lettering},
    palette::{CREAM, DUSK, INK, PLUM, SAND},
    sprites::Sheets,
    wording::{Facts, Row},
};
use crate::{
    menu::{Item, Menu, Page, Press},
    run::Run,
    save::{FULL_VOLUME, Save},
};

/// A longer list scrolls.
const MOST_ROWS: usize = 10;

#[derive(Component)]
struct Drawn;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed_or_removed::<Menu>
        .or_eager(resource_changed::<Save>)
        .or_eager(resource_changed::<Lettering>);
    app.add_systems(PostUpdate, clear_the_arcs.before(EguiPostUpdateSet::EndPass))
        .add_systems(PostUpdate, draw.run_if(is_stale).before(bevy::ui::UiSystems::Prepare));
}

fn clear_the_arcs(run: Res<Run>, menu: Option<Res<Menu>>, mut panel: ResMut<TuningPanel>) {
    let is_covered = menu.is_some_and(|menu| menu.page != Page::Title);
    panel.drawing = if is_covered || run.is_over { PanelDrawing::Off } else { PanelDrawing::Quiet };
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
    let columns = |(left, right): Row, color| {
        let gap = Node { min_width: px(10), flex_grow: 1.0, ..default() };
        children![
            lettering.text(left, color),
            gap,
            lettering.text(lettering.name_buttons(&right), color)
        ]
    };

    // These two keep to the top, and leave the player in sight below.
    let is_aside = menu.page.is_between_games();
    let (align_items, darkness) =
        if is_aside { (AlignItems::Start, 0.0) } else { (AlignItems::Center, 0.5) };
    let shade = (
        Drawn,
        Node { align_items, ..shade() },
        BackgroundColor(INK.with_alpha(darkness)),
        ChildOf(*screen),
    );
    let shade = commands.spawn(shade).id();
    let card = (card(), BackgroundColor(INK), BorderColor::all(SAND), ChildOf(shade));
    commands.spawn(card).with_children(|card| {
        let size = FONT_SIZE * if menu.page == Page::Title { 2.0 } else { 1.0 };
        let centred = Node { align_self: AlignSelf::Center, height: px(size + 5.0), ..default() };
        card.spawn((centred, lettering.text(facts.heading(menu.page), SAND)))
            .insert(lettering.font(size));
        for (index, words) in facts.rows(menu.page).into_iter().rev().enumerate().rev() {
            let margin = UiRect::bottom(px(if index == 0 { 3 } else { 0 }));
            card.spawn((Node { height: px(11), margin, ..row.clone() }, columns(words, CREAM)));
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
            match item {
                Item::Volume => {
                    _ = line.with_children(|line| draw_volume(line, index, facts.save.volume))
                }
                Item::Music => {
                    _ = line.with_children(|line| draw_volume(line, index, facts.save.music))
                }
                _ => {}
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
fn draw_volume(line: &mut ChildSpawnerCommands, row: usize, volume: u8) {
    for level in 0..=FULL_VOLUME {
        let slot = Node { width: px(5), height: px(10), align_items: AlignItems::End, ..default() };
        let bar = Node { width: px(3), height: px(1 + level * 4 / 5), ..default() };
        let color = BackgroundColor(if level <= volume { SAND } else { DUSK.with_alpha(0.25) });
        line.spawn((slot, children![(bar, color)])).observe(
            move |mut click: On<Pointer<Down>>,
                  mut commands: Commands,
                  mut menu: If<ResMut<Menu>>| {
                menu.cursor = row;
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
        padding: UiRect::vertical(px(3)),
        justify_content: JustifyContent::Center,
        ..default()
    }
}

fn card() -> Node {
    Node {
        min_width: px(150),
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(7), px(4)),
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
