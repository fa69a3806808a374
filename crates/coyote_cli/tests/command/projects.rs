//! LDtk projects of several levels.

use crate::support::*;

/// Each room is a floor, with these entities on it from left to right.
fn project(rooms: &[(&str, &[&str])]) -> Desk {
    spaced(rooms, 1000)
}

fn spaced(rooms: &[(&str, &[&str])], stride: usize) -> Desk {
    let room = |(&(name, classes), x): (&(&str, &[&str]), u32)| {
        let entity = |(class, at): (&&str, u32)| json!({ "__identifier": class, "px": [48 * at, 0], "width": 16, "height": 16 });
        let entities: Vec<_> = classes.iter().zip(0..).map(entity).collect();
        let layer = |name: &str, kind: &str| json!({ "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 16, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1], "entityInstances": entities });
        json!({ "identifier": name, "worldX": x, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": [layer("Collision", "IntGrid"), layer("Things", "Entities")] })
    };
    let project = json!({ "defs": {}, "levels": rooms.iter().zip((0..).step_by(stride)).map(room).collect::<Vec<_>>() });
    Desk::with(&[("p.ldtk", &project.to_string())])
}

const BOTH: &[&str] = &["Player", "Exit"];

#[test]
fn a_project_is_checked_in_each_level_that_has_a_spawn() {
    let outcome = project(&[("One", BOTH), ("Empty", &[]), ("Two", BOTH)]).run("check p.ldtk");
    assert_eq!(outcome.status, 0);
    assert_says(&outcome.out, &["p.ldtk, One: completable", "p.ldtk, Two: completable"]);
    assert_says(&outcome.err, &["not checked", "Empty"]);
}

#[test]
fn levels_whose_names_make_the_same_file_name_get_a_file_each() {
    let desk = project(&[("1-a", BOTH), ("1_a", BOTH), ("1.A", BOTH), ("2", BOTH)]);
    desk.ok("check p.ldtk --map m.svg --replay r.replay");
    for (end, title) in [("1_a-1", "1-a:"), ("1_a-2", "1_a:"), ("1_A-3", "1.A:"), ("2", "2:")] {
        assert_says(&desk.read(&format!("m-{end}.svg")), &[title]);
        assert_says(&desk.read(&format!("r-{end}.replay")), &["right"]);
    }
}

#[test]
fn a_goal_option_says_that_it_checks_one_level_and_where_its_object_is() {
    let desk = project(&[("One", BOTH), ("Two", &["Player", "Chest"])]);
    assert_says(
        &desk.run("check p.ldtk --goal Exit").err,
        &["One: only this first level of 2", "--level"],
    );
    desk.refuses("check p.ldtk --goal Chest", &["--level \"Two\""]);
}

#[test]
fn no_goal_says_that_another_level_has_one() {
    let desk = project(&[("One", &["Player"]), ("Two", &["Exit"])]);
    assert_says(&desk.ok("check p.ldtk"), &["no goal", "\"Two\" has a goal"]);
}

#[test]
fn a_mapping_is_drafted_for_every_level() {
    let desk = project(&[("One", &["Player", "Door"]), ("Two", &["Door", "Lever"])]);
    assert_says(&desk.ok("mapping p.ldtk"), &["# 2 objects in \"Things\"", "Door = ", "Lever = "]);
}

#[test]
fn rooms_that_join_are_one_world_and_a_replay_plays_where_it_was_made() {
    let desk = spaced(&[("One", &["Player"]), ("Two", &["Coin", "Exit"])], 64);
    assert_says(
        &desk.ok("check p.ldtk --replay world.replay"),
        &["p.ldtk: completable", "2 of 2 rooms"],
    );
    assert_says(&desk.ok("check p.ldtk --goal Coin"), &["p.ldtk: completable"]);
    assert_says(
        &desk.ok("check p.ldtk --goal 40,24 --replay room.replay"),
        &["p.ldtk, One: completable"],
    );
    let world = desk.ok("sim p.ldtk --inputs world.replay");
    assert_eq!(column(&world, "y")[0], "-8");
    assert_says(column(&world, "events").last().unwrap(), &["goal"]);
    assert_eq!(column(&desk.ok("sim p.ldtk --inputs room.replay"), "y")[0], "24");
}

#[test]
fn levels_that_touch_are_each_checked_if_most_have_a_spawn_and_a_goal() {
    let level: &[&str] = &["Player", "Exit"];
    let desk = spaced(&[("One", level), ("Two", level), ("Credits", &[])], 64);
    assert_says(&desk.ok("check p.ldtk"), &["One: completable", "Two: completable"]);
}
