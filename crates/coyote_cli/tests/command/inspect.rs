use quick_xml::{Reader, events::Event};

use crate::support::*;

#[test]
fn json_has_the_area_the_spawns_the_goals_and_what_was_ignored() {
    let things = [
        object("solid", [0, 16, 10, 42]),
        object("goal", [200, 32, 232, 96]),
        with(object("Bat", [5, 5, 6, 6]), json!({ "hp": 2 })),
    ];
    let desk = Desk::with(&[("a.tmj", &flat(&things).to_string())]);
    let report: Value = serde_json::from_str(&desk.ok("inspect a.tmj --json")).unwrap();
    assert_eq!(report["solid_area"], json!(1280.0 * 32.0 + 100.0));
    let place =
        |object: &Value| ["x", "y", "width", "height"].map(|key| object[key].as_f64().unwrap());
    assert_eq!(
        [place(&report["spawns"][0]), place(&report["goals"][0])],
        [[100.0, 32.0, 0.0, 0.0], [216.0, 64.0, 32.0, 64.0]]
    );
    assert_eq!(report["character"]["start"], json!([100.0, 48.0]));
    assert_eq!(
        (&report["ignored"][0]["subject"], &report["objects"][4]["properties"]),
        (&json!("Bat"), &json!({ "hp": 2.0 }))
    );
}

#[test]
fn the_text_says_which_rule_matched_and_a_mapping_changes_it() {
    let map = flat(&[object("Door", [0, 0, 9, 9])]).to_string();
    let desk = Desk::with(&[("a.tmj", &map), ("names.toml", "[names]\ndoor = 'goal'")]);
    assert_says(
        &desk.ok("inspect a.tmj"),
        &["solid       1 object (solid): its class \"solid\"", "ignored     1 object (Door)"],
    );
    assert_says(
        &desk.ok("inspect a.tmj --mapping names.toml"),
        &["goal        1 object (Door): its class \"Door\" is in the mapping"],
    );
}

#[test]
fn names_stay_text_in_the_svg_the_json_and_the_terminal() {
    let name = "</text><script>alert(\"é\" & 1)</script>\u{1b}";
    let desk = Desk::with(&[("a.tmj", &flat(&[object(name, [0, 0, 9, 9])]).to_string())]);
    let report: Value = serde_json::from_str(&desk.ok("inspect a.tmj --json --svg a.svg")).unwrap();
    assert_eq!(report["objects"][2]["class"], name);
    assert!(!desk.ok("inspect a.tmj").contains('\u{1b}'));

    let svg = desk.read("a.svg");
    let mut reader = Reader::from_str(&svg);
    let events = std::iter::from_fn(|| {
        Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof)
    });
    for event in events {
        if let Event::Start(tag) | Event::Empty(tag) = event {
            assert!(
                ["svg", "rect", "path", "title", "text"]
                    .map(str::as_bytes)
                    .contains(&tag.name().as_ref())
            );
        }
    }
    assert_says(
        &svg,
        &["&lt;script&gt;alert(&quot;é&quot; &amp; 1)", "\\u{1b}", "<title>solid</title>"],
    );
}

#[test]
fn a_level_with_no_solids_gets_a_warning() {
    let outcome = Desk::with(&[("a.tmj", &level(&[]).to_string())]).run("inspect a.tmj");
    assert_eq!(outcome.status, 0);
    assert_says(&outcome.err, &["a.tmj", "no solids", "mapping"]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let map = flat(&[]).to_string();
    let desk = Desk::with(&[
        ("a.tmj", &map),
        ("cut.tmj", &map[..50]),
        ("t.toml", "[jump]\nhieght = 3"),
        ("m.toml", "[nams]"),
    ]);
    desk.refuses("inspect cut.tmj", &["cut.tmj: line 1", "cut off"]);
    desk.refuses("inspect gone.tmx", &["gone.tmx", "no such file"]);
    desk.refuses(
        "inspect a.tmj --tuning t.toml",
        &["t.toml: line 2, column 1", "did you mean `jump.height`"],
    );
    desk.refuses("inspect a.tmj --mapping m.toml", &["m.toml: line 1", "`names`"]);
    desk.refuses("inspect a.tmj --level b", &["no level is named \"b\""]);
    desk.refuses("inspect a.tmj --preset fast", &["arcade"]);
    desk.refuses("inspect a.tmj --preset arcade --tuning t.toml", &["cannot be used with"]);
    desk.refuses("inspect a.tmj --hz 0", &["from 1 to"]);
    desk.refuses("inspect a.tmj --size -3x4", &["24x32"]);
    desk.refuses("inspect a.tmj --spawn nan,1", &["two numbers"]);
    desk.refuses("inspect a.tmj --svg gone/a.svg", &["gone/a.svg", "cannot write"]);
    desk.refuses("inspect a.tmj --svg ./a.tmj", &["not overwritten"]);
    assert_eq!(desk.read("a.tmj"), map);
}

#[test]
fn every_help_has_examples() {
    for command in ["", "inspect", "sim", "check", "mapping"] {
        assert_says(&Desk::with(&[]).ok(&format!("{command} --help")), &["Examples:"]);
    }
}
