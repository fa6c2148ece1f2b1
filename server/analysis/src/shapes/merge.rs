//! Sizes across control flow and calls. A size that differs between paths or iterations stays unknown.
//!
//! A block's argument has sizes of its own in the cache, so a loop needs no fixed point: a size is invariant if the body
//! hands on the argument's own size, or the one that the loop started with.

use super::{Atom, Facet, Key, Shapes, Size, Sizes};
use crate::flow;
use ir::{Op, Traits, Value, ValueDef};

/// The most block arguments that are looked through for one size.
const MAX_CARRIERS: usize = 64;

impl Atom {
    /// The value that an index or dim belongs to.
    pub fn value(&self) -> Option<Value> {
        if let Atom::Index(value) | Atom::Dim(value, _) = self { Some(*value) } else { None }
    }
}

impl Shapes<'_> {
    fn sources(&self, value: Value) -> Option<Vec<Value>> {
        let is_readable = self.owner(value).is_some_and(|owner| (self.is_valid)(owner));
        flow::sources(self, self.folder.hooks, value).filter(|_| is_readable)
    }

    fn component(&self, value: Value, leaf: &Atom) -> Option<Size> {
        if let Atom::Dim(_, index) = leaf { self.dim(value, *index as usize) } else { Some(self.index(value)) }
    }

    /// The one size that reaches `leaf` on every path, looking through the block arguments for which `carries` holds.
    fn common(&self, leaf: &Atom, carries: &dyn Fn(Value) -> bool) -> Option<Size> {
        let (mut seen, mut next, mut common) = (vec![leaf.clone()], 0, None);
        while let Some(carrier) = seen.get(next).cloned() {
            next += 1;
            for source in self.sources(carrier.value()?)? {
                let size = self.component(source, &carrier)?;
                let is_carried = |atom: &&Atom| {
                    atom.value().is_some_and(|value| self.defining_op(value).is_none() && carries(value))
                };
                match size.as_atom().filter(is_carried) {
                    Some(atom) if seen.contains(atom) => {}
                    Some(atom) => seen.push(atom.clone()),
                    None if *common.get_or_insert_with(|| size.clone()) != size => return None,
                    None => {}
                }
            }
            (seen.len() <= MAX_CARRIERS).then_some(())?;
        }
        common
    }

    /// The dims that all the values which may become `result` have in common.
    pub fn merged_dims(&self, result: Value) -> Option<Sizes> {
        self.merged((result, Facet::Dims))
    }

    /// For the result of an op that only hands values on.
    pub(super) fn merged(&self, (value, facet): Key) -> Option<Sizes> {
        let (op, sources) = (self.defining_op(value)?, self.sources(value)?);
        // Asked for together, so that the rule runs twice and not once for each.
        sources.iter().for_each(|&source| drop(self.get((source, facet))));
        let leaves: Vec<Atom> = match facet {
            Facet::Dims => (0..self.ty(value).rank()? as u32).map(|index| Atom::Dim(value, index)).collect(),
            Facet::Contents => vec![self.ty(value).is_index().then_some(Atom::Index(value))?],
        };
        let is_inside = |value: Value| self.is_defined_inside(value, op);
        let is_visible = |size: &Size| !size.leaves().iter().filter_map(Atom::value).any(is_inside);
        Some(leaves.iter().map(|leaf| self.common(leaf, &is_inside).filter(is_visible)).collect())
    }

    /// The size with each block argument's size replaced by the one that always reaches it.
    pub fn traced(&self, size: &Size) -> Size {
        let mut size = size.clone();
        for _ in 0..MAX_CARRIERS {
            let step = size.substitute(&mut |leaf| Some(self.reaching(leaf).unwrap_or_else(|| leaf.clone().into())));
            match step.filter(|step| *step != size) {
                Some(step) => size = step,
                None => break,
            }
        }
        size
    }

    fn reaching(&self, leaf: &Atom) -> Option<Size> {
        let ValueDef::Argument(block, _) = self.value_def(leaf.value()?) else { return None };
        let (owner, is_entry) = (self.block_op(block)?, self.incoming(block).is_empty());
        let is_peer = |value: Value| self.owner(value) == Some(owner) && self.sources(value).is_some();
        // What is computed inside may be computed anew before it arrives. A function's arguments are not.
        let is_stable = |value: Value| match is_entry {
            true => !self.is_defined_inside(value, owner),
            false => self
                .value_block(value)
                .is_none_or(|home| self.block_op(home) != Some(owner) || self.incoming(home).is_empty()),
        };
        self.common(leaf, &is_peer).filter(|size| size.leaves().iter().filter_map(Atom::value).all(is_stable))
    }

    /// The dims or, for an index, the number of a call's result, from the returns of the function in its `callee`.
    pub fn of_call(&self, call: Op, index: usize) -> Option<Sizes> {
        let (result, path) = (self.results(call)[index], self.callee_path(call)?);
        self.cache.borrow_mut().calls.entry(*path.last()?).or_default().insert(result);
        let callee =
            self.folder.symbols.resolve(self, call, path).filter(|&callee| self.has(callee, Traits::FUNCTION))?;
        let parameters = self.args(self.body(callee, 0)?);
        let exits = self
            .blocks_in(callee)
            .filter_map(|block| self.last_op(block))
            .filter(|&last| self.successors(last).is_empty());
        let returned = |exit: Op| {
            let value = *self.operands(exit).get(index).filter(|_| self.is_valid_return(exit))?;
            if self.ty(value).is_index() { self.contents(value) } else { self.dims(value) }
        };
        let all: Vec<_> = exits.map(returned).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        let mut argument = |leaf: &Atom| {
            let position = parameters.iter().position(|&parameter| Some(parameter) == leaf.value())?;
            self.component(*self.operands(call).get(position)?, leaf)
        };
        let agreed = |(position, size): (usize, &Size)| {
            all.iter().all(|other| other.get(position) == Some(size)).then(|| size.substitute(&mut argument))?
        };
        Some(all.first()?.iter().enumerate().map(agreed).collect())
    }

    fn is_valid_return(&self, exit: Op) -> bool {
        ods::Defined::has_trait(&**self, exit, "ReturnLike") && (self.is_valid)(exit)
    }
}
