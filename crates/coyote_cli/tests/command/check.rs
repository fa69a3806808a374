use crate::support::*;

/// A floor, and the goal on a ledge this far above it.
fn ledge(height: i32, more: &[Value]) -> String {
    let things = [
        object("solid", [400, 32, 1280, 32 + height]),
        object("goal", [600, 32 + height, 632, 64 + height]),
    ];
    flat(&[&things, more].concat()).to_string()
}

fn report(desk: &Desk, line: &str) -> Value {
    serde_json::from_str::<Value>(&desk.run(&format!("{line} --json")).out).unwrap()["levels"][0]
        .take()
}

#[test]
fn a_route_is_a_replay_that_sim_takes_to_the_goal() {
    let desk = Desk::with(&[("a.tmj", &ledge(96, &[]))]);
    assert_says(
        &desk.ok("check a.tmj --hz 60 --size 20x20 --replay route.txt --map a.svg"),
        &["a.tmj: completable in", "1 of 1 goal"],
    );
    assert_eq!(
        column(&desk.ok("sim a.tmj --inputs route.txt"), "events")
            .last()
            .map(|events| events.contains("goal")),
        Some(true)
    );
    assert_says(&desk.read("a.svg"), &["<title>route</title>", "<title>reached</title>"]);
}

#[test]
fn no_route_exits_with_1_and_tells_the_closest_miss_and_what_was_not_modelled() {
    let things = [
        object("Switch", [0, 32, 9, 41]),
        object("Bat", [9, 99, 19, 109]),
        object("Bat", [29, 99, 39, 109]),
    ];
    let desk = Desk::with(&[("a.tmj", &ledge(160, &things))]);
    let outcome = desk.run("check a.tmj --map a.svg --replay route.txt");
    assert_eq!(outcome.status, 1);
    assert_says(&outcome.out, &["no route found", "closest miss", "2 Bat, 1 Switch"]);
    assert_says(&outcome.err, &["route.txt is not written"]);
    assert_says(
        &desk.read("a.svg"),
        &["<title>closest miss</title>", "<title>not reached</title>"],
    );
    let level = report(&desk, "check a.tmj");
    assert_eq!(
        (&level["verdict"], &level["route"], &level["unreached"]["zones"][0]["kind"]),
        (&json!("no_route"), &Value::Null, &json!("goal"))
    );
    assert_eq!(level, report(&desk, "check a.tmj"));
}

#[test]
fn running_out_of_budget_exits_with_3() {
    let desk = Desk::with(&[("a.tmj", &ledge(96, &[])), ("old.toml", "")]);
    let outcome = desk.run("check a.tmj --budget 100 --against old.toml");
    assert_eq!(outcome.status, 3);
    assert_says(&outcome.out, &["out of budget", "lost          not known"]);
}

#[test]
fn a_level_with_no_goal_gets_its_map_and_an_option_supplies_one() {
    let desk = Desk::with(&[("a.tmj", &flat(&[object("Chest", [900, 32, 932, 64])]).to_string())]);
    assert_says(&desk.ok("check a.tmj --map a.svg"), &["no goal", "--goal", "1 of 1 surfaces"]);
    assert_says(&desk.read("a.svg"), &["<title>reached</title>"]);
    let statuses = ["900,100", "900,400", "900,400,10,600", "chest"]
        .map(|goal| desk.run(&format!("check a.tmj --goal {goal}")).status);
    assert_eq!(statuses, [0, 1, 0, 0]);
}

#[test]
fn moves_can_be_switched_on_and_off() {
    let desk = Desk::with(&[("a.tmj", &ledge(160, &[])), ("dash.toml", "dash.enabled = true")]);
    let options =
        ["--with air_jump", "--tuning dash.toml", "--tuning dash.toml --without dash,ladder"];
    assert_eq!(options.map(|option| desk.run(&format!("check a.tmj {option}")).status), [0, 0, 1]);
}

#[test]
fn tolerance_tells_possible_from_fair() {
    let desk = Desk::with(&[("a.tmj", &ledge(0, &[object("hazard", [200, 32, 330, 44])]))]);
    assert_eq!(
        [0, 3].map(|ticks| desk.run(&format!("check a.tmj --tolerance {ticks}")).status),
        [0, 1]
    );
}

#[test]
fn against_lists_what_is_lost_and_gained() {
    let desk = Desk::with(&[
        ("a.tmj", &ledge(96, &[object("coin", [700, 140, 710, 150])])),
        ("low.toml", "jump.height = 70"),
        ("high.toml", ""),
    ]);
    let outcome = desk.run("check a.tmj --tuning low.toml --against high.toml");
    assert_eq!(outcome.status, 1);
    assert_says(
        &outcome.out,
        &[
            "lost          the goal at 616,144",
            "the pickup at 705,145",
            "the surface from 400,128 to 1280,128",
            "gained        nothing",
        ],
    );
    let against =
        report(&desk, "check a.tmj --tuning high.toml --against low.toml")["against"].take();
    assert_eq!(
        (&against["gained"]["surfaces"], &against["lost"]["surfaces"]),
        (&json!([{ "from": [400.0, 128.0], "to": [1280.0, 128.0] }]), &json!([]))
    );
}

