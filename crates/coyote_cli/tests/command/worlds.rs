//! Worlds, soft locks, sequence breaks, obstacles and the report.

use crate::support::*;

/// Two rooms side by side, with a floor and walls at the far ends. The second has the goal.
fn world(first: &[Value], second: &[Value]) -> Desk {
    let maps = [("a.tmj", 0), ("b.tmj", 1280)]
        .map(|(name, x)| json!({ "fileName": name, "x": x, "y": 64 }));
    let wall = |x: i32| object("solid", [x, 32, x + 16, 640]);
    let own = [object("solid", [0, 0, 1280, 32]), wall(1264), object("goal", [1200, 32, 1232, 64])];
    Desk::with(&[
        ("w.world", &json!({ "type": "world", "maps": maps }).to_string()),
        ("a.tmj", &flat(&[&[wall(0)], first].concat()).to_string()),
        ("b.tmj", &level(&[&own, second].concat()).to_string()),
    ])
}

fn pickup(gives: &str, x: i32) -> Value {
    with(object("pickup", [x, 32, x + 16, 48]), json!({ "gives": gives }))
}

fn door(x: i32) -> Value {
    let mut door =
        with(object("Gate", [x, 32, x + 32, 640]), json!({ "needs": "key", "spends": true }));
    door["id"] = x.into();
    door
}

fn report(desk: &Desk, options: &str) -> (i32, Value) {
    let outcome = desk.run(&format!("check w.world --json {options}"));
    let mut all: Value = serde_json::from_str(&outcome.out).expect(&outcome.err);
    (outcome.status, all["levels"][0].take())
}

fn last_events(desk: &Desk, line: &str) -> String {
    column(&desk.ok(line), "events").last().unwrap().to_string()
}

#[test]
fn a_world_has_one_route_which_sim_plays() {
    let desk = world(&[pickup("key", 40)], &[door(600)]);
    let text = desk.ok("check w.world --replay r.replay --soft-locks");
    assert_says(
        &text,
        &[
            "w.world: completable",
            "2 of 2 rooms",
            "takes the pickup (key)",
            "opens the door \"Gate\"",
            "in \"b\"",
            "none found",
        ],
    );
    assert!(!text.contains("goes through"), "{text}");
    assert_says(&last_events(&desk, "sim w.world --inputs r.replay"), &["goal"]);
    assert_says(&desk.ok("check ."), &["w.world: completable"]);
    assert_says(&desk.ok("check w.world --level a"), &["w.world, a: no goal"]);
    assert_says(&desk.ok("inspect w.world --level b"), &["all levels  a, b"]);
    assert_says(&desk.ok("mapping w.world"), &["Gate"]);
}

#[test]
fn a_key_behind_its_door_is_named_with_that_door() {
    let desk = world(&[], &[door(600), pickup("key", 900)]);
    let outcome = desk.run("check w.world");
    assert_eq!(outcome.status, 1);
    assert_says(
        &outcome.out,
        &[
            "not reached   the door \"Gate\"",
            "the pickup (key) at 2188",
            "needs key, which cannot be reached before it",
        ],
    );
}

#[test]
fn a_key_that_is_spent_on_the_wrong_door_exits_with_4_if_asked() {
    let desk = world(&[door(30), pickup("key", 400)], &[door(600)]);
    assert_eq!(report(&desk, "").0, 0);
    let (status, level) = report(&desk, "--soft-locks --replay r.replay");
    let [lock] = &level["soft_locks"].as_array().unwrap()[..] else { panic!("{level:#}") };
    let door = &level["things"][lock["things"][0].as_u64().unwrap() as usize];
    assert_eq!(
        (status, &lock["cause"], &door["x"], &door["room"]),
        (4, &json!("used"), &json!(46.0), &json!("a"))
    );
    assert_says(&desk.ok("sim w.world --inputs r-lock-1.replay"), &["opened"]);
}

#[test]
fn a_pit_in_a_plain_level_is_a_soft_lock() {
    let floors = [[0, 0, 1280, 32], [0, 32, 400, 300], [500, 32, 1280, 300]]
        .map(|edges| object("solid", edges));
    let things = [object("spawn", [100, 300, 100, 300]), object("goal", [900, 300, 932, 332])];
    let desk = Desk::with(&[("a.tmj", &level(&[&floors[..], &things].concat()).to_string())]);
    let outcome = desk.run("check a.tmj --soft-locks --replay r.replay");
    assert_eq!(outcome.status, 4);
    assert_says(
        &outcome.out,
        &["; 1 soft lock", "no way out found from", "the point of no return is"],
    );
    assert_eq!(column(&desk.ok("sim a.tmj --inputs r-lock-1.replay"), "y").last(), Some(&"48"));
}

