use std::{io::Read, process::Stdio, time::Duration};

use bevy::math::vec2;
use bevy_coyote::{tuning::Preset, *};

use crate::support::*;

const RUN: &str = "30 right\n12 right jump\n40\n";

fn highest(csv: &str) -> f32 {
    column(csv, "y").iter().map(|y| y.parse().unwrap()).fold(f32::MIN, f32::max)
}

#[test]
fn each_row_reads_back_as_the_bits_of_step() {
    let desk = Desk::with(&[("a.tmj", &flat(&[]).to_string()), ("run.txt", RUN)]);
    let csv = desk
        .ok("sim a.tmj --inputs run.txt --preset slippery --hz 144 --size 10x20 --spawn 50.5,42");
    assert!(
        csv.starts_with("tick,x,y,vx,vy,grounded,state,events\n0,50.5,42,0,0,1,idle,\n"),
        "{csv}"
    );

    let mut solids = Solids::default();
    solids.add(Solid::rectangle(1280.0, 32.0), vec2(640.0, 16.0)).unwrap();
    let rules = Rules::new(&Preset::Slippery.tuning(), Duration::from_secs_f64(1.0 / 144.0));
    let mut actor = Actor::character(Body::new(10.0, 20.0), vec2(50.5, 42.0));
    assert_eq!(csv.lines().count(), 84);
    for (tick, row) in (1..).zip(csv.lines().skip(2)) {
        actor.intent.set_movement(vec2(f32::from(tick <= 42), 0.0));
        actor.intent.set_jump((31..=42).contains(&tick));
        step(&mut actor, &rules, &solids);
        let numbers: Vec<f32> =
            row.split(',').take(6).map(|number| number.parse().unwrap()).collect();
        let (position, velocity) = (actor.position, actor.velocity);
        assert_eq!(
            numbers,
            [
                tick as f32,
                position.x,
                position.y,
                velocity.x,
                velocity.y,
                actor.grounded.is_grounded().into()
            ]
        );
    }
}

#[test]
fn options_come_before_the_replay_and_the_replay_before_the_level() {
    let map =
        with(flat(&[]), json!({ "tuning": "own.toml", "character_size": "10x40" })).to_string();
    let desk = Desk::with(&[
        ("a.tmj", &map),
        ("own.toml", "[jump]\nheight = 50"),
        ("other.toml", "[jump]\nheight = 80"),
        ("hop.txt", "90 jump"),
        ("headed.txt", "size 10 8\nstart 300 36\nhz 10\n9 jump"),
    ]);
    assert_eq!(highest(&desk.ok("sim a.tmj --inputs hop.txt")).round(), 52.0 + 50.0);
    assert_eq!(
        highest(&desk.ok("sim a.tmj --inputs hop.txt --tuning other.toml --size 10x10")).round(),
        37.0 + 80.0
    );
    let headed = desk.ok("sim a.tmj --inputs headed.txt");
    assert_eq!(
        (column(&headed, "x")[0], highest(&headed).round(), column(&headed, "grounded")[9]),
        ("300", 86.0, "1")
    );
    let overruled = desk.ok("sim a.tmj --inputs headed.txt --spawn -5,36 --hz 1000");
    assert_eq!((column(&overruled, "x")[0], column(&overruled, "grounded")[9]), ("-5", "0"));
}

#[test]
fn shuttles_carry_from_the_first_tick_and_down_with_jump_drops_through() {
    let lift = with(
        object("one_way", [0, 90, 200, 100]),
        json!({ "move_x": 0, "move_y": 200, "move_speed": 64 }),
    );
    let desk = Desk::with(&[
        ("a.tmj", &flat(&[lift]).to_string()),
        ("a.txt", "3\n1 down jump\n60"),
        ("late.txt", "elapsed 10\n1"),
    ]);
    let csv = desk.ok("sim a.tmj --inputs a.txt --spawn 100,116");
    assert_eq!(
        (&column(&csv, "y")[..4], column(&csv, "y")[64]),
        (&["116", "117", "118", "119"][..], "48")
    );
    assert_eq!(
        column(&desk.ok("sim a.tmj --inputs late.txt --spawn 100,126"), "y"),
        ["126", "127"]
    );
}

