//! Keeps the manual in step with the code.

use std::path::{Path, PathBuf};

use bevy_coyote::tuning::{TuningKey, Unit};

use crate::harness::*;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Takes a path from the top of the repository.
pub fn read(path: &str) -> String {
    let text = std::fs::read_to_string(root().join(path));
    text.unwrap_or_else(|error| panic!("{path}: {error}")).replace("\r\n", "\n")
}

pub fn names_in(folder: &str) -> Vec<String> {
    let entries = root().join(folder).read_dir().into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Paths from `docs`.
fn pages() -> Vec<String> {
    let list = |part: &'static str| {
        names_in(&format!("docs/{part}")).into_iter().map(move |name| format!("{part}/{name}"))
    };
    ["learning", "recipes", "reference"].into_iter().flat_map(list).collect()
}

/// The text between each `start` and the next `end`, outside blocks of code.
fn between<'a>(page: &'a str, start: &str, end: char) -> Vec<&'a str> {
    let rests = page.split("```").step_by(2).flat_map(|prose| prose.split(start).skip(1));
    rests.map(|rest| rest.split(end).next().unwrap()).collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    between(page, "## ", '\n').into_iter().any(|heading| {
        let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().to_lowercase().replace(' ', "-") == anchor
    })
}

#[test]
fn the_readme_shows_the_minimal_example() {
    let example = read("examples/minimal.rs");
    let (_, code) = example.split_once("\n\n").unwrap();
    assert!(read("README.md").contains(&format!("```rust,no_run\n{code}```")));
}

#[test]
fn the_tuning_page_lists_every_key() {
    let row = |key: &TuningKey| {
        let default = match key.get(&Tuning::default()) {
            Some(value) if key.unit() == Unit::Switch => (value == 1.0).to_string(),
            Some(value) => value.to_string(),
            None if key.can_be_auto() => "\"auto\"".to_owned(),
            None => "unset".to_owned(),
        };
        format!("| `{}` | {default} | {} | {} |\n", key.name(), key.unit().symbol(), key.help())
    };
    let table: String = TuningKey::all().iter().map(row).collect();
    assert!(read("docs/reference/tuning.md").contains(&table), "the table should be:\n{table}");
}

#[test]
fn every_page_is_listed_and_its_rust_is_compiled() {
    assert!(pages().len() > 30);
    for name in pages() {
        assert!(read("docs/README.md").contains(&format!("({name})")), "{name}");
        let has_rust = read(&format!("docs/{name}")).contains("```rust");
        assert_eq!(read("docs/snippets.rs").contains(&format!("\"{name}\"")), has_rust, "{name}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let others = ["../README.md", "README.md", "code.md"].map(String::from);
    for path in pages().into_iter().chain(others).map(|name| format!("docs/{name}")) {
        let (page, (folder, _)) = (read(&path), path.rsplit_once('/').unwrap());
        for label in between(&page, "][", ']') {
            assert!(page.contains(&format!("\n[{label}]: ")), "{path} does not define {label}");
        }
        let links = [between(&page, "](", ')'), between(&page, "]: ", '\n')].concat();
        for link in links.into_iter().filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { path.clone() } else { format!("{folder}/{file}") };
            assert!(root().join(&file).is_file(), "{path}: {link}");
            assert!(anchor.is_empty() || has_heading(&read(&file), anchor), "{path}: {link}");
        }
    }
}

#[test]
fn every_link_of_a_guide_has_an_address_for_rustdoc() {
    let libraries = names_in("bevy_0_20").into_iter().filter(|name| name.contains("coyote"));
    for folder in libraries.map(|name| format!("crates/{name}/guide")) {
        let addresses = read(&format!("{folder}/links.md"));
        assert!(names_in(&folder).len() > 1, "{folder} has no page");
        for name in names_in(&folder) {
            let page = read(&format!("{folder}/{name}"));
            for label in between(&page, "][", ']') {
                assert!(addresses.contains(&format!("[{label}]: ")), "{folder} lacks {label}");
            }
            for link in between(&page, "](", ')') {
                assert!(
                    link.starts_with('#') || link.starts_with("https:"),
                    "{name}: {link} needs a label"
                );
            }
        }
    }
}
