use bevy_coyote::tuning::TuningKey;

use crate::harness::*;

const SAMPLE: &str = include_str!("../samples/version-1.tuning.toml");

#[test]
fn the_version_1_sample_reads_whole() {
    let tuning = Tuning::from_toml(SAMPLE).unwrap();
    let Tuning { body, jump, run, friction, ground, .. } = &tuning;
    assert_eq!(
        (tuning.tile_size, body.gravity, body.max_fall_speed),
        (18.0, 2400.0, f32::INFINITY)
    );
    assert_eq!((jump.power, jump.air_jumps), (JumpPower::Height(96.0), 2));
    assert_eq!(
        [jump.cut, jump.fall_gravity, jump.apex_gravity, jump.apex_zone],
        [0.5, 1.5, 0.75, 0.25]
    );
    assert_eq!([jump.coyote_time, jump.buffer_time], [0.1, 0.12]);
    assert_eq!(
        [run.speed, run.acceleration, run.braking, run.turning],
        [340.0, 1000.0, 2000.0, 3000.0]
    );
    assert_eq!([run.air_control, run.auto_run, run.push], [0.65, -1.0, 0.3]);
    assert_eq!([friction.ground, friction.air, friction.overspeed], [1.0, 2.0, 4.0]);
    assert_eq!([friction.plain_ground, friction.plain_air, friction.stop_speed], [5.0, 6.0, 7.0]);
    assert_eq!(
        (ground.max_slope, ground.step_height, ground.keep_velocity),
        (40.0, Some(4.0), 0.8)
    );
    assert_eq!([jump.hold_time, jump.run_bonus, jump.release_gravity], [0.05, 0.3, 2.0]);

    let Tuning {
        wall_slide,
        wall_jump,
        dash,
        crouch,
        fast_fall,
        ladder,
        ledge_grab,
        corner_correction,
        ..
    } = &tuning;
    assert_eq!(
        (wall_slide.enabled, wall_slide.speed, ladder.enabled, ladder.speed),
        (true, 11.0, true, 26.0)
    );
    assert_eq!(
        (
            wall_jump.enabled,
            wall_jump.across,
            wall_jump.up,
            wall_jump.grace_time,
            wall_jump.lock_time
        ),
        (true, 12.0, 13.0, 0.14, 0.16)
    );
    assert_eq!(
        (
            dash.enabled,
            dash.speed,
            dash.time,
            dash.exit,
            dash.charges,
            dash.cooldown,
            dash.eight_way
        ),
        (true, 17.0, 0.18, 0.19, 20, 0.21, false)
    );
    assert_eq!((crouch.enabled, crouch.height, crouch.speed), (true, 0.22, 0.23));
    assert_eq!((fast_fall.enabled, fast_fall.speed, fast_fall.gravity), (true, 24.0, 2.5));
    assert_eq!(
        (ledge_grab.enabled, ledge_grab.reach, ledge_grab.climb_time),
        (true, Some(27.0), 0.28)
    );
    assert_eq!((corner_correction.enabled, corner_correction.distance), (true, None));
}

#[test]
fn missing_keys_come_from_the_preset_else_the_default() {
    assert_eq!(Tuning::from_toml(""), Ok(Tuning::default()));
    assert_eq!(Tuning::from_toml("preset = 'Earth'"), Ok(Preset::Earth.tuning()));
    let by_speed = Tuning::from_toml("jump.speed = 820").unwrap();
    assert_eq!(by_speed.jump.power, JumpPower::Speed(820.0));
}

#[test]
fn tile_size_scales_the_preset_but_not_the_files_own_keys() {
    let tuning = Tuning::from_toml("tile_size = 16\nrun = { speed = 100 }").unwrap();
    assert_eq!((tuning.body.gravity, tuning.jump.power), (1100.0, JumpPower::Height(52.0)));
    assert_eq!((tuning.run.speed, tuning.jump.coyote_time), (100.0, 0.1));
}