#[test]
fn springs_act_and_zones_are_listed() {
    let spring = with(object("spring", [150, 32, 160, 36]), json!({ "height": 300 }));
    let desk = Desk::with(&[
        ("a.tmj", &flat(&[spring, object("hazard", [0, 300, 900, 310])]).to_string()),
        ("run.txt", RUN),
    ]);
    let csv = desk.ok("sim a.tmj --inputs run.txt");
    assert_eq!(highest(&csv).round(), 348.0);
    assert!(["spring", "hazard"].iter().all(|event| column(&csv, "events").contains(event)));
}

#[test]
fn a_bad_replay_or_no_spawn_is_bad_input() {
    let desk = Desk::with(&[
        ("a.tmj", &flat(&[]).to_string()),
        ("b.tmj", &level(&[]).to_string()),
        ("bad.txt", "3\n4 jmup"),
        ("run.txt", RUN),
    ]);
    desk.refuses(
        "sim a.tmj --inputs bad.txt",
        &["bad.txt: line 2, column 3", "did you mean `jump`"],
    );
    desk.refuses("sim a.tmj --inputs gone.txt", &["gone.txt"]);
    desk.refuses("sim b.tmj --inputs run.txt", &["b.tmj", "--spawn"]);
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let desk = Desk::with(&[("a.tmj", &flat(&[]).to_string()), ("long.txt", "1000000")]);
    let mut child = desk
        .command("sim a.tmj --inputs long.txt")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_move_or_a_button_that_the_command_lacks_is_named_with_the_cure() {
    let locking = with(flat(&[]), json!({ "without": "grapple" })).to_string();
    let desk = Desk::with(&[
        ("a.tmj", &flat(&[]).to_string()),
        ("locking.tmj", &locking),
        ("own.toml", "[grapple]\nlength = 3"),
        ("plain", "3 right"),
        ("pressing", "3 right hook"),
        ("locked", "without grapple\n3 right"),
    ]);
    for line in [
        "sim a.tmj --inputs plain --tuning own.toml",
        "sim a.tmj --inputs plain --without grapple",
        "sim a.tmj --inputs locked",
        "sim locking.tmj --inputs plain",
    ] {
        desk.refuses(line, &["`grapple`", "own move, this command lacks it", "coyote_cli::run"]);
    }
    desk.refuses("sim a.tmj --inputs pressing", &["`hook`", "own button", "with_button"]);
}

#[test]
fn a_level_s_water_is_swum_in_once_swimming_is_on() {
    let pool = flat(&[object("water", [0, 0, 1280, 600])]).to_string();
    let desk = Desk::with(&[("a.tmj", &pool), ("up", "60 up")]);
    assert!(!desk.ok("sim a.tmj --inputs up").contains("swim"));
    assert!(desk.ok("sim a.tmj --inputs up --with swim").ends_with(",0,swim,water\n"));
    assert_says(&desk.ok("check a.tmj"), &["water, as the tuning has swimming off"]);
}

#[test]
fn a_key_opens_its_door() {
    let key = with(object("Key", [200, 32, 216, 48]), json!({ "gives": "key" }));
    let door = with(object("Door", [300, 32, 316, 400]), json!({ "needs": "key" }));
    for (things, is_opened) in [(vec![key, door.clone()], true), (vec![door], false)] {
        let desk = Desk::with(&[("a.tmj", &flat(&things).to_string()), ("run.txt", "150 right")]);
        let csv = desk.ok("sim a.tmj --inputs run.txt");
        assert_eq!(column(&csv, "events").contains(&"opened"), is_opened);
        assert_eq!(column(&csv, "x")[150].parse::<f32>().unwrap() > 316.0, is_opened);
    }
}
