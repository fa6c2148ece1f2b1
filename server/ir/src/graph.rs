//! Ops, blocks, regions and values, and the questions one can ask of them. `edit` changes them.

use crate::entity::Arena;
use crate::{Attr, Attrs, Block, Definitions, Name, Op, OpKind, Region, Traits, Type, Value};
use smallvec::SmallVec;
use std::fmt;

#[derive(Clone)]
pub struct Ir<D: Definitions> {
    pub(crate) definitions: D,
    pub(crate) ops: Arena<Op, OpData<D>>,
    pub(crate) values: Arena<Value, ValueData>,
    pub(crate) blocks: Arena<Block, BlockData>,
    pub(crate) regions: Arena<Region, RegionData>,
}

#[derive(Clone)]
pub(crate) struct OpData<D: Definitions> {
    pub kind: &'static OpKind<D::Op>,
    pub operands: SmallVec<[Value; 4]>,
    /// For each operand, where its value's list of uses has this use.
    pub use_slots: SmallVec<[u32; 4]>,
    pub results: SmallVec<[Value; 4]>,
    pub attrs: Attrs,
    pub nested: Option<Box<Nested>>,
    pub block: Option<Block>,
    pub previous: Option<Op>,
    pub next: Option<Op>,
    pub live: bool,
    /// Increases along the block, with gaps for insertions.
    pub order: u64,
}

/// Apart from `OpData`, since most ops have neither.
#[derive(Clone, Default)]
pub(crate) struct Nested {
    pub regions: SmallVec<[Region; 4]>,
    pub successors: SmallVec<[Block; 4]>,
}

#[derive(Clone)]
pub(crate) struct ValueData {
    pub ty: Type,
    pub def: ValueDef,
    pub name: Option<ValueName>,
    /// For a stand-in: whether an operand holds it.
    pub owned: bool,
    pub uses: SmallVec<[Use; 2]>,
}

#[derive(Clone, Default)]
pub(crate) struct BlockData {
    pub args: SmallVec<[Value; 4]>,
    pub first: Option<Op>,
    pub last: Option<Op>,
    pub region: Option<Region>,
    pub name: Option<Name>,
    /// One entry per edge into the block.
    pub incoming: SmallVec<[Op; 4]>,
}

#[derive(Clone, Default)]
pub(crate) struct RegionData {
    pub blocks: SmallVec<[Block; 4]>,
    pub op: Option<Op>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ValueDef {
    Result(Op, u32),
    Argument(Block, u32),
    /// Fills one operand whose value is undefined, or lacks the type that the use states. It has the stated type, so
    /// that one slip does not upset the checks of its users. The use is listed under the value it stands for.
    StandIn(Option<Value>),
    Erased,
}

/// `%name`, or `%name#member` for one of a group of results.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ValueName {
    pub name: Name,
    pub member: Option<u32>,
}

impl ValueName {
    pub fn new(name: &str) -> ValueName {
        ValueName { name: name.into(), member: None }
    }
}

