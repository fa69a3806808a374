//! A level's name in large letters as it starts, and a room's name when it is first entered.

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_coyote_levels::SpawnedLevel;

use super::{
    hud::Screen,
    lettering::{FONT_SIZE, Lettering},
    palette::{CREAM, INK, SAND},
    view::View,
    wording::Facts,
};
use crate::{
    cues::Announcement,
    menu::Menu,
    stage::{Current, Stage, Staged},
};

const SECONDS: f32 = 2.2;
const SECONDS_TO_FADE: f32 = 0.4;
/// No letter of the font is wider, with the gap after it.
const LETTER: f32 = 6.0;

/// The seconds that it has left. The game goes on behind it.
#[derive(Component)]
struct Card(f32);

#[derive(Resource, Default)]
struct Visited(HashSet<String>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Visited>().add_observer(deal).add_systems(Update, (fade, name_the_room));
}

fn deal(
    staged: On<Staged>,
    mut commands: Commands,
    facts: Facts,
    (lettering, view, stage): (Res<Lettering>, Res<View>, Res<Stage>),
    screen: Single<Entity, With<Screen>>,
    old: Query<Entity, With<Card>>,
) {
    if staged.is_reload {
        return;
    }
    old.iter().for_each(|card| commands.entity(card).despawn());
    commands.insert_resource(Visited([stage.start.full_name()].into()));
    let (level, title) = (facts.run.level, facts.title(facts.run.level));
    let fits_doubled = 2.0 * LETTER * title.len() as f32 <= view.free.x / view.zoom;
    let band = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        right: px(0),
        top: px(24),
        padding: UiRect::vertical(px(3)),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    let card =
        (Card(SECONDS), band, BackgroundColor::default(), Visibility::Hidden, Pickable::IGNORE);
    commands.spawn((card, ChildOf(*screen))).with_children(|card| {
        if facts.levels[level].is_timed {
            card.spawn(lettering.text(format!("Level {}", level + 1), SAND));
        }
        let size = FONT_SIZE * if fits_doubled { 2.0 } else { 1.0 };
        card.spawn(lettering.text(title, CREAM)).insert(lettering.font(size));
    });
}

fn fade(
    mut commands: Commands,
    time: Res<Time<Real>>,
    menu: Option<Res<Menu>>,
    card: Single<(Entity, &mut Card, &mut BackgroundColor, &mut Visibility, &Children)>,
    mut colors: Query<&mut TextColor>,
) {
    let (entity, mut card, mut band, mut visibility, lines) = card.into_inner();
    if menu.is_some() {
        *visibility = Visibility::Hidden;
        return;
    }
    // A level's first frames may be long ones.
    card.0 -= time.delta_secs().min(0.1);
    let opacity = (card.0 / SECONDS_TO_FADE).clamp(0.0, 1.0);
    (*visibility, band.0) = (Visibility::Inherited, INK.with_alpha(opacity));
    let mut lines = colors.iter_many_mut(lines);
    while let Some(mut color) = lines.fetch_next() {
        color.set_alpha(opacity);
    }
    if card.0 <= 0.0 {
        commands.entity(entity).despawn();
    }
}

fn name_the_room(
    room: Single<&SpawnedLevel, Added<Current>>,
    cards: Query<(), With<Card>>,
    mut visited: ResMut<Visited>,
    mut news: MessageWriter<Announcement>,
) {
    if let Some(title) = room.properties.text("title")
        && visited.0.insert(room.full_name())
        && cards.is_empty()
    {
        news.write(Announcement(title.to_owned()));
    }
}
