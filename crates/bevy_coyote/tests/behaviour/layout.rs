//! The core's folders import each other in one direction only.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 15] = [
    "disk",
    "symbol",
    "parse",
    "geometry",
    "position",
    "solid",
    "collision",
    "tuning",
    "body",
    "sense",
    "character",
    "progress",
    "tick",
    "replay",
    "ecs",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => path.exists().then(|| path.to_owned()).into_iter().collect(),
    }
}

/// The first name of each path that starts at `crate`, outside comments and re-exports.
fn imports(source: &str) -> Vec<String> {
    let is_code =
        |line: &&str| !["//", "pub use"].iter().any(|start| line.trim().starts_with(start));
    let code: String = source.lines().filter(is_code).collect();
    let name =
        |text: &str| text.trim().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let Some(group) = rest.strip_prefix('{') else {
            names.push(name(rest));
            continue;
        };
        let mut depth = 0;
        let is_next = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        };
        names.extend(group.split(';').next().unwrap().split(is_next).map(name));
    }
    names.retain(|name: &String| !name.is_empty());
    names
}

#[test]
fn each_folder_imports_only_those_before_it_and_by_their_real_paths() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/bevy_coyote/src");
    assert_eq!(imports("use crate::{a::{x, y}, b::z,};\nuse crate::C;"), ["a", "b", "C"]);
    for (place, layer) in LAYERS.iter().enumerate() {
        for file in [files(&source.join(layer)), vec![source.join(format!("{layer}.rs"))]].concat()
        {
            for name in imports(&std::fs::read_to_string(&file).unwrap()) {
                assert!(LAYERS[..=place].contains(&&*name), "{} imports {name}", file.display());
            }
        }
    }
}
