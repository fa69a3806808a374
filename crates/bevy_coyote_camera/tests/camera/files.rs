use crate::*;

const VERSION_1: &str = include_str!("../samples/version-1.camera.toml");

#[test]
fn version_1_opens_whole_however_its_text_was_saved() {
    let tuning =
        CameraTuning::from_toml(format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))).unwrap();
    let values: Vec<_> = CameraTuning::KEYS.iter().map(|key| key.get(tuning)).collect();
    assert_eq!(
        values[..14],
        [0.11, 0.12, 0.13, 0.14, 0.15, 0.16, 0.17, 0.18, 0.19, 0.2, 3.0, 0.22, 0.23, 24.0]
    );
    assert_eq!(CameraTuning::from_toml(tuning.to_toml()), Ok(tuning));
}

#[test]
fn an_update_keeps_the_rest_of_the_file() {
    let mut tuning = CameraTuning::from_toml(VERSION_1).unwrap();
    tuning.look_ahead = 0.7;
    assert_eq!(tuning.edit_toml(VERSION_1).unwrap(), VERSION_1.replace("0.14", "0.7"));
}

#[test]
fn a_bad_file_names_its_place_and_its_cause() {
    let cases = [
        ("look_ahed = 1", "look_ahead"),
        ("zoom_out = 0.5", "from 1 to 16"),
        ("jump_hold = nan", "from 0 to 1"),
        ("version = 2", "version"),
    ];
    for (line, cause) in cases {
        let error = CameraTuning::from_toml(format!("\n{line}")).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn no_damage_makes_it_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let is_read = |_: &usize| {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..VERSION_1.len())] =
                *random.choice(b"0123456789.-e[]\"#\n=\xff").unwrap();
        }
        CameraTuning::default()
            .edit_toml(bytes)
            .map(|text| CameraTuning::from_toml(text).unwrap())
            .is_ok()
    };
    assert!((1..2000).contains(&(0..2000).filter(is_read).count()));
}

#[test]
fn the_manual_lists_every_key() {
    let row =
        |key: &CameraKey| format!("| `{}` | {} | {} |\n", key.name, key.get(default()), key.help);
    let table: String = CameraTuning::KEYS.iter().map(row).collect();
    assert!(
        include_str!("../../../../docs/reference/camera.md").replace('\r', "").contains(&table),
        "the table should be:\n{table}"
    );
}