#[test]
fn lowest_finds_the_least_that_works_from_above_or_below() {
    let desk = Desk::with(&[("a.tmj", &ledge(150, &[])), ("b.tmj", &ledge(64, &[]))]);
    let lowest = |line: &str| {
        report(&desk, &format!("check {line} --preset textbook --size 24x32"))["lowest"]["value"]
            .as_f64()
            .unwrap()
    };
    assert!((150.0..=152.0).contains(&lowest("a.tmj --lowest jump.height")));
    assert!((64.0..=66.0).contains(&lowest("b.tmj --lowest jump.height")));
    let outcome = desk.run("check a.tmj --lowest jump.air_jumps");
    assert_eq!(outcome.status, 1);
    assert_says(&outcome.out, &["jump.air_jumps = 1"]);
    desk.refuses("check a.tmj --lowest dash.speed", &["dash.enabled"]);
}

#[test]
fn several_levels_give_the_worst_status_and_a_file_each() {
    let desk = Desk::with(&[("a.tmj", &ledge(96, &[])), ("b.tmj", &ledge(160, &[]))]);
    for line in ["check a.tmj b.tmj --map map.svg", "check . --map map.svg"] {
        let outcome = desk.run(line);
        assert_eq!(outcome.status, 1);
        assert_says(&outcome.out, &["a.tmj: completable", "b.tmj: no route found"]);
        assert_says(
            &(desk.read("map-a.svg") + &desk.read("map-b.svg")),
            &["a: completable", "b: no route"],
        );
    }
}

#[test]
fn what_cannot_be_checked_is_bad_input() {
    let desk = Desk::with(&[
        ("a.tmj", &flat(&[]).to_string()),
        ("bare.tmj", &level(&[]).to_string()),
        ("b.tmj", &level(&[object("solid", [0, 0, 9, 9])]).to_string()),
    ]);
    desk.refuses("check bare.tmj", &["no solids"]);
    desk.refuses("check a.tmj b.tmj", &["b.tmj", "--spawn"]);
    desk.refuses("check a.tmj --lowest jump.height", &["needs a goal"]);
    desk.refuses("check a.tmj --lowest jump.hieght", &["did you mean `jump.height`"]);
    desk.refuses("check a.tmj --goal Door", &["no object"]);
    desk.refuses("check a.tmj --goal 1,2,3", &["X,Y"]);
    desk.refuses("check a.tmj --without fly", &["wall_jump"]);
    desk.refuses("check a.tmj --against gone.toml", &["gone.toml"]);
}

#[test]
fn a_level_can_lock_moves_and_with_unlocks_them() {
    let map = with(ledge(160, &[]).parse().unwrap(), json!({ "without": "dash, air_jump" }));
    let desk = Desk::with(&[("a.tmj", &map.to_string()), ("a.toml", "jump.air_jumps = 1")]);
    let locked = desk.run("check a.tmj --tuning a.toml");
    assert_eq!(locked.status, 1);
    assert_says(&locked.out, &["without air_jump, without dash"]);
    desk.ok("check a.tmj --tuning a.toml --with air_jump");
}

#[test]
fn a_tolerance_claims_only_what_a_route_touches_and_not_what_its_moved_jumps_do() {
    for x in [528, 603, 605] {
        let bank = if x < 600 { 500 } else { 550 };
        let map = level(&[
            object("solid", [200, 68, 400, 100]),
            object("spawn", [250, 100, 250, 100]),
            object("solid", [bank, 68, bank + 500, 100]),
            object("goal", [bank + 460, 100, bank + 490, 120]),
            object("pickup", [x, 100, x + 2, 102]),
        ]);
        let desk = Desk::with(&[("a.tmj", &map.to_string())]);
        assert_says(&desk.ok("check a.tmj --size 24x32 --tolerance 3"), &["1 of 1 pickup"]);
    }
}

#[test]
fn gravity_comes_from_the_flag_or_the_level_and_the_route_plays_back_under_it() {
    let room = |goal_y| {
        flat(&[
            object("solid", [0, 400, 1280, 432]),
            object("goal", [600, goal_y, 632, goal_y + 32]),
        ])
    };
    let upside_down = with(room(32), json!({ "gravity": "up" }));
    let desk =
        Desk::with(&[("high.tmj", &room(368).to_string()), ("low.tmj", &upside_down.to_string())]);
    for (level, way) in [("high.tmj", "up"), ("low.tmj", "down")] {
        assert_eq!(desk.run(&format!("check {level}")).status, 1);
        desk.ok(&format!("check {level} --gravity {way} --replay route.replay"));
        assert_says(&desk.read("route.replay"), &[&format!("gravity {way}")]);
        assert!(desk.ok(&format!("sim {level} --inputs route.replay")).contains("goal"));
    }
    assert_says(&desk.run("check low.tmj").out, &["falling up"]);
    desk.refuses("check high.tmj --gravity sideways", &["`sideways` is not one of"]);
}