#[test]
fn a_written_tuning_reads_back_equal() {
    let presets = Preset::ALL.iter().map(|preset| preset.tuning());
    for tuning in presets.chain(Tuning::from_toml(SAMPLE)) {
        for tuning in [tuning.scaled_to(0.37), tuning] {
            assert_eq!(Tuning::from_toml(tuning.to_toml()), Ok(tuning));
        }
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(Tuning::from_toml(windows), Tuning::from_toml(SAMPLE));
}

#[test]
fn a_bad_file_is_an_error_with_the_place_and_the_cause() {
    let cases: [(&[u8], &str); 14] = [
        (b"dash.enabled = 1", "line 1, column 16: `dash.enabled` must be `true` or `false`"),
        (
            b"[body]\n  gravty = 9",
            "line 2, column 3: unknown key `body.gravty`; did you mean `body.gravity`?",
        ),
        (b"gravity = 9", "line 1, column 1: unknown key `gravity`; did you mean `body.gravity`?"),
        (b"\n[Jump]", "line 2, column 2: unknown key `Jump`; did you mean `jump`?"),
        (b"jump = 3", "line 1, column 1: `jump` must be a table"),
        (b"[jump]\nheight = '96'", "line 2, column 10: `jump.height` must be a number"),
        (b"[jump]\nheight = -1", "line 2, column 10: `jump.height` must be a number from 0 to"),
        (b"[jump]\nair_jumps = 1.5", "line 2, column 13: `jump.air_jumps` must be a whole number"),
        (
            b"[jump]\nheight = 1\nspeed = 2",
            "line 3, column 1: give `jump.height` or `jump.speed`, not both",
        ),
        (b"[body]\ngravity = nan", "line 2, column 11: `body.gravity` must be a number from"),
        (b"preset = 'moon'", "line 1, column 10: `preset` must be one of [\"default\""),
        (b"version = 2\n[wings]", "line 1, column 11: version 2 needs a newer bevy_coyote"),
        (b"[body]\ngravity = ", "line 2, column 11: "),
        (b"\xff\xfe[\0", "line 1, column 1: this is not UTF-8 text"),
    ];
    for (file, expected) in cases {
        let error = Tuning::from_toml(file).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let error = Tuning::from_toml(vec![b'\n'; Tuning::MAX_FILE_BYTES + 1]).unwrap_err();
    assert!(error.cause.contains("256 KiB"), "{error}");
    assert!(Tuning::from_toml(format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_mutated_file_is_refused_or_read_as_legal_values() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut file = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..file.len());
            match rng.u8(..3) {
                0 => file[place] = rng.u8(..),
                1 => file.insert(place, *rng.choice(b"-.e9[]\"=\n").unwrap()),
                _ => file.truncate(place + 1),
            }
        }
        let Ok(tuning) = Tuning::from_toml(file) else { continue };
        for key in TuningKey::all() {
            assert!(key.get(&tuning).is_none_or(|value| key.legal_range().contains(&value)));
        }
    }
}

#[cfg(feature = "hot_reload")]
mod assets {
    use std::{fs, thread, time::Duration};

    use bevy::asset::AssetLoadFailedEvent;

    use crate::harness::*;

    /// Files load and are watched on other threads.
    fn wait_for(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
        for _ in 0..3000 {
            game.tick(1);
            if is_done(game) {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("the file never took effect");
    }

    #[test]
    fn saving_a_file_applies_it_and_a_bad_save_keeps_the_last_good_tuning() {
        let folder = tempfile::tempdir().unwrap();
        let save = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        save("all.tuning.toml", "body.gravity = 111");
        save("bat.toml", "body.gravity = 5");
        let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
        let mut game = Game::with_plugins(View::PLAIN, (assets, PlatformerPlugin::default()));
        game.log::<AssetLoadFailedEvent<Tuning>>();

        let server = game.world().resource::<AssetServer>().clone();
        game.app.insert_resource(DefaultTuningFile(server.load("all.tuning.toml")));
        let bat = game.spawn((Body::new(1.0, 1.0), TuningFile(server.load("bat.toml"))));
        let own_gravity = |game: &mut Game| Some(game.world().get::<Tuning>(bat)?.body.gravity);
        wait_for(&mut game, |game| {
            game.tuning().body.gravity == 111.0 && own_gravity(game) == Some(5.0)
        });

        save("all.tuning.toml", "body.gravity = 222");
        save("bat.toml", "body.gravity = 6");
        wait_for(&mut game, |game| {
            game.tuning().body.gravity == 222.0 && own_gravity(game) == Some(6.0)
        });

        save("all.tuning.toml", "\nbody.gravity = 'heavy'");
        wait_for(&mut game, |game| !game.messages::<AssetLoadFailedEvent<Tuning>>().is_empty());
        let error = game.messages::<AssetLoadFailedEvent<Tuning>>()[0].error.to_string();
        assert!(
            error.contains("all.tuning.toml") && error.contains("line 2, column 16"),
            "{error}"
        );
        assert_eq!(game.tuning().body.gravity, 222.0);
    }
}

#[test]
fn editing_a_file_makes_it_read_as_any_tuning_and_keeps_its_comments() {
    let files = [
        "",
        "\u{feff}# a\npreset = 'precise' # b\ntile_size = 16\n\n[jump] # c\nspeed = 3 # d\n# e\n",
        "# a\njump.height = 5 # b\n# c\nbody = { gravity = 1 } # d\n[ground]\nstep_height = 2 # e",
    ];
    for file in files {
        for preset in Preset::ALL {
            let tuning = preset.tuning().scaled_to(0.7);
            let edited = tuning.edit_toml(file).unwrap();
            assert_eq!(Tuning::from_toml(&edited), Ok(tuning.clone()), "{edited}");
            assert_eq!(edited.matches('#').count(), file.matches('#').count(), "{edited}");
            assert_eq!(tuning.edit_toml(&edited), Ok(edited));
        }
    }
}
