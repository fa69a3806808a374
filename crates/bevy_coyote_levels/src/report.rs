//! Which rule matched what.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Doubt, LevelCategory, Role,
    cells::Cells,
    property::letters,
    roles::{Clue, Firmness, Ruling},
};

/// The role that some tiles or objects of one layer were given, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The layer's name.
    pub layer: String,
    /// `None` if they were ignored. An object still reaches the game then.
    pub role: Option<Role>,
    /// Why they have no role, if they have none.
    pub ignored: Option<Ignored>,
    /// What is counted.
    pub unit: FindingUnit,
    /// Their class, name or tileset, if they have one.
    pub subject: String,
    /// The rule that matched, or why none did, in words for people.
    pub reason: String,
    /// How many there are.
    pub count: usize,
}

/// What a [`Finding`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingUnit {
    /// Tiles, or the cells of an IntGrid.
    Tile,
    /// Objects or entities.
    Object,
    /// A Tiled image layer.
    Image,
    /// An LDtk layer that only draws by rules.
    AutoLayer,
}

impl FindingUnit {
    /// Its word in what `coyote inspect` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile",
            Self::Object => "object",
            Self::Image => "image",
            Self::AutoLayer => "auto-layer",
        }
    }
}

/// Why something has no [`Role`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ignored {
    /// No rule matches it.
    Unmatched,
    /// It is only there to be seen.
    Art,
    /// Its name speaks of water, but is not just "water", which would give it [`Role::Water`].
    Water,
    /// It has a slope code that no mapping explains.
    UnknownSlope,
    /// Something rules it out, such as a mapping or its shape. [`Finding::reason`] says what.
    RuledOut,
}

#[derive(Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    pub categories: Vec<LevelCategory>,
    pub warnings: Vec<String>,
    /// The last thing that could not be used, since this was taken.
    fault: Option<String>,
    /// The layer in hand's categories, by their keys.
    open: BTreeMap<(String, Option<Role>, Option<Doubt>), LevelCategory>,
    /// The layer in hand's, by role, unit, subject and reason, so that like ones add up.
    tally: BTreeMap<(Option<Role>, &'static str, String, String), Finding>,
}

impl Report {
    pub fn note(&mut self, unit: FindingUnit, subject: &str, clue: &Clue, count: usize) {
        let key = (clue.role, unit.name(), subject.to_owned(), clue.reason.clone());
        let finding = self.tally.entry(key).or_insert_with(|| Finding {
            layer: String::new(),
            role: clue.role,
            ignored: clue.role.is_none().then_some(clue.ignored),
            unit,
            subject: subject.to_owned(),
            reason: clue.reason.clone(),
            count: 0,
        });
        finding.count += count;
    }

    /// Counts things in their category, for the caller to say where they are.
    pub fn classify(
        &mut self,
        unit: FindingUnit,
        subject: &str,
        Ruling { clue, key, is_left_out, .. }: &Ruling,
        count: usize,
    ) -> &mut LevelCategory {
        let (doubt, weight) = clue.doubt.unzip();
        let entry = self.open.entry((letters(key).collect(), clue.role, doubt));
        let category = entry.or_insert_with(|| LevelCategory {
            name: key.clone(),
            layer: String::new(),
            role: clue.role,
            ignored: clue.role.is_none().then_some(clue.ignored),
            unit,
            subject: subject.to_owned(),
            reason: clue.reason.clone(),
            count: 0,
            doubt,
            weight: 0,
            is_told: clue.firmness >= Firmness::Exact,
            is_left_out: *is_left_out,
            objects: Vec::new(),
            cells: None,
            stamps: Vec::new(),
        });
        category.count += count;
        category.weight = category.weight.max(weight.unwrap_or(0));
        category
    }

    pub fn end_layer(&mut self, layer: &str, cells: Option<&Arc<Cells>>) {
        let tally = std::mem::take(&mut self.tally).into_values();
        self.findings.extend(tally.map(|finding| Finding { layer: layer.to_owned(), ..finding }));
        self.categories.extend(std::mem::take(&mut self.open).into_values().map(|category| {
            LevelCategory { layer: layer.to_owned(), cells: cells.cloned(), ..category }
        }));
    }

    /// Warns of something that the level is without, which makes its owner unsure.
    pub fn warn_of_fault(&mut self, warning: String) {
        self.fault = Some(warning.clone());
        self.warn(warning);
    }

    /// Makes a ruling unsure, if there has been a fault since the last one.
    pub fn take_fault(&mut self, ruling: &Ruling) -> Ruling {
        match self.fault.take().filter(|_| ruling.clue.firmness < Firmness::Mapped) {
            Some(reason) => {
                let clue = Clue { reason, ..ruling.clue.clone() }.doubted(Doubt::Fault, 100);
                Ruling { clue, ..ruling.clone() }
            }
            None => ruling.clone(),
        }
    }

    pub fn warn(&mut self, warning: String) {
        const MOST: usize = 50;
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
