//! Which rule matched what.

use std::collections::BTreeMap;

use crate::{Role, roles::Clue};

/// The role that some tiles or objects of one layer were given, and why.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finding {
    /// The layer's name.
    pub layer: String,
    /// `None` if they were ignored. An object still reaches the game then.
    pub role: Option<Role>,
    /// What is counted: "tile", "object", or a kind of layer that holds neither.
    pub unit: &'static str,
    /// Their class, name or tileset, if they have one.
    pub subject: String,
    /// The rule that matched, or why none did.
    pub reason: String,
    /// How many there are.
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    /// The layer in hand's, with their counts kept apart so that like ones add up.
    tally: BTreeMap<Finding, usize>,
}

impl Report {
    pub fn note(&mut self, unit: &'static str, subject: &str, clue: &Clue, count: usize) {
        let (subject, reason) = (subject.to_owned(), clue.reason.clone());
        let finding =
            Finding { layer: String::new(), role: clue.role, unit, subject, reason, count: 0 };
        *self.tally.entry(finding).or_default() += count;
    }

    pub fn end_layer(&mut self, layer: &str) {
        let tally = std::mem::take(&mut self.tally).into_iter();
        self.findings.extend(tally.map(|(finding, count)| Finding {
            layer: layer.to_owned(),
            count,
            ..finding
        }));
    }

    pub fn warn(&mut self, warning: String) {
        const MOST: usize = 50;
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
