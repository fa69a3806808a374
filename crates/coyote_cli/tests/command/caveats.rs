//! Unsure things, in each command.

use crate::support::*;

const EXIT: [i32; 4] = [900, 32, 932, 64];

fn across(class: &str) -> Desk {
    let things = [
        object("goal", EXIT),
        object(class, [400, 32, 432, 2000]),
        object("Key", [1200, 32, 1232, 64]),
    ];
    Desk::with(&[("a.tmj", &flat(&things).to_string())])
}

#[test]
fn completable_names_what_was_left_out_and_what_the_route_goes_through() {
    let desk = across("LockedDoor");
    let text = desk.ok("check a.tmj --map a.svg");
    assert_says(
        &text,
        &[
            "completable in",
            "but through \"LockedDoor\", which was left out",
            "1 Key, 1 LockedDoor",
        ],
    );
    assert_says(&desk.read("a.svg"), &["but through", "<title>unsure &quot;Key&quot;"]);
    let report: Value = serde_json::from_str(&desk.ok("check a.tmj --json")).unwrap();
    let (level, met) = (&report["levels"][0], &report["levels"][0]["route_meets"]);
    assert_eq!(level["unsure"].as_array().unwrap().len(), 2);
    assert_eq!((met.as_array().unwrap().len(), &met[0]["subject"]), (1, &json!("LockedDoor")));
}

#[test]
fn a_saw_stops_the_route_and_the_sensor_of_a_trap_does_not() {
    assert_eq!(across("Saw").run("check a.tmj").status, 1);
    assert_eq!(across("Spike_Sensor").run("check a.tmj").status, 0);
}

#[test]
fn inspect_lists_the_unsure_things_in_text_json_and_svg() {
    let desk = across("Door");
    assert_says(&desk.ok("inspect a.tmj --svg a.svg"), &["unsure", "\"Door\": 1 object, ignored"]);
    assert_says(&desk.read("a.svg"), &["?1 &quot;Door&quot;", "?2 &quot;Key&quot;"]);
    let report: Value = serde_json::from_str(&desk.ok("inspect a.tmj --json")).unwrap();
    let (row, matched) = (&report["unsure"][0], report["matched"][0].as_object().unwrap());
    assert!(matched.keys().all(|key| row.get(key).is_some()));
    assert_eq!((&row["name"], &row["doubt"]), (&json!("Door"), &json!("unmatched")));
}

#[test]
fn strict_exits_with_2_until_the_drafted_mapping_is_answered() {
    let desk = across("Door");
    let draft = desk.ok("mapping a.tmj");
    desk.write("names.toml", &draft);
    desk.write("run.replay", "3 right");
    for command in ["inspect a.tmj", "check a.tmj", "sim a.tmj --inputs run.replay"] {
        let outcome = desk.run(&format!("{command} --strict --mapping names.toml"));
        assert_eq!(outcome.status, 2, "{command}");
        assert_says(&outcome.err, &["a.tmj", "\"Door\"", "1 more", "coyote mapping"]);
    }
    let answered =
        draft.replace("Door = \"auto", "Door = \"solid").replace("Key = \"auto", "Key = \"ignore");
    desk.write("names.toml", &answered);
    assert_eq!(desk.run("check a.tmj --strict --mapping names.toml").status, 1);
    desk.ok("inspect a.tmj --strict --mapping names.toml");
    assert_eq!(desk.ok("mapping . --mapping names.toml"), answered);
}

#[test]
fn strict_fails_if_no_level_has_a_goal() {
    let (hub, level) = (flat(&[]).to_string(), flat(&[object("goal", EXIT)]).to_string());
    let desk = Desk::with(&[("hub.tmj", &hub), ("level.tmj", &level)]);
    desk.ok("check hub.tmj");
    desk.ok("check . --strict");
    let outcome = desk.run("check hub.tmj --strict");
    assert_eq!(outcome.status, 2);
    assert_says(&outcome.err, &["no goal"]);
}

#[test]
fn a_map_that_a_world_lists_is_counted_once_in_a_mapping() {
    let desk = across("Door");
    let alone = desk.ok("mapping .");
    desk.write("w.world", r#"{ "maps": [{ "fileName": "a.tmj", "x": 0, "y": 0 }] }"#);
    assert_eq!(desk.ok("mapping ."), alone);
}

#[test]
fn a_goal_may_have_a_name_that_starts_with_a_digit() {
    let desk = Desk::with(&[("a.tmj", &flat(&[object("2nd door", EXIT)]).to_string())]);
    let output = desk.command("check a.tmj --goal").arg("2nd door").output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stdout), &["completable"]);
}
