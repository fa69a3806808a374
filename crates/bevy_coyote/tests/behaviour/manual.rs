//! Keeps the manual in step with the code.

use bevy_coyote::tuning::{TuningKey, Unit};

use crate::harness::*;

fn read(path: &str) -> String {
    let path = format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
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
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let names = pages.map(|page| page.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with(".md")) {
        assert!(read("README.md").contains(&format!("(docs/{name})")), "{name}");
        let has_rust = read(&format!("docs/{name}")).contains("```rust");
        assert_eq!(read("docs/snippets.rs").contains(&format!("\"{name}\"")), has_rust, "{name}");
    }
}
