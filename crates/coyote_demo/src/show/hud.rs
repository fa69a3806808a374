//! The coins, the clock and announcements, over the part of the window that the game has.

use bevy::{asset::AssetLoadFailedEvent, picking::events::Press as Down, prelude::*};
use bevy_coyote::progress::Inventory;
use bevy_coyote_levels::LevelFile;

use super::{
    lettering::Lettering,
    palette,
    sprites::Sheets,
    view::View,
    wording::{clock, coin_count},
};
use crate::{
    cues::Announcement,
    menu::{Menu, Page, Press},
    playback::Playback,
    player::{Player, Respawned},
    run::{Levels, Run},
    stage::{Stage, Staged},
};

const SECONDS_TO_READ: f32 = 2.5;

/// The part of the window that the game has. A unit of the interface is a pixel of art.
#[derive(Component)]
pub struct Screen;

#[derive(Component)]
enum Reading {
    Coins,
    Clock,
    Corner,
    Banner,
}

/// The row at the top.
#[derive(Component)]
struct Bar;

#[derive(Component)]
struct KeyIcon;

#[derive(Resource, Default)]
struct Banner {
    words: String,
    seconds_left: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Banner>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit, fade_in, show_icons, (announce, read_out).chain()))
        .add_observer(open_menu)
        .add_observer(darken)
        .add_observer(
            |_: On<Respawned>, mut screen: Single<&mut BackgroundColor, With<Screen>>| {
                screen.0 = palette::INK;
            },
        );
}

fn spawn(mut commands: Commands, lettering: Res<Lettering>, sheets: Res<Sheets>) {
    let tag = |reading: Reading| {
        let plate = Node {
            height: px(14),
            padding: UiRect::horizontal(px(3)),
            align_items: AlignItems::Center,
            ..default()
        };
        let text = (reading, lettering.text("", palette::CREAM));
        (plate, BackgroundColor(palette::INK.with_alpha(0.97)), children![text])
    };
    let icon = |frame| (sheets.icon(frame), Node { width: px(16), height: px(16), ..default() });
    let row = Node { width: percent(100), align_items: AlignItems::Center, ..default() };
    let gap = |flex_grow| Node { width: px(3), flex_grow, ..default() };
    let screen = Node {
        padding: UiRect::all(px(3)),
        row_gap: px(1),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    commands.spawn((
        (Screen, screen, BackgroundColor(palette::INK)),
        children![
            (
                (Bar, row),
                children![
                    icon(0),
                    tag(Reading::Coins),
                    gap(0.0),
                    icon(22),
                    tag(Reading::Clock),
                    (KeyIcon, icon(37)),
                    gap(1.0),
                    tag(Reading::Corner)
                ]
            ),
            tag(Reading::Banner)
        ],
    ));
}

fn fit(
    view: Res<View>,
    mut scale: ResMut<UiScale>,
    mut screen: Single<(&mut Node, Ref<Screen>)>,
    mut bar: Single<&mut Node, (With<Bar>, Without<Screen>)>,
) {
    if view.is_changed() || screen.1.is_added() {
        scale.0 = view.zoom / view.scale_factor;
        [screen.0.width, screen.0.height] = (view.free / view.zoom).to_array().map(px);
        bar.padding.right = px(view.notch / view.zoom);
    }
}

fn fade_in(time: Res<Time<Real>>, mut screen: Single<&mut BackgroundColor, With<Screen>>) {
    let alpha = (screen.0.alpha() - 6.0 * time.delta_secs()).max(0.0);
    screen.set_if_neq(BackgroundColor(palette::INK.with_alpha(alpha)));
}

fn darken(staged: On<Staged>, mut screen: Single<&mut BackgroundColor, With<Screen>>) {
    if !staged.is_reload {
        screen.0 = palette::INK;
    }
}

/// A finger needs more than the tag to aim at, so the end of the top row is the button.
fn open_menu(
    press: On<Pointer<Down>>,
    mut commands: Commands,
    bars: Query<(), With<Bar>>,
    view: Res<View>,
) {
    let across = press.pointer_location.position.x * view.scale_factor;
    if bars.contains(press.entity)
        && (0.6 * (view.free.x - view.notch)..view.free.x - view.notch).contains(&across)
    {
        commands.trigger(Press::Pause);
    }
}

fn show_icons(
    menu: Option<Res<Menu>>,
    items: Query<&Inventory, With<Player>>,
    mut bar: Single<&mut Visibility, With<Bar>>,
    mut key: Single<&mut Visibility, (With<KeyIcon>, Without<Bar>)>,
) {
    let when = |is_shown: bool| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    bar.set_if_neq(when(menu.is_none_or(|menu| !menu.page.is_between_games())));
    key.set_if_neq(when(items.iter().any(|items| items.count("key") > 0)));
}

fn announce(
    time: Res<Time>,
    mut news: MessageReader<Announcement>,
    mut failures: MessageReader<AssetLoadFailedEvent<LevelFile>>,
    mut banner: ResMut<Banner>,
) {
    banner.seconds_left -= time.delta_secs();
    if let Some(Announcement(words)) = news.read().last() {
        *banner = Banner { words: words.clone(), seconds_left: SECONDS_TO_READ };
    }
    if let Some(failure) = failures.read().last() {
        let words = format!("{} is broken: see the log", failure.path);
        *banner = Banner { words, seconds_left: 4.0 * SECONDS_TO_READ };
    }
}

fn read_out(
    (levels, run, banner, lettering): (Res<Levels>, Res<Run>, Res<Banner>, Res<Lettering>),
    (playback, menu): (Option<Res<Playback>>, Option<Res<Menu>>),
    stage: Option<Res<Stage>>,
    mut readings: Query<(&Reading, &mut Text, &ChildOf)>,
    mut plates: Query<&mut Visibility>,
) {
    let is_unsaved = levels[run.level].is_saved
        && run.is_replay
        && !run.is_over
        && playback.is_none()
        && menu.is_none();
    for (reading, mut text, plate) in &mut readings {
        let words = match (reading, &stage) {
            (Reading::Coins, Some(stage)) => coin_count(run.coins, stage),
            (Reading::Clock, _) => clock(run.time),
            (Reading::Corner, _) if playback.is_some() => "Replay".to_owned(),
            (Reading::Corner, _) => lettering.name_buttons("{pause}: menu"),
            (Reading::Banner, _)
                if banner.seconds_left > 0.0
                    && menu.as_ref().is_none_or(|menu| menu.page == Page::Options) =>
            {
                lettering.name_buttons(&banner.words)
            }
            (Reading::Banner, _) if is_unsaved => "After a replay, nothing is saved".to_owned(),
            _ => String::new(),
        };
        if let Ok(mut plate) = plates.get_mut(plate.parent()) {
            plate.set_if_neq(if words.is_empty() { Visibility::Hidden } else { default() });
        }
        text.set_if_neq(Text(words));
    }
}
