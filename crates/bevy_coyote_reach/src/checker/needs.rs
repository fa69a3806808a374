//! The least moves that each thing needs.

use bevy_coyote::{Abilities, progress::item_name};

use super::{Checker, Playthrough, run::Run};
use crate::{Verdict, graph::Care};

/// The sets of moves with which one thing can be reached, of which no move can be left out.
///
/// With no set, it was not reached at all. One empty set means that it needs none.
pub type Needs = Vec<Vec<&'static str>>;

impl Checker {
    /// The most moves that [`Self::needs`] asks about. More are taken as given.
    pub const MAX_ASKED_MOVES: usize = 16;

    /// The moves that are on in the tuning, and that the character has or could get.
    pub fn moves(&self) -> &[&'static str] {
        &self.graph.atlas.moves
    }

    /// Those of its [moves](Self::moves) that it lacks at the start.
    pub fn unlocks(&self) -> Vec<&'static str> {
        let at_first = self.graph.atlas.game.actor.abilities;
        self.moves().iter().copied().filter(|name| !at_first.has_move(name)).collect()
    }

    /// For each of its [things](Self::things), which of these moves it needs. The character keeps
    /// its other moves. `None` if the budget ran out.
    pub fn needs(&mut self, moves: &[&'static str]) -> Option<Vec<Needs>> {
        let moves = &moves[..moves.len().min(Self::MAX_ASKED_MOVES)];
        let (all, count) = ((1_u32 << moves.len()) - 1, self.things().len());
        let names = |set: u32| {
            (0..).zip(moves).filter(move |(bit, _)| set & 1 << bit != 0).map(|(_, name)| *name)
        };
        let with_all: Vec<bool> = (0..count).map(|thing| self.can_reach(thing)).collect();
        let mut tried = vec![(all, with_all)];
        self.is_complete().then_some(())?;

        // What a set reaches, any larger one does too. So most sets need no search, once the
        // smallest and the largest have had one.
        let mut waiting: Vec<u32> = (0..all).collect();
        waiting.sort_by_key(|set| {
            (set.count_ones().min(moves.len() as u32 - set.count_ones()), !set.count_ones())
        });
        for set in waiting {
            let is_known = |thing: usize| {
                tried.iter().any(|(other, reached)| {
                    other & set == if reached[thing] { *other } else { set }
                })
            };
            if !(0..count).all(is_known) {
                let locked = names(all & !set).fold(Abilities::NONE, Abilities::with_move);
                let (is_reached, is_complete) =
                    Run::new(&self.graph, locked).reach(&mut self.graph, Care::Usual);
                is_complete.then_some(())?;
                tried.push((set, is_reached[is_reached.len() - count..].to_vec()));
            }
        }
        tried.sort_by_key(|(set, _)| (set.count_ones(), *set));
        let needs_of = |thing: usize| {
            let enough = || tried.iter().filter(|(_, reached)| reached[thing]).map(|(set, _)| *set);
            let least =
                enough().filter(|&set| enough().all(|other| other == set || other & set != other));
            least.map(|set| names(set).collect()).collect()
        };
        Some((0..count).map(needs_of).collect())
    }

    /// Looks hard for a route to one of its [things](Self::things) that makes no use of a move or
    /// an item. The error is [`Verdict::NoRoute`] or [`Verdict::OutOfBudget`].
    pub fn route_without(&mut self, thing: usize, name: &str) -> Result<Playthrough, Verdict> {
        self.search_floors();
        let (atlas, name) = (&self.graph.atlas, item_name(name));
        let site = (thing < self.things().len()).then(|| atlas.site_of(thing as u32));
        let moves = atlas.course.rules.tuning().moves().abilities().filter(|&known| known == name);
        let mut run = Run::new(&self.graph, moves.fold(Abilities::NONE, Abilities::with_move));
        run.loadouts.withheld = Some(name);
        let route = run.route_to(&mut self.graph, site.as_slice());
        route.ok_or(Verdict::OutOfBudget)?.ok_or(Verdict::NoRoute)
    }
}
