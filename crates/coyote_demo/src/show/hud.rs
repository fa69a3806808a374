//! The coins, the clock and announcements, over the part of the window that the game has.

use bevy::{asset::AssetLoadFailedEvent, prelude::*};
use bevy_coyote_levels::LevelFile;

use super::{
    View,
    lettering::{Lettering, clock, coin_count, title},
    palette,
    sprites::Sheets,
};
use crate::{
    cues::Announcement,
    game::{Levels, Run},
    menu::Menu,
    playback::Playback,
    player::Respawned,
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

#[derive(Resource, Default)]
struct Banner {
    words: String,
    seconds_left: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Banner>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (fit, fade_in, (announce, read_out).chain()))
        .add_observer(name_the_level)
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
        height: percent(100),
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
                row,
                children![
                    icon(0),
                    tag(Reading::Coins),
                    gap(0.0),
                    icon(22),
                    tag(Reading::Clock),
                    gap(1.0),
                    tag(Reading::Corner)
                ]
            ),
            tag(Reading::Banner)
        ],
    ));
}

fn fit(view: Res<View>, mut scale: ResMut<UiScale>, mut screen: Single<(&mut Node, Ref<Screen>)>) {
    if view.is_changed() || screen.1.is_added() {
        scale.0 = view.zoom / view.scale_factor;
        screen.0.width = px(view.free.x / view.zoom);
    }
}

fn fade_in(time: Res<Time<Real>>, mut screen: Single<&mut BackgroundColor, With<Screen>>) {
    let alpha = (screen.0.alpha() - 6.0 * time.delta_secs()).max(0.0);
    screen.set_if_neq(BackgroundColor(palette::INK.with_alpha(alpha)));
}

fn name_the_level(
    staged: On<Staged>,
    mut commands: Commands,
    (levels, run, files): (Res<Levels>, Res<Run>, Res<Assets<LevelFile>>),
    mut screen: Query<&mut BackgroundColor, With<Screen>>,
) {
    if !staged.is_reload {
        commands.write_message(Announcement(title(&levels[run.level], &files)));
        screen.iter_mut().for_each(|mut screen| screen.0 = palette::INK);
    }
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
    (run, banner, lettering): (Res<Run>, Res<Banner>, Res<Lettering>),
    (playback, menu): (Option<Res<Playback>>, Option<Res<Menu>>),
    stage: Option<Res<Stage>>,
    mut readings: Query<(&Reading, &mut Text, &ChildOf)>,
    mut plates: Query<&mut Visibility>,
) {
    for (reading, mut text, plate) in &mut readings {
        let words = match (reading, &stage) {
            (Reading::Coins, Some(stage)) => coin_count(run.coins, stage),
            (Reading::Clock, _) => clock(run.time),
            (Reading::Corner, _) if playback.is_some() => "Replay".to_owned(),
            (Reading::Corner, _) => lettering.name_buttons("{pause}: menu"),
            (Reading::Banner, _) if banner.seconds_left > 0.0 && menu.is_none() => {
                lettering.name_buttons(&banner.words)
            }
            _ => String::new(),
        };
        if let Ok(mut plate) = plates.get_mut(plate.parent()) {
            plate.set_if_neq(if words.is_empty() { Visibility::Hidden } else { default() });
        }
        text.set_if_neq(Text(words));
    }
}
