//! The words that people use for each role.

use super::Role;

const WORDS: &[(Role, &[&str])] = &[
    (
        Role::Hazard,
        &["hazard", "spike", "lethal", "lava", "death", "deadly", "kill", "killzone", "trap"],
    ),
    (Role::Ladder, &["ladder"]),
    (Role::OneWay, &["oneway", "unisolid", "semisolid", "jumpthrough", "jumpthru"]),
    (Role::Spring, &["spring", "springboard", "trampoline"]),
    (Role::Checkpoint, &["checkpoint", "respawn"]),
    (Role::Goal, &["exit", "win", "goal", "finish", "nextlevel"]),
    (Role::Spawn, &["player", "hero", "spawn", "spawnpoint", "start", "starting"]),
    (Role::Pickup, &["pickup", "coin", "gem", "item", "collectible", "collectable", "powerup"]),
    (Role::Solid, &["collision", "collider", "collide", "collidable", "solid"]),
];

/// These mean solid too, but they also name art.
const SCENERY: &[&str] = &["wall", "ground", "terrain", "floor"];
/// These cancel the other words of a name.
const ART: &[&str] = &["background", "bg", "back", "decoration", "decor", "deco"];
/// With one of these, a name is about something else: a "lava lamp", a "camera collider".
const OTHER_THINGS: &[&str] =
    &["sign", "text", "label", "lamp", "light", "sound", "counter", "camera"];
/// These are one word, and not "ground" or "trap".
const COMPOUNDS: &[&str] = &["foreground", "trapdoor"];
/// What follows one of these only says where a thing is: a "ledge to the exit".
const PREPOSITIONS: &[&str] =
    &["to", "from", "over", "under", "above", "below", "near", "by", "before", "after"];
const NEGATIONS: &[&str] = &["no", "non", "not"];
/// These add nothing to a name: "kill zone" says no more than "kill".
const FILLERS: &[&str] = &[
    "is", "has", "can", "the", "main", "level", "layer", "tile", "object", "entity", "type",
    "point", "position", "pos", "location", "zone", "area", "box", "shape", "trigger", "marker",
    "flag", "line", "door", "pad", "block", "left", "right", "top", "bottom", "up", "down",
    "north", "south", "east", "west", "portal", "post", "gate", "gold", "silver", "red", "green",
    "blue", "big", "small",
];

/// A name in lower case, split at spaces, signs, digits and capitals.
pub(crate) struct Words(Vec<String>);

pub(super) struct Match {
    pub role: Role,
    pub is_scenery: bool,
}

impl Words {
    pub fn of(name: &str) -> Self {
        const LONGEST: usize = 200;
        let letters: Vec<char> = name.chars().take(LONGEST).collect();
        let mut words = vec![String::new()];
        for (index, &letter) in letters.iter().enumerate() {
            let before = index.checked_sub(1).map(|index| letters[index]);
            let starts_word = letter.is_uppercase()
                && (before.is_some_and(char::is_lowercase)
                    || letters.get(index + 1).is_some_and(|next| next.is_lowercase()));
            if starts_word || !letter.is_alphabetic() {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
                word.extend(letter.to_lowercase());
            }
        }
        words.retain(|word| word.chars().count() > 1);
        Self(join_pairs(words))
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| is(word, wanted))
    }

    /// The things that it names: two for "walls and floors".
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> {
        let thing = |words: &[String]| {
            Self(words.iter().take_while(|word| !is_any(word, PREPOSITIONS)).cloned().collect())
        };
        self.0.split(|word| word == "and").map(thing)
    }

    /// Whether it has this word, and otherwise only fillers.
    pub fn is_only(&self, wanted: &str) -> bool {
        self.has(wanted) && self.0.iter().all(|word| is(word, wanted) || is_any(word, FILLERS))
    }

    pub(super) fn is_art(&self) -> bool {
        ART.iter().any(|word| self.has(word))
    }

    /// Whether it has no word but those of roles and fillers, as `isSpike` and not `spikeDamage`.
    pub(super) fn is_plain(&self) -> bool {
        self.0.iter().all(|word| is_any(word, FILLERS) || match_of(word).is_some())
    }

    /// The roles that the name suggests.
    pub(super) fn matches(&self) -> Vec<Match> {
        if self.0.iter().any(|word| is_any(word, OTHER_THINGS)) {
            return Vec::new();
        }
        let head = self.0.iter().rposition(|word| !is_any(word, FILLERS));
        let matches = self.0.iter().enumerate().filter_map(|(index, word)| {
            let found = match_of(word)?;
            let is_negated = index > 0 && is_any(&self.0[index - 1], NEGATIONS);
            let counts = match found.role {
                // An "enemy spawn" is not the player's.
                Role::Spawn => self.0.iter().all(|word| {
                    is_any(word, FILLERS) || match_of(word).is_some_and(|m| m.role == Role::Spawn)
                }),
                Role::Solid if self.has("enemy") || self.has("trigger") => false,
                Role::Hazard | Role::Ladder | Role::OneWay | Role::Solid if !found.is_scenery => {
                    true
                }
                // A "wall torch" is a torch.
                _ => head == Some(index),
            };
            (counts && !is_negated).then_some(found)
        });
        matches.collect()
    }
}

/// Makes "one way" one word.
fn join_pairs(words: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(last) if is_known(&format!("{last}{word}")) => *last += &word,
            _ => joined.push(word),
        }
    }
    joined
}

fn is_known(word: &str) -> bool {
    match_of(word).is_some() || is_any(word, ART) || is_any(word, COMPOUNDS)
}

fn match_of(word: &str) -> Option<Match> {
    let known = WORDS.iter().find(|(_, words)| is_any(word, words));
    let known = known.map(|&(role, _)| Match { role, is_scenery: false });
    known.or_else(|| is_any(word, SCENERY).then_some(Match { role: Role::Solid, is_scenery: true }))
}

fn is_any(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| is(word, known))
}

fn is(word: &str, known: &str) -> bool {
    word == known || word.strip_suffix('s') == Some(known)
}
