//! Compiles the Rust in the README and the manual, as doctests.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("learning/first-game.md")]
    struct FirstGame;
    #[doc = include_str!("learning/lab.md")]
    struct Lab;
    #[doc = include_str!("learning/tick.md")]
    struct Tick;
    #[doc = include_str!("recipes/chaser.md")]
    struct Chaser;
    #[doc = include_str!("recipes/ci.md")]
    struct Ci;
    #[doc = include_str!("recipes/own-move.md")]
    struct OwnMove;
    #[doc = include_str!("recipes/pixel-art.md")]
    struct PixelArt;
    #[doc = include_str!("recipes/rooms-and-keys.md")]
    struct RoomsAndKeys;
    #[doc = include_str!("reference/bodies.md")]
    struct Bodies;
    #[doc = include_str!("reference/camera.md")]
    struct Camera;
    #[doc = include_str!("reference/command.md")]
    struct Command;
    #[doc = include_str!("reference/gravity.md")]
    struct Gravity;
    #[doc = include_str!("reference/levels.md")]
    struct Levels;
    #[doc = include_str!("reference/navigation.md")]
    struct Navigation;
    #[doc = include_str!("reference/own-moves.md")]
    struct OwnMoves;
    #[doc = include_str!("reference/roles.md")]
    struct Roles;
    // bevy_ggrs has no release for Bevy 0.20.
    #[cfg(not(bevy_0_20))]
    #[doc = include_str!("reference/rollback.md")]
    struct Rollback;
    #[doc = include_str!("reference/rooms.md")]
    struct Rooms;
    #[doc = include_str!("reference/saving.md")]
    struct Saving;
    #[doc = include_str!("reference/touch.md")]
    struct Touch;
    #[doc = include_str!("reference/tuning.md")]
    struct Tuning;
    #[doc = include_str!("reference/world.md")]
    struct World;
}
