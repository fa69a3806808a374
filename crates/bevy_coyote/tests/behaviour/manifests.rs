//! The manifests for Bevy 0.20 offer what those for 0.19 do.

use toml_edit::DocumentMut;

use crate::manual::{names_in, read};

/// A manifest's features and dependencies, without what only Bevy 0.19 has.
fn offer(path: &str) -> Vec<String> {
    let text = read(path).replace(r#", "bevy_egui_0_40?/bevy_ui""#, "");
    let is_shared = |line: &&str| {
        !line.starts_with('#')
            && !line.contains("bevy_egui_0_40")
            && !line.contains("egui_plot_0_35")
    };
    let mut manifest: DocumentMut =
        text.lines().filter(is_shared).collect::<Vec<_>>().join("\n").parse().unwrap();
    manifest.retain(|table, _| {
        ["features", "dependencies", "dev-dependencies", "target"].contains(&table)
    });
    manifest.to_string().lines().filter(|line| !line.is_empty()).map(String::from).collect()
}

#[test]
fn each_library_has_the_same_features_and_dependencies_for_both() {
    let is_published =
        |name: &String| !read(&format!("crates/{name}/Cargo.toml")).contains("publish = false");
    let libraries: Vec<_> = names_in("crates").into_iter().filter(is_published).collect();
    assert!(libraries.len() > 1);
    for name in libraries {
        let [old, new] =
            ["crates", "bevy_0_20"].map(|top| offer(&format!("{top}/{name}/Cargo.toml")));
        assert!(old.contains(&"[dependencies]".to_owned()));
        assert_eq!(old, new, "{name}");
    }
}

#[test]
fn the_workspaces_differ_only_in_the_crates_that_depend_on_bevy() {
    let [old, new] = ["Cargo.toml", "bevy_0_20/Cargo.toml"]
        .map(|path| read(path).parse::<DocumentMut>().unwrap());
    let (old, new) = (&old["workspace"], &new["workspace"]);
    assert_eq!(old["package"]["version"].as_str(), new["package"]["version"].as_str());
    let shared = new["dependencies"].as_table().unwrap().iter();
    for (name, dependency) in shared.filter(|(name, _)| !name.starts_with("bevy")) {
        assert_eq!(old["dependencies"][name].to_string(), dependency.to_string(), "{name}");
    }
}

#[test]
fn the_main_workspace_builds_one_bevy() {
    let lock = read("Cargo.lock");
    assert_eq!(lock.matches("name = \"bevy_ecs\"\n").count(), 1);
    assert!(lock.contains("name = \"bevy_ecs\"\nversion = \"0.19."));
}
