//! The file of best times.

use std::fs;

use super::*;

const VERSION_1: &str = include_str!("samples/version-1.save.toml");

fn file(contents: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.toml");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn times(path: &std::path::Path) -> Vec<String> {
    let times = Save::open(path.to_owned()).best_times;
    times.iter().map(|(level, time)| format!("{level} {}", time.as_secs_f64())).collect()
}

#[test]
fn version_1_opens_whole_however_an_editor_saved_it() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))] {
        let (_folder, path) = file(text);
        assert_eq!(times(&path), ["1-dunes 31.25", "4-canyon 62.015625"]);
        let save = Save::open(path);
        assert_eq!((save.volume, save.music), (4, 4));
    }
}

#[test]
fn only_a_better_time_is_kept_even_with_two_games_running() {
    let (_folder, path) = file(VERSION_1);
    let [mut one, mut two] = [0, 1].map(|_| Save::open(path.clone()));
    assert!(!one.offer("1-dunes", Duration::from_secs(40)));
    assert!(one.offer("1-dunes", Duration::from_secs(30)));
    assert!(two.offer("a \"new\".level", Duration::from_secs(9)));
    assert_eq!(times(&path), ["1-dunes 30", "4-canyon 62.015625", "a \"new\".level 9"]);
}

#[test]
fn a_damaged_file_is_kept_aside_and_the_game_goes_on() {
    let texts = [
        "",
        "version = ",
        "version = 1\nbest_times = 3",
        "version = 1\nvolume = 900",
        "version = 1\nmusic = -1",
        "version = 0",
    ];
    for damaged in texts.map(str::as_bytes).into_iter().chain([&[0xff, 0, 0xfe][..]]) {
        let mut game = Game::with(|data| fs::write(data.join("save.toml"), damaged).unwrap());
        game.start("1", None);
        game.finish_level();
        assert_eq!(times(&game.path("save.toml")).len(), 1);
        assert_eq!(fs::read(game.path("save.damaged-1.toml")).unwrap(), damaged);
    }
}

#[test]
fn one_bad_time_costs_none_of_the_others() {
    for bad in
        ["-1.0", "nan", "inf", "1e300", "\"fast\"", "0", "", "\n", "x\n1-dunes = 2", "3 4\n\0\0"]
    {
        let (_folder, path) = file(format!("{VERSION_1}2-slopes = {bad}"));
        Save::open(path.clone()).set_volume(1);
        assert_eq!(times(&path), ["1-dunes 31.25", "4-canyon 62.015625"]);
    }
}

#[test]
fn a_newer_games_file_is_left_alone() {
    let (_folder, path) = file("version = 2");
    assert!(Save::open(path.clone()).offer("1-dunes", Duration::from_secs(30)));
    assert_eq!(fs::read_to_string(path).unwrap(), "version = 2");
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_read_only_file_is_left_alone() {
    for text in [VERSION_1, "version = "] {
        let (folder, real) = file(text);
        let link = folder.path().join("link.toml");
        std::os::unix::fs::symlink(&real, &link).unwrap();
        Save::open(link.clone()).set_volume(2);
        assert!(link.is_symlink() && Save::open(real).volume == 2);

        let (folder, path) = file(text);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        Save::open(path.clone()).set_volume(2);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
