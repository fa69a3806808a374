//! A sound for each cue.

use bevy::{audio::Volume, prelude::*};
use bevy_coyote::prelude::*;

use super::{camera::Corner, view::View};
use crate::{
    cues::{Cue, Effect},
    player::Player,
    save::{Save, gain},
};

const FILES: [(Cue, &str); 15] = [
    (Cue::Jump, "jump"),
    (Cue::Land, "land"),
    (Cue::Dash, "dash"),
    (Cue::Coin, "coin"),
    (Cue::Bump, "bump"),
    (Cue::Break, "break"),
    (Cue::Stomp, "stomp"),
    (Cue::Spring, "spring"),
    (Cue::Hurt, "hurt"),
    (Cue::Checkpoint, "checkpoint"),
    (Cue::Power, "power"),
    (Cue::Goal, "goal"),
    (Cue::Splash, "splash"),
    (Cue::Door, "door"),
    (Cue::Menu, "menu"),
];

#[derive(Resource)]
struct Sounds([(Cue, Handle<AudioSource>); FILES.len()]);

/// With no audio device a sound never ends, so each goes by the clock.
#[derive(Component)]
struct Ringing(Timer);

pub(super) fn plugin(app: &mut App) {
    let load = |(cue, name)| (cue, app.world().load_asset(format!("sounds/{name}.wav")));
    let sounds = Sounds(FILES.map(load));
    app.insert_resource(sounds).add_systems(Update, ((cue_moves, play).chain(), end));
}

fn cue_moves(
    mut jumps: MessageReader<Jumped>,
    mut landings: MessageReader<Landed>,
    mut dashes: MessageReader<Dashed>,
    players: Query<(&Position, &Body), With<Player>>,
    mut effects: MessageWriter<Effect>,
) {
    let thuds = landings.read().filter(|landing| landing.speed > 100.0);
    let moves = (jumps.read().map(|jump| (jump.entity, Cue::Jump)))
        .chain(thuds.map(|landing| (landing.entity, Cue::Land)))
        .chain(dashes.read().map(|dash| (dash.entity, Cue::Dash)));
    for (entity, cue) in moves {
        if let Ok((position, body)) = players.get(entity) {
            // scripts/smoke-test reads this line.
            debug!("{cue:?} at x = {:.0}", position.x);
            effects.write(Effect(cue, position.0 + 0.4 * body.size.y * body.falls.vector()));
        }
    }
}

fn play(
    mut commands: Commands,
    mut effects: MessageReader<Effect>,
    sounds: Res<Sounds>,
    save: Res<Save>,
    view: Res<View>,
    corner: Res<Corner>,
) {
    let earshot =
        Rect::from_corners(corner.0, corner.0 + view.sight()).inflate(view.sight().y / 2.0);
    let heard = effects.read().filter(|Effect(cue, at)| *cue == Cue::Menu || earshot.contains(*at));
    // A bonus block gives a coin, and sounds like one.
    let cues: Vec<_> = heard
        .flat_map(|&Effect(cue, _)| [cue, if cue == Cue::Bump { Cue::Coin } else { cue }])
        .collect();
    for (_, sound) in sounds.0.iter().filter(|(cue, _)| cues.contains(cue)) {
        commands.spawn((
            AudioPlayer(sound.clone()),
            PlaybackSettings::ONCE.with_volume(Volume::Linear(gain(save.volume))),
            Ringing(Timer::from_seconds(2.0, TimerMode::Once)),
        ));
    }
}

fn end(mut commands: Commands, time: Res<Time<Real>>, mut sounds: Query<(Entity, &mut Ringing)>) {
    for (entity, mut ringing) in &mut sounds {
        if ringing.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
