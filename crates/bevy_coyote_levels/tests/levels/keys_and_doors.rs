//! `gives`, `needs`, `spends` and `leads_to`, in one level.

use crate::rooms::*;

const PROPERTIES: &str = include_str!("../samples/version-1-properties.mapping.toml");

/// Runs right from the left end.
fn run(level: &Level, ticks: usize) -> Actor {
    let mut world = level.to_simulation(rules());
    let mut actor = Actor::character(BODY, vec2(8.0, 24.0)).with_inventory(default());
    actor.abilities = level.abilities;
    actor.intent.set_movement(Vec2::X);
    (0..ticks).for_each(|_| drop(world.tick_with(&mut actor)));
    actor
}

#[test]
fn properties_alone_make_keys_doors_and_unlocks() {
    let things = [
        thing(1, "Rune", 32, &[("gives", "Red key, dash")]),
        thing(2, "Gate", 64, &[("needs", "red_key"), ("spends", "true")]),
        thing(3, "Chest", 96, &[("needs", "dash"), ("gives", "map")]),
        thing(4, "Laser", 200, &[("needs", "RedKey")]),
    ];
    let level = load(corridor(&things.concat()));
    assert_eq!(
        (level.abilities, level.unlocks),
        (Abilities::ALL.without(Ability::Dash), Abilities::NONE.with(Ability::Dash))
    );
    assert!(level.warnings.is_empty() && level.unsure().is_empty());
    assert_eq!(level.caveats().count(), 4, "a search knows none of them");
    let actor = run(&level, 200);
    assert_eq!((actor.position.x, actor.abilities), (194.0, Abilities::ALL));
    assert_eq!(actor.inventory().unwrap().iter().collect::<Vec<_>>(), [("dash", 1), ("map", 1)]);
}

#[test]
fn with_no_built_in_names_only_the_mapping_makes_a_door() {
    let things = thing(1, "Npc", 32, &[("needs", "apple")]) + &thing(2, "Gate", 64, &[]);
    let mapping = "built_in_names = false\n[properties]\nGate = { needs = 'key' }";
    let level = load_mapped(&corridor(&things), mapping);
    let role = |class| level.objects.iter().find(|object| object.class == class).unwrap().role;
    assert_eq!([role("Npc"), role("Gate")], [None, Some(Role::Solid)]);
}

#[test]
fn a_misspelt_unlock_gives_a_warning() {
    let level = load(corridor(&thing(1, "Rune", 32, &[("gives", "WalJump, cash, glide")])));
    let [warning] = &level.warnings[..] else { panic!("{:?}", level.warnings) };
    assert!(warning.ends_with("did you mean `wall_jump`?"), "{warning}");
}

#[test]
fn a_hazard_that_gives_something_is_unsure() {
    let level = load(corridor(&thing(1, "Spikes", 32, &[("gives", "damage")])));
    let [spikes] = level.unsure() else { panic!("{:?}", level.unsure()) };
    assert_eq!((&*spikes.name, spikes.role), ("Spikes", Some(Role::Pickup)));
}

#[test]
fn a_plain_pickup_is_counted_by_its_class_and_unlocks_nothing() {
    let things = thing(1, "gem", 64, &[]) + &thing(2, "dash", 96, &[("type", "pickup")]);
    let level = load(room(&["        ", "        ", "  oo    ", "########"], &things));
    assert_eq!(level.abilities, Abilities::ALL);
    let actor = run(&level, 100);
    assert_eq!(
        actor.inventory().unwrap().iter().collect::<Vec<_>>(),
        [("coin", 2), ("gem", 1), ("pickup", 1)]
    );
}

#[test]
fn a_locked_way_is_solid_until_it_opens_and_then_leads_on() {
    let way = thing(2, "Door", 64, &[("leads_to", "Far end"), ("needs", "key")]);
    let end = r#"<object id="3" name="far end" x="250" y="48"/>"#.to_owned()
        + &thing(4, "solid", 280, &[]);
    let wall = thing(5, "solid", 100, &[]);
    for (key, x) in [("key", 274.0), ("spoon", 58.0)] {
        let level = load(corridor(
            &[thing(1, "", 32, &[("gives", key)]), way.clone(), wall.clone(), end.clone()].concat(),
        ));
        assert_eq!(run(&level, 100).position.x, x);
    }
}

#[test]
fn a_mapping_gives_properties_to_a_games_own_names() {
    let things = [
        thing(1, "Item", 32, &[("kind", "Brass")]),
        thing(2, "Lever", 48, &[]),
        thing(3, "Door", 64, &[("lockedWith", "brass")]),
        thing(4, "Bars", 96, &[]),
        thing(5, "Bars", 160, &[("needs", "something else")]),
    ];
    let level = load_mapped(&corridor(&things.concat()), PROPERTIES);
    let actor = run(&level, 200);
    assert_eq!((actor.position.x, actor.inventory().unwrap().count("brass")), (154.0, 0));
    assert_eq!(level.unused_names, ["Fan"]);
    for (text, cause) in
        [("Key = 'pickup'", "as in { gives"), ("Key = { gives = [1] }", "text, a number")]
    {
        assert_says(
            &Mapping::from_toml(format!("[properties]\n{text}")).unwrap_err().to_string(),
            &["line 2", cause],
        );
    }
}

#[test]
fn what_cannot_be_used_is_a_warning() {
    let twins = r#"<object id="7" name="a"/><object id="8" name="a"/>"#;
    let cases = [
        (thing(1, "hazard", 0, &[("gives", "key")]), "is a hazard, so its `gives` is not used"),
        (thing(1, "pickup", 0, &[("gives", &"a,".repeat(300))]), "up to 256 names"),
        (thing(1, "way", 0, &[]), "it has no `leads_to`"),
        (thing(1, "", 0, &[("leads_to", "a")]) + twins, "2 objects have that name"),
    ];
    for (things, warning) in cases {
        assert_says(&load(corridor(&things)).warnings.join("\n"), &[warning]);
    }
    let tiles = tileset(&tile(0, &[("needs", "key")])) + &layer("Collision", "1,0,0,0, 0,0,0,0");
    assert_says(&load(tmx(&tiles)).warnings.join("\n"), &["only an object can be a door"]);
}
