//! Which files import which.

use std::{collections::BTreeMap, fs, path::Path};

/// Each module, with the paths that it names from `crate`, `super` or its own `mod` lines.
fn read_modules(folder: &Path, parent: &str, found: &mut BTreeMap<String, Vec<String>>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{parent}::{}", path.file_stem().unwrap().display());
        if ["crate::tests", "crate::main"].contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            read_modules(&path, &name, found);
            continue;
        }
        let (text, mut paths) = (fs::read_to_string(path).unwrap(), Vec::new());
        for statement in text
            .split_inclusive([';', '\n'])
            .filter(|part| !part.trim().starts_with("//"))
            .collect::<String>()
            .split(';')
        {
            let words: Vec<_> = statement.split_whitespace().collect();
            match words[..] {
                [.., "mod", child] => paths.push(format!("{name}::{child}")),
                _ => {
                    let start = words
                        .iter()
                        .position(|&word| word == "use")
                        .map_or(words.len(), |at| at + 1);
                    paths.extend(flatten(&words[start..].concat().replace("super", parent)));
                }
            }
        }
        found.insert(name, paths);
    }
}

/// `a::{b,c::{d}}` gives `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<String> {
    let (mut paths, mut starts) = (Vec::new(), vec![String::new()]);
    for part in tree.split_inclusive(['{', '}', ',']) {
        let path = starts.last().unwrap().clone() + part.trim_end_matches(['{', '}', ',']);
        if part.ends_with('{') {
            starts.push(path);
            continue;
        }
        paths.extend((!path.ends_with("::")).then_some(path));
        starts.truncate(starts.len() - usize::from(part.ends_with('}')));
    }
    paths
}

/// Each module, with the modules that it imports.
fn imports() -> BTreeMap<String, Vec<String>> {
    let mut paths = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate", &mut paths);
    let module_of = |path: &String| {
        paths
            .keys()
            .rfind(|module| format!("{path}::").starts_with(&format!("{module}::")))
            .cloned()
    };
    paths
        .iter()
        .map(|(name, own)| (name.clone(), own.iter().filter_map(module_of).collect()))
        .collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    assert!(left["crate::show::hud"].contains(&"crate::show::view".to_owned()));
    while let Some(leaf) =
        left.keys().find(|&name| left[name].iter().all(|used| !left.contains_key(used)))
    {
        left.remove(&leaf.clone());
    }
    assert!(left.is_empty(), "{left:#?}");
}

#[test]
fn a_mechanic_needs_only_the_few_shared_files() {
    let shared = ["cues", "enemy", "player", "run", "stage"].map(|name| format!("crate::{name}"));
    let mut mechanics = imports();
    mechanics.retain(|name, _| name.starts_with("crate::mechanics::"));
    assert!(mechanics["crate::mechanics::walker"].contains(&shared[1]));
    for (name, used) in mechanics {
        assert!(used.iter().all(|module| shared.contains(module)), "{name} imports {used:?}");
    }
}
