//! Sizes across control flow. A size that differs between paths or iterations stays unknown.
//!
//! A block's argument has sizes of its own in the cache, so a loop needs no fixed point: a size is invariant if the body
//! hands on the argument's own size, or the one that the loop started with.

use super::{Atom, Facet, Key, Shapes, Size, Sizes};
use crate::flow;
use ir::{Block, Op, Value, ValueDef};

/// The most block arguments that are looked through for one size.
const MAX_CARRIERS: usize = 64;

/// The values whose numbers or dims the size is made of.
fn values_in(size: &Size) -> impl Iterator<Item = Value> {
    size.leaves().into_iter().filter_map(|leaf| leaf.value())
}

impl Shapes<'_> {
    pub(super) fn sources(&self, value: Value) -> Option<Vec<Value>> {
        if !(self.is_valid)(self.owner(value)?) {
            return None;
        }
        flow::sources(self, self.folder.hooks, value)
    }

    /// What `leaf` is of its own value, of another: the same dim, or the number that it holds.
    pub fn component(&self, value: Value, leaf: &Atom) -> Option<Size> {
        match leaf {
            Atom::Dim(_, index) => self.dim(value, *index as usize),
            Atom::Element(_, index) => self.numbers(value)?.get(*index as usize).cloned(),
            _ => Some(self.index(value)),
        }
    }

    /// The one size that reaches `leaf` on every path, looking through the block arguments for which `carries` holds.
    fn common(&self, leaf: &Atom, carries: &dyn Fn(Value) -> bool) -> Option<Size> {
        let is_carrier =
            |atom: &Atom| atom.value().is_some_and(|value| self.defining_op(value).is_none() && carries(value));

        let mut carriers = vec![leaf.clone()];
        let mut visited = 0;
        let mut common = None;

        while let Some(carrier) = carriers.get(visited).cloned() {
            visited += 1;

            for source in self.sources(carrier.value()?)? {
                let size = self.component(source, &carrier)?;
                match size.as_atom().filter(|atom| is_carrier(atom)) {
                    Some(atom) if carriers.contains(atom) => {}
                    Some(atom) => carriers.push(atom.clone()),
                    None if common.as_ref().is_some_and(|common| *common != size) => return None,
                    None => common = Some(size),
                }
            }

            if carriers.len() > MAX_CARRIERS {
                return None;
            }
        }

        common
    }

    /// The dims that all the values which may become `result` have in common.
    pub fn merged_dims(&self, result: Value) -> Option<Sizes> {
        self.merged((result, Facet::Dims))
    }

    /// For the result of an op that only hands values on.
    pub(super) fn merged(&self, (value, facet): Key) -> Option<Sizes> {
        let op = self.defining_op(value)?;

        // Asked for together, so that the rule runs twice and not once for each.
        for source in self.sources(value)? {
            self.get((source, facet));
        }

        let leaves: Vec<Atom> = match facet {
            Facet::Dims => (0..self.ty(value).rank()? as u32).map(|index| Atom::Dim(value, index)).collect(),
            Facet::Contents if self.ty(value).is_index() => vec![Atom::Index(value)],
            Facet::Contents => return None,
        };

        let is_inside = |value: Value| self.is_defined_inside(value, op);
        let is_visible_after = |size: &Size| !values_in(size).any(is_inside);
        Some(leaves.iter().map(|leaf| self.common(leaf, &is_inside).filter(is_visible_after)).collect())
    }

    /// The size with each block argument's size replaced by the one that always reaches it.
    pub fn traced(&self, size: &Size) -> Size {
        let mut size = size.clone();

        for _ in 0..MAX_CARRIERS {
            let next = size.replacing(|leaf| self.reaching(leaf));
            if next == size {
                break;
            }
            size = next;
        }
        size
    }

    fn reaching(&self, leaf: &Atom) -> Option<Size> {
        let ValueDef::Argument(block, _) = self.value_def(leaf.value()?) else { return None };
        let owner = self.block_op(block)?;

        let is_peer = |value: Value| self.owner(value) == Some(owner) && self.sources(value).is_some();
        let size = self.common(leaf, &is_peer)?;

        let is_stable = values_in(&size).all(|value| self.is_same_on_arrival(value, block, owner));
        is_stable.then_some(size)
    }

    /// What is computed inside `owner` may be computed anew before control arrives at its `block`.
    fn is_same_on_arrival(&self, value: Value, block: Block, owner: Op) -> bool {
        if self.incoming(block).is_empty() {
            return !self.is_defined_inside(value, owner);
        }

        // The entry block runs once before all the others.
        self.value_block(value).is_none_or(|home| self.block_op(home) != Some(owner) || self.incoming(home).is_empty())
    }
}
