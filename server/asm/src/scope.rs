//! Binds `%names` to values.
//!
//! What a name means depends only on the definitions in the finished IR, not on the order in which they were added.
//! So after an edit it is enough to bind again the uses of the names that the edit touched.

mod problems;

use crate::Unit;
use ir::{Name, Op, Region, Traits, Value, ValueDef, ValueName};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};
use std::collections::hash_map::Entry;
use threads::in_parts;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    Region(Region),
    /// The names that an opaque op may define for all its regions.
    Header(Op),
}

/// The scope and the name of some values, and the first of them.
type Group = (Scope, Name, Value);

#[derive(Clone, Default)]
pub(crate) struct Scopes {
    /// The first value of each group of that name, in text order. More than one is an error.
    pub values: FxHashMap<(Scope, Name), SmallVec<[Value; 1]>>,
    /// Whether there has ever been more than one.
    has_had_rivals: bool,
    /// How many groups have each name, in all scopes together.
    pub counts: FxHashMap<Name, usize>,
    /// The ops that use a name which means nothing.
    pub unbound: FxHashSet<Op>,
}

impl Unit {
    /// Each group of values that the op's text names.
    pub(crate) fn groups(&self, op: Op) -> SmallVec<[Group; 4]> {
        let mut groups = SmallVec::new();
        let mut add = |values: &[Value], scope: Scope| {
            for &value in values {
                if let Some(ValueName { name, member: None | Some(0) }) = self.ir.value_name(value) {
                    groups.push((scope, name, value));
                }
            }
        };

        if let Some(region) = self.ir.region_of(op) {
            add(self.ir.results(op), Scope::Region(region));
        }
        for &region in self.ir.regions(op) {
            for &block in self.ir.blocks(region) {
                add(self.ir.args(block), Scope::Region(region));
            }
        }
        add(self.header_values(op), Scope::Header(op));
        groups
    }

    /// Where the name comes into scope. For a result that is after its op, whose regions may use the name too.
    fn birth(&self, value: Value) -> (u32, u32) {
        let name = self.definition_span(value).map_or(0, |span| span.start);
        (self.ir.defining_op(value).map_or(name, |op| self.span(op).end), name)
    }

    /// Declares the names that the ops and those in them define, then binds their operands. Gives all those ops.
    pub(crate) fn bind(&mut self, roots: &[Op]) -> Vec<Op> {
        let (ops, groups): (Vec<_>, Vec<_>) = self.ops_and_groups(roots).into_iter().unzip();
        let ops = ops.concat();

        self.declare_parts(&groups);
        drop(groups);

        // What `bind_early` has found holds unless a name has two definitions in one scope.
        let is_open = |&op: &Op| self.scopes.has_had_rivals || self.ir.operands(op).len() != self.use_sites(op).len();
        let look_up = |(): &mut (), ops: &[Op]| {
            let open: Vec<Op> = ops.iter().copied().filter(is_open).collect();
            let meanings = Vec::from_iter(open.iter().flat_map(|&op| self.meanings(op)));
            (open, meanings)
        };

        for (open, meanings) in in_parts(&ops, look_up) {
            let mut meanings = meanings.into_iter();
            open.into_iter().for_each(|op| self.set_meanings(op, &mut meanings));
        }
        ops
    }

    /// The ops and all in them, in text order and in parts, each with the groups that it names.
    fn ops_and_groups(&self, roots: &[Op]) -> Vec<(Vec<Op>, Vec<Group>)> {
        let with_groups = |ops: &mut dyn Iterator<Item = Op>| {
            let mut groups = Vec::new();
            let ops = ops.inspect(|&op| groups.extend(self.groups(op))).collect();
            (ops, groups)
        };

        // A lone module or function cannot be shared out, but what it holds can.
        let mut parts = Vec::new();
        let mut siblings = roots.to_vec();
        while let [only] = siblings[..] {
            parts.push(with_groups(&mut std::iter::once(only)));
            siblings = self.ir.children(only).collect();
        }

        let bytes = siblings.iter().map(|&op| self.ops[op].length as usize).sum();
        let walk = |siblings: &[Op]| with_groups(&mut siblings.iter().flat_map(|&op| self.ir.walk(op)));
        parts.extend(threads::in_parts_by_text(&siblings, bytes, walk));
        parts
    }

    /// For a unit that holds a piece of a block. Binds each op all of whose operands the piece defines, while the ops
    /// are still in the cache. No definition outside the piece can be nearer.
    pub(crate) fn bind_early(&mut self) {
        let ops: Vec<Op> = self.ir.walk(self.root).collect();

        self.scopes.values.reserve(ops.len());
        for &op in &ops {
            let groups = self.groups(op).into_iter();
            self.scopes.values.extend(groups.map(|(scope, name, value)| ((scope, name), smallvec![value])));
        }

        for op in ops {
            let meanings: SmallVec<[_; 4]> = self.meanings(op).collect();
            if !meanings.is_empty() && meanings.iter().all(Option::is_some) {
                self.set_meanings(op, &mut meanings.into_iter());
            }
        }
        self.scopes = Scopes::default();
    }

    pub(crate) fn declare(&mut self, groups: impl IntoIterator<Item = Group>) {
        self.declare_parts(&[groups.into_iter().collect()]);
    }

