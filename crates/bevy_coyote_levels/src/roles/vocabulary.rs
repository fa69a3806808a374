//! The words that people use in the names of their layers, tiles and objects.

use super::Role;

/// How much a word says, and where in a name it counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    /// Anywhere in a name.
    Strong,
    /// As the thing that is named: a "saw" is one, and a "saw path" is not.
    Head,
    /// The same, but it also names art.
    Scenery,
    /// The same, but it often means something else, so it is a guess.
    Weak,
    /// Only beside fillers and other words of its role: an "enemy spawn" is not the player's.
    Alone,
}

/// What happens to a player, as opposed to a thing that does it.
pub(super) const HARM: &[&str] = &[
    "hazard",
    "lethal",
    "death",
    "deadly",
    "kill",
    "killing",
    "killzone",
    "dontouch",
    "donttouch",
];
/// These are also the names of amounts.
pub(super) const AMOUNTS: &[&str] = &["damage", "hurt", "harm", "harmful", "danger", "dangerous"];

#[rustfmt::skip]
pub(super) const WORDS: &[(Role, Sense, &[&str])] = &[
    (Role::Hazard, Sense::Strong, HARM),
    (Role::Hazard, Sense::Strong, &["spike", "lava", "trap"]),
    (Role::Hazard, Sense::Head, AMOUNTS),
    (Role::Hazard, Sense::Head, &["saw", "sawblade", "buzzsaw", "acid", "thorn"]),
    (Role::Hazard, Sense::Weak, &["mine", "landmine", "fire", "flame", "laser", "blade", "poison",
        "dead", "deadzone"]),
    (Role::Ladder, Sense::Strong, &["ladder", "climbable"]),
    (Role::OneWay, Sense::Strong, &["oneway", "unisolid", "semisolid", "jumpthrough", "jumpthru",
        "passthrough", "passthru", "dropthrough"]),
    (Role::Spring, Sense::Head, &["spring", "springboard", "trampoline", "jumppad"]),
    (Role::Checkpoint, Sense::Head, &["checkpoint", "respawn"]),
    (Role::Goal, Sense::Head, &["exit", "win", "goal", "finish", "nextlevel", "nextmap", "victory",
        "levelend", "endlevel"]),
    (Role::Goal, Sense::Weak, &["end", "endpoint", "flagpole", "trophy", "doorway"]),
    (Role::Spawn, Sense::Alone, &["player", "hero", "spawn", "spawnpoint", "start", "starting"]),
    (Role::Pickup, Sense::Head, &["pickup", "coin", "gem", "item", "collectible", "collectable",
        "powerup", "diamond", "fruit"]),
    (Role::Solid, Sense::Strong, &["collision", "collider", "collide", "collidable", "solid"]),
    (Role::Solid, Sense::Scenery, &["wall", "ground", "terrain", "floor"]),
];

/// As the whole name of a layer or a tile, these are taken as solid.
pub(super) const BUILDING: &[&str] = &["obstacle", "block", "brick"];
/// A layer with one of these as its whole name has been told its role, and that is no guess.
pub(super) const DECLARING: &[&str] = &[
    "collision",
    "collider",
    "collidable",
    "solid",
    "oneway",
    "ladder",
    "hazard",
    "spring",
    "checkpoint",
    "goal",
    "spawn",
    "spawnpoint",
    "pickup",
];
/// These cancel the other words of a name.
pub(super) const ART: &[&str] = &["background", "bg", "back", "decoration", "decor", "deco"];
/// With one of these, a name is about something else: a "lava lamp", a "camera collider".
pub(super) const OTHER_THINGS: &[&str] =
    &["sign", "text", "label", "lamp", "light", "sound", "counter", "camera"];
/// These set something off, and are not that thing.
pub(super) const TRIGGERS: &[&str] = &["trigger", "sensor", "detector", "switch", "button"];
/// These are ways in, and not out.
pub(super) const ENTRANCES: &[&str] = &["entrance", "entry", "enter"];
pub(super) const EARLIER: &[&str] = &["previous", "prev"];
/// These are one word, and not "ground", "trap" or "saw".
pub(super) const COMPOUNDS: &[&str] = &["foreground", "trapdoor", "seesaw"];
/// What follows one of these only says where a thing is: a "ledge to the exit".
pub(super) const PREPOSITIONS: &[&str] =
    &["to", "from", "over", "under", "above", "below", "near", "by", "before", "after"];
pub(super) const NEGATIONS: &[&str] = &["no", "non", "not"];
/// These add nothing to a name: "kill zone" says no more than "kill".
pub(super) const FILLERS: &[&str] = &[
    "is", "has", "can", "the", "main", "level", "layer", "tile", "object", "entity", "type",
    "point", "position", "pos", "location", "zone", "area", "box", "shape", "trigger", "marker",
    "flag", "line", "door", "pad", "block", "left", "right", "top", "bottom", "up", "down",
    "north", "south", "east", "west", "portal", "post", "gate", "gold", "silver", "red", "green",
    "blue", "big", "small", "spawner", "pool", "pit", "region",
];
/// Forms that a floor may have.
pub(super) const FORMS: &[&str] = &["slope", "ramp", "static", "ice", "mud", "ceiling", "rect"];

/// What a thing that has no role is likely to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    /// It may block a way, or open one.
    Obstacle,
    Creature,
    /// It is there to be seen, or to help the game's code.
    Backdrop,
}

#[rustfmt::skip]
pub(super) const TOPICS: &[(Topic, &[&str])] = &[
    (Topic::Obstacle, &[
        "door", "gate", "key", "lock", "locked", "switch", "lever", "button", "crate", "barrel",
        "block", "platform", "movingplatform", "lift", "elevator", "teleport", "teleporter", "portal",
        "warp", "bridge", "rope", "vine", "conveyor", "fan", "bouncer", "barrier", "shelf", "ledge",
        "stair", "slope", "ramp", "trapdoor", "seesaw", "liquid", "water", "breakable", "obstacle",
        "spike", "trap", "saw", "lava", "cannon", "transition", "bound", "boundary",
    ]),
    (Topic::Creature, &[
        "enemy", "enemies", "mob", "monster", "boss", "npc", "slime", "bat", "bird", "frog", "bee",
        "fly", "flies", "eagle", "snail", "spider", "snake", "zombie", "skeleton", "goblin", "ghost",
        "beetle", "scorpion", "vulture", "drone", "crab", "rat", "wolf", "worm", "turtle", "robot",
    ]),
    (Topic::Backdrop, &[
        "background", "bg", "back", "decoration", "decor", "deco", "foreground", "fg", "mg", "front",
        "cloud", "sky", "grass", "tree", "bush", "plant", "flower", "foliage", "mountain", "hill",
        "torch", "candle", "detail", "shadow", "shading", "prop", "scenery", "art", "visual",
        "graphic", "overlay", "parallax", "far", "sprite", "effect", "particle", "sign", "text",
        "label", "lamp", "light", "sound", "music", "camera", "path", "route", "patrol", "waypoint",
        "room", "dialog", "dialogue", "message", "tutorial", "ui", "hud", "debug", "destination",
        "movement", "noncollidable", "nocollision",
    ]),
];
