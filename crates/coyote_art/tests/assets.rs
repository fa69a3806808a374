//! The program, run as a contributor would run it.

use std::{fs, path::Path, process::Command};

/// Returns how many files it compared.
fn compare(made: &Path, kept: &Path) -> usize {
    let Ok(entries) = made.read_dir() else {
        let is_current = fs::read(kept).ok() == fs::read(made).ok();
        assert!(is_current, "{} is stale: cargo run --bin coyote_art", kept.display());
        return 1;
    };
    entries.flatten().map(|entry| compare(&entry.path(), &kept.join(entry.file_name()))).sum()
}

#[test]
fn the_assets_are_what_their_sources_make() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Command::new(env!("CARGO_BIN_EXE_coyote_art"))
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    assert!(
        compare(folder.path(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")) > 70
    );
}
