//! Compiles the Rust in the README and the manual, as doctests.

#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("bodies.md")]
    struct Bodies;
    #[doc = include_str!("camera.md")]
    struct Camera;
    #[doc = include_str!("gravity.md")]
    struct Gravity;
    #[doc = include_str!("first-game.md")]
    struct FirstGame;
    #[doc = include_str!("levels.md")]
    struct Levels;
    #[doc = include_str!("navigation.md")]
    struct Navigation;
    #[doc = include_str!("own-moves.md")]
    struct OwnMoves;
    #[doc = include_str!("rollback.md")]
    struct Rollback;
    #[doc = include_str!("roles.md")]
    struct Roles;
    #[doc = include_str!("rooms.md")]
    struct Rooms;
    #[doc = include_str!("saving.md")]
    struct Saving;
    #[doc = include_str!("tick.md")]
    struct Tick;
    #[doc = include_str!("touch.md")]
    struct Touch;
    #[doc = include_str!("tuning.md")]
    struct Tuning;
    #[doc = include_str!("world.md")]
    struct World;
}