#[test]
fn a_thing_that_needs_less_than_it_is_meant_to_exits_with_5() {
    let shelf = |top: i32, meant: &str| {
        let prize =
            with(object("pickup", [600, top, 616, top + 16]), json!({ "meant_to_need": meant }));
        let desk =
            world(&[pickup("air_jump", 40)], &[object("solid", [580, top - 8, 640, top]), prize]);
        desk.write("t.toml", "jump.air_jumps = 1");
        desk
    };
    let (status, level) = report(&shelf(220, "AirJump"), "--tuning t.toml");
    let needs = level["things"].as_array().unwrap().iter().map(|thing| thing["needs"].clone());
    assert_eq!((status, needs.collect::<Value>()), (0, json!([[[]], [[]], [["air_jump"]]])));

    let low = shelf(130, "air_jump");
    let outcome = low.run("check w.world --tuning t.toml --replay r.replay");
    assert_eq!(outcome.status, 5);
    assert_says(
        &outcome.out,
        &["1 sequence break", "is meant to need air_jump, but is reached without it"],
    );
    let line = "sim w.world --tuning t.toml --without air_jump --inputs r-break-1.replay";
    assert_says(&last_events(&low, line), &["pickup"]);
    shelf(130, "air_jumb").refuses("check w.world", &["w.world, b", "air_jumb", "air_jump"]);
}

#[test]
fn without_keeps_a_move_locked_although_a_pickup_gives_it() {
    let desk = world(&[pickup("air_jump", 40)], &[object("solid", [600, 32, 700, 200])]);
    desk.write("t.toml", "jump.air_jumps = 1");
    assert_eq!(report(&desk, "--tuning t.toml").0, 0);
    let (status, level) = report(&desk, "--tuning t.toml --without air_jump");
    let obstacle = &level["obstacles"][0];
    assert_eq!(
        (status, &obstacle["kind"], &obstacle["size"][1]),
        (1, &json!("ledge"), &json!(168.0))
    );
    assert!(
        (160.0..170.0).contains(&obstacle["fixes"][0]["needed"].as_f64().unwrap()),
        "{obstacle}"
    );
}

#[test]
fn past_the_budget_nothing_is_guessed() {
    let (status, level) =
        report(&world(&[pickup("key", 40)], &[door(600)]), "--soft-locks --budget 500");
    assert_eq!(
        (status, &level["verdict"], &level["soft_locks"]),
        (3, &json!("out_of_budget"), &Value::Null)
    );
    assert_eq!(level["out_of_budget"], json!(["soft_locks"]));
}

#[test]
fn a_room_that_cannot_be_read_is_in_the_verdict() {
    let desk = world(&[object("goal", [900, 32, 932, 64])], &[]);
    desk.write("b.tmj", "{");
    assert_says(&desk.ok("check w.world"), &["1 unreadable room", "not read      \"b\""]);
    assert_eq!(desk.run("check w.world --strict").status, 2);
    desk.write("a.tmj", &flat(&[]).to_string());
    assert_eq!(desk.run("check w.world").status, 2, "the only goal may be in that room");
}

#[test]
fn a_far_room_costs_little_and_the_end_of_a_way_is_no_caveat() {
    let way = with(object("Lift", [300, 32, 332, 96]), json!({ "leads_to": "top" }));
    let mut top = object("Marker", [900, 32, 932, 96]);
    top["name"] = "top".into();
    let desk = world(&[way, top, object("solid", [500, 32, 532, 2000])], &[]);
    let far = r#"{ "fileName": "b.tmj", "x": 90000, "y": 90000 }]"#;
    desk.write("w.world", &desk.read("w.world").replace(']', &format!(", {far}")));
    let text = desk.ok("check w.world --budget 3000000");
    assert_says(&text, &["completable", "goes through the way"]);
    assert!(!text.contains("not modelled") && !text.contains("budget"), "{text}");
}

#[test]
fn the_report_is_one_file_in_which_names_stay_text() {
    let mut key = pickup("key", 400);
    key["name"] = "</a><script>alert('&')</script>".into();
    let desk = world(&[door(30), key], &[door(600)]);
    desk.ok("check w.world --report r.html");
    let page = desk.read("r.html");
    assert_says(
        &page,
        &["&lt;script&gt;alert(", "after spending key", "data-area=", "<h2>rooms</h2>"],
    );
    assert_eq!(
        (page.matches("<script").count(), page.matches("http").count()),
        (1, 1),
        "only `http-equiv`"
    );
    desk.refuses("check w.world --report a.tmj", &["it is an input"]);
}
