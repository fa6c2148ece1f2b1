//! The one solver for sparse data-flow analyses. It starts from the node that is asked for, and finds the others as
//! their facts are read, so a question costs only what its answer rests on.
//!
//! A node starts with no fact, which means that it never occurs at run time. Its fact then only grows, and is widened
//! if it keeps growing. Once nothing grows, the facts are computed again from each other, which takes back some of that.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::hash::Hash;

/// So many changes of a node are exact, which is enough for a short loop. Later ones are widened.
const EXACT_CHANGES: u8 = 8;
/// A node that changes more often than this becomes unknown, so that solving ends whatever the analysis does.
const MAX_CHANGES: u8 = 64;
/// How often a node's fact may shrink afterwards.
const NARROWINGS: u8 = 4;

/// What is known of a node so far.
pub type Facts<'a, A> = &'a dyn Fn(&<A as Analysis>::Node) -> Option<<A as Analysis>::Fact>;

pub trait Analysis {
    type Node: Clone + Eq + Hash;
    type Fact: Clone + PartialEq;

    /// What holds of the node if the other facts hold.
    fn transfer(&self, node: &Self::Node, facts: Facts<Self>) -> Option<Self::Fact>;

    /// The fact that always holds.
    fn unknown(&self, node: &Self::Node) -> Self::Fact;

    /// A fact that holds if either does.
    fn join(&self, old: &Self::Fact, new: &Self::Fact) -> Self::Fact;

    /// A fact that holds if `grown` does, and is unlikely to grow again.
    fn widen(&self, _node: &Self::Node, _old: &Self::Fact, grown: Self::Fact) -> Self::Fact {
        grown
    }
}

#[derive(Clone)]
struct State<Fact> {
    fact: Option<Fact>,
    changes: u8,
    /// The positions of the nodes whose transfer has read this one.
    readers: SmallVec<[usize; 2]>,
}

/// It keeps its facts from one question to the next, and must be dropped when the IR changes.
#[derive(Clone)]
pub struct Solver<Node, Fact> {
    nodes: IndexMap<Node, State<Fact>, FxBuildHasher>,
}

impl<Node, Fact> Default for Solver<Node, Fact> {
    fn default() -> Self {
        Solver { nodes: IndexMap::default() }
    }
}

impl<Node: Clone + Eq + Hash, Fact: Clone + PartialEq> Solver<Node, Fact> {
    /// At most `budget` new nodes are looked at, the nearest first. The rest count as unknown.
    pub fn solve<A: Analysis<Node = Node, Fact = Fact>>(
        &mut self,
        analysis: &A,
        wanted: &Node,
        budget: usize,
    ) -> Option<Fact> {
        if let Some(state) = self.nodes.get(wanted) {
            return state.fact.clone();
        }

        let first = self.add(wanted);
        let limit = first.saturating_add(budget);
        let mut run = Run { solver: self, analysis, first, limit, edges: FxHashSet::default(), dirty: BTreeSet::new() };
        run.ascend();
        run.narrow();

        self.nodes[first].fact.clone()
    }

    fn add(&mut self, node: &Node) -> usize {
        self.nodes.insert_full(node.clone(), State { fact: None, changes: 0, readers: SmallVec::new() }).0
    }
}

/// The work on one question.
struct Run<'a, A: Analysis> {
    solver: &'a mut Solver<A::Node, A::Fact>,
    analysis: &'a A,
    /// The nodes before this position were settled by earlier questions.
    first: usize,
    /// No node is added at or after this position.
    limit: usize,
    /// Each node that was read, with its reader.
    edges: FxHashSet<(usize, usize)>,
    /// The nodes that have read an outdated fact. Those that were found last come first, since the others rest on them.
    dirty: BTreeSet<usize>,
}

impl<A: Analysis> Run<'_, A> {
    fn ascend(&mut self) {
        let mut unvisited = self.first;

        loop {
            if unvisited < self.solver.nodes.len() {
                self.grow(unvisited);
                unvisited += 1;
            } else if let Some(position) = self.dirty.pop_last() {
                self.grow(position);
            } else {
                return;
            }
        }
    }

    fn grow(&mut self, position: usize) {
        let Some(new) = self.transfer(position) else { return };
        let Some((node, state)) = self.solver.nodes.get_index(position) else { return };
        let Some(old) = &state.fact else { return self.set(position, new) };

        let grown = self.analysis.join(old, &new);
        if grown == *old || state.changes > MAX_CHANGES {
            return;
        }

        let fact = match state.changes {
            ..=EXACT_CHANGES => grown,
            MAX_CHANGES => self.analysis.unknown(node),
            _ => self.analysis.widen(node, old, grown),
        };
        self.set(position, fact);
    }

    /// Every fact holds by now, so whatever is computed from them holds too.
    fn narrow(&mut self) {
        self.limit = self.solver.nodes.len();

        for position in self.first..self.limit {
            if std::mem::take(&mut self.solver.nodes[position].changes) > EXACT_CHANGES {
                self.dirty.insert(position);
            }
        }

        while let Some(position) = self.dirty.pop_last() {
            if self.solver.nodes[position].changes < NARROWINGS
                && let Some(new) = self.transfer(position)
                && self.solver.nodes[position].fact.as_ref() != Some(&new)
            {
                self.set(position, new);
            }
        }
    }

    fn set(&mut self, position: usize, fact: A::Fact) {
        let state = &mut self.solver.nodes[position];

        state.fact = Some(fact);
        state.changes += 1;
        self.dirty.extend(&state.readers);
    }

    fn transfer(&mut self, reader: usize) -> Option<A::Fact> {
        let node = self.solver.nodes.get_index(reader)?.0.clone();
        let analysis = self.analysis;

        let run = RefCell::new(self);
        analysis.transfer(&node, &|input| run.borrow_mut().read(input, reader))
    }

    fn read(&mut self, node: &A::Node, reader: usize) -> Option<A::Fact> {
        let position = match self.solver.nodes.get_index_of(node) {
            Some(position) => position,
            None if self.solver.nodes.len() < self.limit => self.solver.add(node),
            None => return Some(self.analysis.unknown(node)),
        };

        let state = &mut self.solver.nodes[position];
        if position >= self.first && self.edges.insert((position, reader)) {
            state.readers.push(reader);
        }
        state.fact.clone()
    }
}
