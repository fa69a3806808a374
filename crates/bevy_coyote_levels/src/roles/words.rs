//! A name as its words, and what they suggest.

use super::{Role, vocabulary::*};

/// A name in lower case, split at spaces, signs, digits and capitals.
pub(crate) struct Words(Vec<String>);

pub(super) struct Match {
    pub role: Role,
    pub sense: Sense,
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

    pub(super) fn has_any(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| is_any(word, wanted))
    }

    /// Whether it has one of these words, and otherwise only fillers.
    pub(super) fn is_only(&self, wanted: &[&str]) -> bool {
        self.has_any(wanted) && self.has_nothing_but(wanted)
    }

    pub(super) fn has_nothing_but(&self, allowed: &[&str]) -> bool {
        self.0.iter().all(|word| is_any(word, allowed) || is_any(word, FILLERS))
    }

    /// "Platform", or "platform collision".
    pub(super) fn is_platform(&self) -> bool {
        self.has("platform") && self.has_nothing_but(&["platform", "collision", "collider"])
    }

    /// Whether it has no word but those of roles and fillers, as `isSpike` and not `spikeSpeed`.
    pub(super) fn is_plain(&self) -> bool {
        self.0.iter().all(|word| is_any(word, FILLERS) || match_of(word).is_some())
    }

    /// A "front door" is a door, and a "door sign" is a sign.
    pub(super) fn topic(&self) -> Option<Topic> {
        let topic_of = |word: &String| TOPICS.iter().find(|(_, words)| is_any(word, words));
        let thing = self.parts().next()?;
        let topics = || thing.0.iter().rev().filter_map(topic_of).map(|(topic, _)| *topic);
        let is_about_it = thing.has_any(OTHER_THINGS) || thing.has_any(&["path", "destination"]);
        topics().find(|topic| *topic == Topic::Obstacle && !is_about_it).or(topics().next())
    }

    /// The roles that the name suggests.
    pub(super) fn matches(&self) -> Vec<Match> {
        let head = self.0.iter().rposition(|word| !is_any(word, FILLERS));
        let matches = self.0.iter().enumerate().filter_map(|(index, word)| {
            let found = match_of(word)?;
            let is_negated = index > 0 && is_any(&self.0[index - 1], NEGATIONS);
            let is_other = match found.role {
                Role::Solid => self.has("enemy") || self.has("trigger"),
                // A "kill trigger" kills, and a "spike trigger" only drops the spike.
                Role::Hazard => {
                    self.has_any(TRIGGERS) && !is_any(word, HARM) && !is_any(word, AMOUNTS)
                }
                _ => false,
            };
            let counts = match found.sense {
                Sense::Strong => true,
                Sense::Alone => self.0.iter().all(|word| {
                    is_any(word, FILLERS) || match_of(word).is_some_and(|m| m.role == found.role)
                }),
                Sense::Weak if found.role == Role::Goal => self.is_only(&[word]),
                _ => head == Some(index),
            };
            (counts && !is_negated && !is_other && !self.has_any(OTHER_THINGS)).then_some(found)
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
    let known = WORDS.iter().find(|(.., words)| is_any(word, words));
    known.map(|&(role, sense, _)| Match { role, sense })
}

fn is_any(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| is(word, known))
}

fn is(word: &str, known: &str) -> bool {
    matches!(word.strip_prefix(known), Some("" | "s"))
        || word.strip_prefix(known) == Some("es") && known.ends_with(['h', 'x'])
}