    fn declare_parts(&mut self, parts: &[Vec<Group>]) {
        let count = parts.iter().map(Vec::len).sum();
        let Scopes { mut values, mut counts, mut has_had_rivals, unbound } = std::mem::take(&mut self.scopes);

        let enter_values = || {
            values.reserve(count);
            for &(scope, name, value) in parts.iter().flatten() {
                let rivals = values.entry((scope, name)).or_default();
                has_had_rivals |= !rivals.is_empty();
                rivals.insert(rivals.partition_point(|&other| self.birth(other) < self.birth(value)), value);
            }
        };
        let count_names = || parts.iter().flatten().for_each(|&(_, name, _)| *counts.entry(name).or_default() += 1);
        threads::join(count, enter_values, count_names);

        self.scopes = Scopes { values, counts, has_had_rivals, unbound };
    }

    /// Takes the names that the op's own text defines out of scope.
    pub(crate) fn undeclare(&mut self, op: Op) {
        for (scope, name, value) in self.groups(op) {
            let Entry::Occupied(mut values) = self.scopes.values.entry((scope, name)) else { continue };
            values.get_mut().retain(|other| *other != value);
            if values.get().is_empty() {
                values.remove();
            }
            if let Entry::Occupied(count) = self.scopes.counts.entry(name).and_modify(|count| *count -= 1)
                && *count.get() == 0
            {
                count.remove();
            }
        }
        self.scopes.unbound.remove(&op);
    }

    /// The scopes that an op can see, innermost first.
    pub(crate) fn scopes_around(&self, op: Op) -> impl Iterator<Item = Scope> {
        self.ir.ancestors(op).flat_map(move |around| {
            let header = (around != op && self.ir.has(around, Traits::OPAQUE)).then_some(Scope::Header(around));
            header.into_iter().chain(self.ir.region_of(around).map(Scope::Region))
        })
    }

    /// The first value of the group that `name` means in `op`.
    pub fn lookup(&self, op: Op, name: Name) -> Option<Value> {
        let values = self.scopes_around(op).find_map(|scope| self.scopes.values.get(&(scope, name)))?;
        if let [only] = values.as_slice() {
            return Some(*only);
        }

        let born = values.partition_point(|&value| self.birth(value).0 <= self.starts[op]);
        values.get(born.saturating_sub(1)).copied()
    }

    fn member(&self, first: Value, member: u32) -> Option<Value> {
        match self.ir.value_def(first) {
            ValueDef::Result(op, index) if member > 0 => {
                let result = *self.ir.results(op).get(index as usize + member as usize)?;
                (self.ir.value_name(result)?.member == Some(member)).then_some(result)
            }
            _ => (member == 0 || self.ir.ty(first).is_unknown()).then_some(first),
        }
    }

    /// The value that each of the op's uses names.
    fn meanings(&self, op: Op) -> impl Iterator<Item = Option<Value>> {
        self.use_sites(op).iter().map(move |site| self.member(self.lookup(op, site.name)?, site.member))
    }

    pub(crate) fn bind_operands(&mut self, op: Op) {
        let meanings: SmallVec<[_; 4]> = self.meanings(op).collect();
        self.set_meanings(op, &mut meanings.into_iter());
    }

    /// Takes one meaning for each of the op's uses.
    fn set_meanings(&mut self, op: Op, meanings: &mut impl Iterator<Item = Option<Value>>) {
        if !self.is_written(op) {
            return;
        }
        let mut operands = SmallVec::<[Value; 4]>::new();
        for (index, meaning) in (0..self.use_sites(op).len()).zip(meanings) {
            let ty = self.use_sites(op)[index].ty;
            operands.push(match meaning {
                Some(value) if ty.is_unknown() || self.ir.ty(value) == ty => value,
                origin => self.ir.stand_in(ty, origin),
            });
        }

        if operands.iter().any(|&operand| self.ir.value_def(operand) == ValueDef::StandIn(None)) {
            self.scopes.unbound.insert(op);
        } else if !self.scopes.unbound.is_empty() {
            self.scopes.unbound.remove(&op);
        }
        self.ir.set_operands(op, &operands);
    }

    /// The values that `op` can use, nearest first.
    pub fn visible_values(&self, op: Op) -> impl Iterator<Item = Value> {
        let ir = &self.ir;
        let outward = move |&inner: &Op| ir.parent(inner).filter(|&outer| !ir.has(outer, Traits::ISOLATED));
        std::iter::successors(Some(op), outward).flat_map(move |around| self.values_beside(around))
    }

    /// The values of the op's own region that it may use.
    fn values_beside(&self, op: Op) -> impl Iterator<Item = Value> {
        let ir = &self.ir;
        let own_block = ir.block_of(op);

        let earlier_ops = std::iter::successors(ir.previous(op), move |&later| ir.previous(later));
        let earlier = earlier_ops.flat_map(|earlier| ir.results(earlier));
        let arguments = own_block.map_or(&[][..], |block| ir.args(block));
        let header = ir.parent(op).map_or(&[][..], |parent| self.header_values(parent));

        let blocks = ir.region_of(op).map_or(&[][..], |region| ir.blocks(region));
        let other_blocks = blocks.iter().filter(move |&&block| Some(block) != own_block);
        let others = other_blocks
            .flat_map(move |&block| ir.args(block).iter().chain(ir.ops(block).flat_map(|op| ir.results(op))));

        earlier.chain(arguments).chain(header).chain(others).copied()
    }
}