impl fmt::Display for ValueName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.name)?;
        self.member.map_or(Ok(()), |member| write!(f, "#{member}"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Use {
    pub op: Op,
    pub index: u32,
}

impl<D: Definitions> Ir<D> {
    pub fn new(definitions: D) -> Self {
        Ir {
            definitions,
            ops: Arena::default(),
            values: Arena::default(),
            blocks: Arena::default(),
            regions: Arena::default(),
        }
    }

    /// What its ops are read with.
    pub fn dialects(&self) -> D {
        self.definitions.clone()
    }

    pub fn kind(&self, op: Op) -> &'static OpKind<D::Op> {
        self.ops[op].kind
    }

    pub fn name(&self, op: Op) -> &'static str {
        self.kind(op).name.as_str()
    }

    /// Whether the op has that name and was read as such.
    pub fn is(&self, op: Op, name: &str) -> bool {
        self.kind(op).hook_name().is_some_and(|own| *own == name)
    }

    /// Whether the op has any of the traits.
    pub fn has(&self, op: Op, traits: Traits) -> bool {
        self.kind(op).traits.intersects(traits)
    }

    pub fn is_live(&self, op: Op) -> bool {
        self.ops[op].live
    }

    pub fn operands(&self, op: Op) -> &[Value] {
        &self.ops[op].operands
    }

    pub fn operand(&self, op: Op, index: usize) -> Value {
        self.operands(op)[index]
    }

    pub fn results(&self, op: Op) -> &[Value] {
        &self.ops[op].results
    }

    /// The first result.
    pub fn result(&self, op: Op) -> Value {
        self.results(op)[0]
    }

    pub fn operand_type(&self, op: Op, index: usize) -> Type {
        self.ty(self.operand(op, index))
    }

    /// The type of the first result.
    pub fn result_type(&self, op: Op) -> Type {
        self.ty(self.result(op))
    }

    pub fn types(&self, values: &[Value]) -> SmallVec<[Type; 4]> {
        values.iter().map(|&value| self.ty(value)).collect()
    }

    pub fn operand_types(&self, op: Op) -> SmallVec<[Type; 4]> {
        self.types(self.operands(op))
    }

    pub fn result_types(&self, op: Op) -> SmallVec<[Type; 4]> {
        self.types(self.results(op))
    }

    /// Properties and discardable attributes alike.
    pub fn attrs(&self, op: Op) -> &Attrs {
        &self.ops[op].attrs
    }

    pub fn attr(&self, op: Op, name: &str) -> Option<&Attr> {
        self.attrs(op).get(name)
    }

    pub fn int_attr(&self, op: Op, name: &str) -> Option<i64> {
        self.attr(op, name)?.as_i64()
    }

    /// See `Attr::to_ints`.
    pub fn ints_attr(&self, op: Op, name: &str) -> Option<Vec<i64>> {
        self.attr(op, name)?.to_ints()
    }

    pub fn regions(&self, op: Op) -> &[Region] {
        self.ops[op].nested.as_ref().map_or(&[], |nested| &nested.regions)
    }

    pub fn successors(&self, op: Op) -> &[Block] {
        self.ops[op].nested.as_ref().map_or(&[], |nested| &nested.successors)
    }

    /// The entry block of the op's region at `index`.
    pub fn body(&self, op: Op, index: usize) -> Option<Block> {
        self.entry(*self.regions(op).get(index)?)
    }

    pub fn block_of(&self, op: Op) -> Option<Block> {
        self.ops[op].block
    }

    pub fn region_of(&self, op: Op) -> Option<Region> {
        self.block_region(self.block_of(op)?)
    }

    pub fn parent(&self, op: Op) -> Option<Op> {
        self.region_op(self.region_of(op)?)
    }

    /// The op itself, then each op around it.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        std::iter::successors(Some(op), |&op| self.parent(op))
    }

    /// The nearest op around `op` that has any of the traits.
    pub fn enclosing(&self, op: Op, traits: Traits) -> Option<Op> {
        self.ancestors(op).skip(1).find(|&outer| self.has(outer, traits))
    }

    pub fn previous(&self, op: Op) -> Option<Op> {
        self.ops[op].previous
    }

    pub fn next(&self, op: Op) -> Option<Op> {
        self.ops[op].next
    }

    /// For two ops of one block.
    pub fn is_before(&self, a: Op, b: Op) -> bool {
        self.order(a) < self.order(b)
    }

    /// A key that sorts the ops of one block. Insertions may change it.
    pub fn order(&self, op: Op) -> u64 {
        self.ops[op].order
    }

    /// The ops directly in the op's regions.
    pub fn children(&self, op: Op) -> impl Iterator<Item = Op> {
        self.blocks_in(op).flat_map(|block| self.ops(block))
    }

    /// The blocks of all the op's regions.
    pub fn blocks_in(&self, op: Op) -> impl DoubleEndedIterator<Item = Block> {
        self.regions(op).iter().flat_map(|&region| self.blocks(region)).copied()
    }

    /// The op and all ops in it, in text order.
    pub fn walk(&self, root: Op) -> impl Iterator<Item = Op> {
        let mut pending: SmallVec<[Op; 8]> = smallvec::smallvec![root];
        std::iter::from_fn(move || {
            let op = pending.pop()?;
            pending.extend(self.next(op).filter(|_| op != root));
            pending.extend(self.blocks_in(op).rev().filter_map(|block| self.first_op(block)));
            Some(op)
        })
    }

    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    pub fn value_def(&self, value: Value) -> ValueDef {
        self.values[value].def
    }

    pub fn value_name(&self, value: Value) -> Option<ValueName> {
        self.values[value].name
    }

    /// The value that a stand-in stands for; any other value itself.
    pub fn origin(&self, value: Value) -> Value {
        if let ValueDef::StandIn(Some(origin)) = self.value_def(value) { origin } else { value }
    }

    pub fn defining_op(&self, value: Value) -> Option<Op> {
        if let ValueDef::Result(op, _) = self.value_def(value) { Some(op) } else { None }
    }

    /// The defining op, if it has that name.
    pub fn defined_by(&self, value: Value, name: &str) -> Option<Op> {
        self.defining_op(value).filter(|&op| self.is(op, name))
    }

    /// The op that defines the operand at `index`, if it has that name.
    pub fn producer(&self, op: Op, index: usize, name: &str) -> Option<Op> {
        self.defined_by(*self.operands(op).get(index)?, name)
    }

    /// The block that holds the definition.
    pub fn value_block(&self, value: Value) -> Option<Block> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => self.block_of(op),
            ValueDef::Argument(block, _) => Some(block),
            ValueDef::StandIn(_) | ValueDef::Erased => None,
        }
    }

    /// The op whose result or whose block's argument the value is.
    pub fn owner(&self, value: Value) -> Option<Op> {
        self.defining_op(value).or_else(|| self.block_op(self.value_block(value)?))
    }

    /// Whether the value is defined in one of the op's regions, at any depth.
    pub fn is_defined_inside(&self, value: Value, op: Op) -> bool {
        let holder = self.value_block(self.origin(value)).and_then(|block| self.block_op(block));
        holder.is_some_and(|holder| self.ancestors(holder).any(|outer| outer == op))
    }

    /// In no particular order.
    pub fn uses(&self, value: Value) -> &[Use] {
        &self.values[value].uses
    }

    /// Once per use.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        self.uses(value).iter().map(|used| used.op)
    }

    pub fn is_unused(&self, value: Value) -> bool {
        self.uses(value).is_empty()
    }

    pub fn args(&self, block: Block) -> &[Value] {
        &self.blocks[block].args
    }

    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> {
        std::iter::successors(self.first_op(block), |&op| self.next(op))
    }

    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].first
    }

    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last
    }

    pub fn block_name(&self, block: Block) -> Option<Name> {
        self.blocks[block].name
    }

    pub fn block_region(&self, block: Block) -> Option<Region> {
        self.blocks[block].region
    }

    pub fn block_op(&self, block: Block) -> Option<Op> {
        self.region_op(self.block_region(block)?)
    }

    /// The ops that branch to the block, once per edge.
    pub fn incoming(&self, block: Block) -> &[Op] {
        &self.blocks[block].incoming
    }

    pub fn block_successors(&self, block: Block) -> &[Block] {
        self.last_op(block).map_or(&[], |last| self.successors(last))
    }

    pub fn blocks(&self, region: Region) -> &[Block] {
        &self.regions[region].blocks
    }

    pub fn entry(&self, region: Region) -> Option<Block> {
        self.blocks(region).first().copied()
    }

    pub fn region_op(&self, region: Region) -> Option<Op> {
        self.regions[region].op
    }
}
