//! A game's own roles, and what is at a cell.

use crate::support::*;

const OWN_ROLES: &str = include_str!("../samples/version-1-own-roles.mapping.toml");

fn own_roles_at(level: &Level, x: f32, y: f32) -> Vec<&str> {
    level.tiles_at(vec2(x, y)).flat_map(|tile| tile.own_roles).map(String::as_str).collect()
}

#[test]
fn a_game_asks_for_its_own_roles_at_a_cell_and_they_change_no_collision() {
    let tiles = tileset(&(tile(0, &[("Collider", "3")]) + r#"<tile id="1" type="Reeds"/>"#));
    let layers = layer("Collision", "0,0,0,0, 1,3,4,3") + &layer("Front", "0,2,0,0, 2,0,0,0");
    let map = tmx(&(tiles + &layers + &objects("", &square(r#"type="Reeds""#))));
    let level = load_mapped(&map, OWN_ROLES);
    assert_eq!(own_roles_at(&level, 8.0, 8.0), ["breakable", "wood", "cover"]);
    assert_eq!(own_roles_at(&level, 24.0, 31.0), ["cover"]);
    assert_eq!(own_roles_at(&level, 40.0, 1.0), ["loud"]);
    for (x, y) in [(24.0, 8.0), (-1.0, 8.0), (8.0, 33.0), (f32::NAN, 0.0), (1e30, -1e30)] {
        assert!(own_roles_at(&level, x, y).is_empty());
    }
    let crumbling = level.tiles().find(|tile| tile.is("breakable")).unwrap();
    assert_eq!(
        (crumbling.role, crumbling.bounds),
        (Some(Role::Solid), Rect::new(0.0, 0.0, 16.0, 16.0))
    );
    assert_eq!(level.objects[0].own_roles, ["cover"]);
    assert_eq!(geometry(&level), geometry(&load(&map)));
}

#[test]
fn cells_are_found_in_far_chunks_and_in_int_grids() {
    let chunks = r#"<chunk x="-70" y="-1" width="2" height="1">0,1</chunk><chunk x="130" y="0" width="1" height="1">2</chunk>"#;
    let map =
        tmx(&(tileset("") + &layer("Walls", chunks))).replace("<map ", r#"<map infinite="1" "#);
    let level = load(map);
    for tile in level.tiles() {
        assert_eq!(level.tiles_at(tile.bounds.center()).collect::<Vec<_>>(), [tile]);
    }
    let found: Vec<_> = level.tiles().map(|tile| (tile.number, tile.bounds.min)).collect();
    assert_eq!(found, [("set=0", vec2(16.0, 16.0)), ("set=1", vec2(3200.0, 0.0))]);

    let project = ldtk(&["Wall", "Reeds"], json!([int_grid("Grid", [0, 2, 0, 0, 1, 1, 1, 1])]));
    let level = load_mapped(&project.to_string(), OWN_ROLES);
    assert_eq!((own_roles_at(&level, 24.0, 24.0), unsure(&level)), (vec!["cover"], vec![]));
}

#[test]
fn a_bad_role_of_ones_own_is_refused() {
    let error = |text: &str| Mapping::from_toml(text).unwrap_err().to_string();
    assert_says(&error("[names]\nReeds = 'camouflage'"), &["line 2", "[own_roles]"]);
    assert_says(&error("[own_roles]\nReeds = 3"), &["line 2", "64 letters"]);
    assert_says(&error(&format!("[own_roles]\nReeds = {:?}", ["a"; 17])), &["up to 16"]);
}
