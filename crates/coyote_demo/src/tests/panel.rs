//! The panel, in this game.

use std::{fs, path::Path};

use bevy_coyote_camera::FollowCamera;
use bevy_coyote_egui::{
    TuningPanel, TuningPanelPlugin, TuningPanelUi,
    egui::{self, accesskit::Role},
};
use clap::Parser;
use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{
    cli::Cli,
    player::{Dying, Hurt},
    show::{self, lettering},
};

struct Panel(Harness<'static, Game>);

impl Panel {
    /// With the arguments of a command line, and a copy of the assets that `earlier` has saved.
    fn start(words: &[&str], earlier: Option<Self>) -> Self {
        let start = Cli::parse_from(["demo"].iter().chain(words)).resolve(&AssetFolder(default()));
        let start = start.unwrap();
        let plugins = move |app: &mut App| {
            match start.own_level.clone() {
                Some(own) => app.add_plugins(game::own_level(own)),
                None => app.add_plugins(game::campaign),
            };
            app.add_plugins((TuningPanelPlugin::default().loading_saved_kinds(), show::framing));
            let data = app.world().resource::<AssetFolder>().0.with_file_name("notebook.json");
            app.world_mut().resource_mut::<TuningPanel>().notebook = Some(data);
        };
        let kinds = earlier.as_ref().map(|earlier| earlier.0.state().path("assets/kinds"));
        let mut game = Game::of(plugins, |data| {
            kinds.into_iter().for_each(|kinds| _ = fs::rename(kinds, data.join("assets/kinds")));
        });
        game.world().trigger(start.play);
        game.wait_for(|game| game.count::<With<Player>>() == 1);
        game.frames(20);
        let show = |InMut(ui): InMut<egui::Ui>, mut panel: TuningPanelUi| panel.show(ui);
        let frame = move |ui: &mut egui::Ui, game: &mut Game| {
            game.world().run_system_cached_with(show, ui).unwrap()
        };
        Self(Harness::builder().with_size([1280.0, 1400.0]).build_ui_state(frame, game))
    }

    fn game(&mut self) -> &mut Game {
        self.0.state_mut()
    }

    fn click(&mut self, label: &str) {
        self.0
            .get_all_by_label_contains(label)
            .find(|node| node.value().is_none())
            .unwrap()
            .click();
        self.settle();
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
        self.game().frames(2);
        self.0.run_steps(2);
    }

    fn set_speed(&mut self, speed: &str) {
        self.0.get_by_role_and_label(Role::SpinButton, "Run speed").click();
        self.0.run_steps(2);
        self.0.event(egui::Event::Text(speed.into()));
        self.0.key_press(egui::Key::Enter);
        self.settle();
    }

    fn speeds_of(&mut self, kind: &str) -> Vec<f32> {
        let world = self.game().world();
        let default = world.resource::<DefaultTuning>().run.speed;
        let mut bodies = world.query_filtered::<(&Name, Option<&Tuning>), With<Body>>();
        let bodies = bodies.iter(world).filter(|(name, _)| name.as_str() == kind);
        let mut speeds: Vec<f32> =
            bodies.map(|(_, own)| own.map_or(default, |own| own.run.speed)).collect();
        speeds.dedup();
        speeds
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn check_reach(&mut self) {
        self.click("Reach");
        self.click("Check what can be reached");
        self.wait_for_verdict();
    }

    fn wait_for_verdict(&mut self) {
        let has_come = (0..20_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
            self.shows("It reaches")
        });
        assert!(has_come);
    }
}

fn asset(path: &str) -> String {
    format!("{}/../../assets/{path}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn beetles_and_a_player_that_is_tuned_alone_are_saved_apart_and_kept() {
    let mut panel = Panel::start(&[], None);
    panel.click("Tune it alone");
    panel.set_speed("150");
    panel.click("Save");
    panel.0.get_by_role(Role::ComboBox).click();
    panel.settle();
    panel.click("× Beetle");
    panel.set_speed("300");
    panel.click("Save");
    assert!(!panel.game().path("assets/player.tuning.toml").exists());

    let mut panel = Panel::start(&[], Some(panel));
    assert_eq!(["Beetle", "Player"].map(|kind| panel.speeds_of(kind)), [[300.0], [150.0]]);
    assert_eq!(panel.game().resource::<DefaultTuning>().run.speed, 130.0);
}

#[test]
fn the_tuning_of_your_own_level_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("cave.tmx");
    let objects = r#"<object id="1" type="solid" x="0" y="144" width="320" height="16"/><object id="2" type="spawn" x="50" y="144"/>"#;
    let map = r#"<map width="20" height="10" tilewidth="16" tileheight="16">"#;
    fs::write(&level, format!("{map}<objectgroup name=\"Things\">{objects}</objectgroup></map>"))
        .unwrap();
    let mut panel = Panel::start(&[level.to_str().unwrap()], None);
    panel.set_speed("77");
    panel.click("Save");
    assert!(panel.shows("cave.tuning.toml") && !panel.shows("does not load"));
    assert_eq!(Panel::start(&[level.to_str().unwrap()], None).speeds_of("Player"), [77.0]);
}

#[test]
fn the_panel_and_the_command_agree_on_a_level_with_powers_and_on_a_world() {
    let fort = asset("examples/fort/fort.world");
    for (words, file) in
        [(["--level", "4"].as_slice(), &asset("levels/4-canyon.tmx")), (&[&fort], &fort)]
    {
        let mut output = Vec::new();
        assert_eq!(coyote_cli::run_with(default(), ["coyote", "check", file], &mut output), 0);
        let output = String::from_utf8(output).unwrap();
        let mut panel = Panel::start(words, None);
        panel.check_reach();
        assert!(panel.shows("The goal can be reached"));
        let counts = panel.0.get_by_label_contains("It reaches").value().unwrap();
        let floors = counts.trim_start_matches("It reaches ").split([',', '.']).next().unwrap();
        assert!(output.contains(floors), "{counts}\n{output}");
    }
}

#[test]
fn from_where_the_player_stands_the_powers_are_known_too() {
    let mut panel = Panel::start(&["--level", "4"], None);
    panel.click("Reach");
    panel.click("Check what can be reached");
    panel.click("Start from here");
    panel.wait_for_verdict();
    assert!(panel.shows("The goal can be reached"));
}

#[test]
fn playing_on_from_before_a_fall_brings_the_player_back_and_sets_no_best_time() {
    let mut panel = Panel::start(&[], None);
    panel.game().hold(KeyCode::Space, 20);
    panel.game().world().trigger(Hurt);
    panel.game().frames(3);
    for button in ["Rewind", "Last jump", "Play from here"] {
        panel.click(button);
    }
    assert_eq!(panel.game().count::<Or<(With<Dying>, With<Frozen>)>>(), 0);
    panel.game().hold(KeyCode::ArrowRight, 5);
    panel.game().finish_level();
    assert!(panel.game().resource::<Save>().best_times.is_empty());
}

#[test]
fn in_an_exported_recording_the_camera_follows_and_a_retry_goes_to_its_start() {
    let mut panel = Panel::start(&[], None);
    let folder = panel.game().path("recordings");
    panel.game().world().resource_mut::<TuningPanel>().export_folder = folder.clone();
    let start = panel.game().position();
    panel.game().hold(KeyCode::ArrowRight, SECOND);
    panel.click("Rewind");
    panel.click("Export replay");

    let [level, replay] = ["tmj", "replay"]
        .map(|end| folder.join(format!("recording-1.{end}")).display().to_string());
    for words in [[&level, "--replay", &replay].as_slice(), &[&level]] {
        let mut panel = Panel::start(words, None);
        let game = panel.game();
        game.frames(3 * SECOND);
        let (player, world) = (game.position(), game.world());
        let view = world.query::<&FollowCamera>().single(world).unwrap().view();
        assert!(view.center().distance(player) < 40.0, "{view:?} is not at {player}");
        game.tap(&[KeyCode::KeyR]);
        game.frames(SECOND);
        assert!(
            game.position().distance(start) < 0.1 && game.run().falls == 1,
            "{}",
            game.position()
        );
    }
}

#[test]
fn a_name_is_shown_in_a_font_that_has_its_letters() {
    let art = fs::read_to_string(Path::new(&asset("../crates/coyote_art/art/font.txt"))).unwrap();
    assert!(lettering::SIGNS.chars().all(|sign| art.contains(&format!("@ {sign}\n"))));
    let mut game = Game::of(
        |app: &mut App| {
            _ = app.init_asset::<Font>().add_plugins((game::campaign, lettering::plugin))
        },
        |_| {},
    );
    let texts = ["Plain", "90° turn", "Caverne glacée"]
        .map(|words| game.world().spawn(Text::new(words)).id());
    game.frames(1);
    let [plain, degrees, accent] =
        texts.map(|text| game.world().get::<TextFont>(text).unwrap().font.clone());
    assert!(plain == degrees && plain != accent);
}
