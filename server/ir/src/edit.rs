//! Creating, moving, copying and erasing parts of the IR, with uses and edges kept in step.

use crate::graph::{BlockData, Nested, OpData, RegionData, ValueData};
use crate::{Attr, Attrs, Block, Definitions, Ir, Name, Op, OpKind, Region, Type, Use, Value, ValueDef, ValueName};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// All that makes an op.
#[derive(Clone)]
pub struct OpState<D: Definitions> {
    pub kind: &'static OpKind<D::Op>,
    pub operands: SmallVec<[Value; 4]>,
    pub result_types: SmallVec<[Type; 4]>,
    pub attrs: Attrs,
    pub regions: SmallVec<[Region; 4]>,
    pub successors: SmallVec<[Block; 4]>,
}

impl<D: Definitions> OpState<D> {
    pub fn with_attr(mut self, name: &str, value: Attr) -> Self {
        self.attrs.set(name, value);
        self
    }

    pub fn with_attrs<'a>(self, attrs: impl IntoIterator<Item = (&'a str, Attr)>) -> Self {
        attrs.into_iter().fold(self, |state, (name, value)| state.with_attr(name, value))
    }

    pub fn new(kind: &'static OpKind<D::Op>) -> Self {
        let (operands, result_types, attrs, regions, successors) = Default::default();
        OpState { kind, operands, result_types, attrs, regions, successors }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Position {
    Before(Op),
    After(Op),
    Start(Block),
    End(Block),
}

/// From originals to their copies. A value or block that it lacks stands for itself.
#[derive(Default)]
pub struct Mapping {
    pub values: FxHashMap<Value, Value>,
    pub blocks: FxHashMap<Block, Block>,
    pub ops: FxHashMap<Op, Op>,
}

impl Mapping {
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}

const ORDER_GAP: u64 = 1 << 32;
/// The step between ops that are inserted one after another into a gap.
const ORDER_STEP: u64 = 1 << 12;

impl<D: Definitions> Ir<D> {
    /// Room that stays unused costs only address space, while growing copies everything.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops);
        self.values.reserve(2 * ops);
        self.blocks.reserve(ops / 2);
        self.regions.reserve(ops / 2);
    }

    /// The op is in no block yet.
    pub fn create(&mut self, state: OpState<D>) -> Op {
        let op = self.ops.add(OpData {
            kind: self.definitions.own_kind(state.kind),
            operands: SmallVec::new(),
            use_slots: SmallVec::new(),
            results: SmallVec::new(),
            attrs: state.attrs,
            nested: None,
            block: None,
            previous: None,
            next: None,
            live: true,
            order: 0,
        });
        for (index, ty) in state.result_types.into_iter().enumerate() {
            let result = self.new_value(ty, ValueDef::Result(op, index as u32));
            self.ops[op].results.push(result);
        }
        if !state.operands.is_empty() {
            self.set_operands(op, &state.operands);
        }
        self.set_successors(op, &state.successors);
        state.regions.into_iter().for_each(|region| self.add_region(op, region));
        op
    }

    fn new_value(&mut self, ty: Type, def: ValueDef) -> Value {
        self.values.add(ValueData { ty, def, name: None, owned: false, uses: SmallVec::new() })
    }

    /// A value for exactly one operand, which then owns it.
    pub fn stand_in(&mut self, ty: Type, origin: Option<Value>) -> Value {
        self.new_value(ty, ValueDef::StandIn(origin))
    }

    fn nested_mut(&mut self, op: Op) -> &mut Nested {
        self.ops[op].nested.get_or_insert_default()
    }

    pub fn new_region(&mut self) -> Region {
        self.regions.add(RegionData::default())
    }

    pub fn add_region(&mut self, op: Op, region: Region) {
        self.regions[region].op = Some(op);
        self.nested_mut(op).regions.push(region);
    }

    /// The block is in no region yet.
    pub fn new_block(&mut self, arg_types: &[Type]) -> Block {
        let block = self.blocks.add(BlockData::default());
        for &ty in arg_types {
            self.add_arg(block, ty);
        }
        block
    }

    pub fn append_block(&mut self, region: Region, block: Block) {
        self.blocks[block].region = Some(region);
        self.regions[region].blocks.push(block);
    }

    /// Replaces the region's list of blocks. Those left out are in no region afterwards.
    pub fn set_blocks(&mut self, region: Region, blocks: &[Block]) {
        for old in std::mem::take(&mut self.regions[region].blocks) {
            self.blocks[old].region.take_if(|holder| *holder == region);
        }
        blocks.iter().for_each(|&block| self.append_block(region, block));
    }

    pub fn add_arg(&mut self, block: Block, ty: Type) -> Value {
        let arg = self.new_value(ty, ValueDef::Argument(block, self.args(block).len() as u32));
        self.blocks[block].args.push(arg);
        arg
    }

    pub fn erase_arg(&mut self, block: Block, index: usize) {
        self.erase_args(block, |position| position == index);
    }

    /// Erases the block's arguments at the positions that `is_dropped` picks. They must be unused.
    pub fn erase_args(&mut self, block: Block, is_dropped: impl Fn(usize) -> bool) {
        let args = std::mem::take(&mut self.blocks[block].args);
        self.blocks[block].args = self.renumber(&args, is_dropped, |index| ValueDef::Argument(block, index));
    }

    /// Puts the block's arguments in this order. Those left out are erased, and must be unused.
    pub fn set_args(&mut self, block: Block, args: &[Value]) {
        let old = std::mem::replace(&mut self.blocks[block].args, args.into());
        old.iter().for_each(|&arg| self.values[arg].def = ValueDef::Erased);

        for (index, &arg) in args.iter().enumerate() {
            self.values[arg].def = ValueDef::Argument(block, index as u32);
        }
        for arg in old {
            if self.value_def(arg) == ValueDef::Erased {
                self.release_value(arg);
            }
        }
    }

    /// Erases the op's results at the positions that `is_dropped` picks. They must be unused.
    pub fn erase_results(&mut self, op: Op, is_dropped: impl Fn(usize) -> bool) {
        let results = std::mem::take(&mut self.ops[op].results);
        self.ops[op].results = self.renumber(&results, is_dropped, |index| ValueDef::Result(op, index));
    }

    fn renumber(
        &mut self,
        values: &[Value],
        is_dropped: impl Fn(usize) -> bool,
        def: impl Fn(u32) -> ValueDef,
    ) -> SmallVec<[Value; 4]> {
        let mut kept = SmallVec::new();
        for (index, &value) in values.iter().enumerate() {
            if is_dropped(index) {
                self.release_value(value);
            } else {
                self.values[value].def = def(kept.len() as u32);
                kept.push(value);
            }
        }
        kept
    }

    pub fn add_result(&mut self, op: Op, ty: Type) -> Value {
        let result = self.new_value(ty, ValueDef::Result(op, self.results(op).len() as u32));
        self.ops[op].results.push(result);
        result
    }

    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
    }

    pub fn set_value_name(&mut self, value: Value, name: Option<ValueName>) {
        self.values[value].name = name;
    }

    pub fn set_block_name(&mut self, block: Block, name: Option<Name>) {
        self.blocks[block].name = name;
    }

    pub fn attrs_mut(&mut self, op: Op) -> &mut Attrs {
        &mut self.ops[op].attrs
    }

    pub fn set_attr(&mut self, op: Op, name: &str, value: Attr) {
        self.attrs_mut(op).set(name, value);
    }

    fn link_use(&mut self, value: Value, used: Use) -> u32 {
        let origin = self.origin(value);
        self.values[origin].uses.push(used);
        self.uses(origin).len() as u32 - 1
    }

    fn unlink_use(&mut self, op: Op, index: usize) {
        let (value, slot) = (self.operand(op, index), self.ops[op].use_slots[index]);
        let origin = self.origin(value);
        self.values[origin].uses.swap_remove(slot as usize);
        if let Some(&moved) = self.uses(origin).get(slot as usize) {
            self.ops[moved.op].use_slots[moved.index as usize] = slot;
        }
        if matches!(self.value_def(value), ValueDef::StandIn(_)) {
            self.release_value(value);
        }
    }

    /// A stand-in has one owner, so an operand that takes one which is already owned gets its own.
    fn claim(&mut self, mut value: Value) -> Value {
        if let ValueDef::StandIn(origin) = self.value_def(value) {
            if self.values[value].owned {
                value = self.stand_in(self.ty(value), origin);
            }
            self.values[value].owned = true;
        }
        value
    }

    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        let value = self.claim(value);
        self.unlink_use(op, index);
        self.ops[op].operands[index] = value;
        self.ops[op].use_slots[index] = self.link_use(value, Use { op, index: index as u32 });
    }

    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        let values: SmallVec<[Value; 4]> = values.iter().map(|&value| self.claim(value)).collect();
        (0..self.operands(op).len()).for_each(|index| self.unlink_use(op, index));
        let slots = (0..).zip(&values).map(|(index, &value)| self.link_use(value, Use { op, index })).collect();
        self.ops[op].use_slots = slots;
        self.ops[op].operands = values;
    }

    pub fn replace_uses(&mut self, old: Value, new: Value) {
        if old != self.origin(new) {
            while let Some(&used) = self.uses(old).last() {
                self.set_operand(used.op, used.index as usize, new);
            }
        }
    }

    pub fn set_successors(&mut self, op: Op, successors: &[Block]) {
        if successors == self.successors(op) {
            return;
        }
        for old in std::mem::replace(&mut self.nested_mut(op).successors, successors.into()) {
            let incoming = &mut self.blocks[old].incoming;
            if let Some(index) = incoming.iter().rposition(|&branch| branch == op) {
                incoming.swap_remove(index);
            }
        }
        successors.iter().for_each(|&successor| self.blocks[successor].incoming.push(op));
    }

    /// Puts the op at `position`, taking it out of the block it is in.
    pub fn insert(&mut self, op: Op, position: Position) {
        if position == Position::Before(op) || position == Position::After(op) {
            return;
        }
        self.detach(op);
        let (block, previous, next) = match position {
            Position::Before(next) => (self.block_of(next), self.previous(next), Some(next)),
            Position::After(previous) => (self.block_of(previous), Some(previous), self.next(previous)),
            Position::Start(block) => (Some(block), None, self.first_op(block)),
            Position::End(block) => (Some(block), self.last_op(block), None),
        };
        let block = block.expect("a position lies in a block");
        self.ops[op].block = Some(block);
        self.link(block, previous, Some(op));
        self.link(block, Some(op), next);
        self.ops[op].order = match (previous.map(|op| self.order(op)), next.map(|op| self.order(op))) {
            (None, None) => 1 << 63,
            (Some(before), None) => before + ORDER_GAP,
            (None, Some(after)) => after - ORDER_GAP,
            (Some(before), Some(after)) if after - before > 1 => before + ORDER_STEP.min((after - before) / 2),
            (Some(before), Some(_)) => return self.spread_order(op, before),
        };
    }

    /// Renumbers from `op` on, in ever larger steps, until the old numbers are high enough again.
    fn spread_order(&mut self, op: Op, mut order: u64) {
        let (mut current, mut step) = (Some(op), ORDER_STEP);
        while let Some(next) = current.filter(|&next| next == op || self.order(next) <= order) {
            order += step;
            step = (step + step / 8).min(ORDER_GAP / 2);
            self.ops[next].order = order;
            current = self.next(next);
        }
    }

    fn link(&mut self, block: Block, previous: Option<Op>, next: Option<Op>) {
        match previous {
            Some(previous) => self.ops[previous].next = next,
            None => self.blocks[block].first = next,
        }
        match next {
            Some(next) => self.ops[next].previous = previous,
            None => self.blocks[block].last = previous,
        }
    }

    pub fn detach(&mut self, op: Op) {
        let data = &mut self.ops[op];
        if let (Some(block), previous, next) = (data.block.take(), data.previous.take(), data.next.take()) {
            self.link(block, previous, next);
        }
    }

    fn release_value(&mut self, value: Value) {
        self.values[value].def = ValueDef::Erased;
        self.values.release(value);
    }

    /// Erases the op and all in it. Uses of its results have to be replaced before the next `recycle`.
    pub fn erase(&mut self, root: Op) {
        self.detach(root);
        for op in self.walk(root).collect::<SmallVec<[Op; 4]>>() {
            self.set_operands(op, &[]);
            self.set_successors(op, &[]);
            self.ops[op].results.clone().into_iter().for_each(|result| self.release_value(result));
            for region in self.ops[op].nested.take().map(|nested| nested.regions).unwrap_or_default() {
                std::mem::take(&mut self.regions[region])
                    .blocks
                    .into_iter()
                    .for_each(|block| self.release_block(block));
                self.regions.release(region);
            }
            let data = &mut self.ops[op];
            (data.live, data.attrs, data.block) = (false, Attrs::default(), None);
            self.ops.release(op);
        }
    }

    fn release_block(&mut self, block: Block) {
        std::mem::take(&mut self.blocks[block]).args.into_iter().for_each(|arg| self.release_value(arg));
        self.blocks.release(block);
    }

    /// Erases a block that `set_blocks` has taken out of its region.
    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = self.last_op(block) {
            self.erase(op);
        }
        self.release_block(block);
    }

    /// Lets new entities reuse the slots of erased ones. No handle to an erased entity may outlive this.
    pub fn recycle(&mut self) {
        self.ops.recycle();
        self.values.recycle();
        self.blocks.recycle();
        self.regions.recycle();
    }

    /// The op's parts, without its regions.
    pub fn state(&self, op: Op) -> OpState<D> {
        OpState {
            operands: self.operands(op).into(),
            result_types: self.result_types(op),
            attrs: self.attrs(op).clone(),
            successors: self.successors(op).into(),
            ..OpState::new(self.kind(op))
        }
    }

    /// A deep copy, in no block yet.
    pub fn copy(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let ops: Vec<Op> = self.walk(op).collect();
        self.copy_ops(None, &ops, mapping);
        mapping.ops[&op]
    }

    /// Copies ops, listed with each after its parent, from `source` or else from this IR. An op whose parent is not
    /// listed is left in no block. A value of another IR that is not copied becomes a stand-in.
    pub fn copy_ops(&mut self, source: Option<&Self>, ops: &[Op], mapping: &mut Mapping) {
        macro_rules! from {
            () => {
                source.unwrap_or(self)
            };
        }
        for &op in ops {
            let state = OpState { operands: SmallVec::new(), successors: SmallVec::new(), ..from!().state(op) };
            let copy = self.create(state);
            mapping.ops.insert(op, copy);
            let mut pairs: SmallVec<[_; 4]> =
                from!().results(op).iter().copied().zip(self.results(copy).iter().copied()).collect();
            for region in SmallVec::<[Region; 4]>::from(from!().regions(op)) {
                let new_region = self.new_region();
                self.add_region(copy, new_region);
                for block in from!().blocks(region).to_vec() {
                    let new_block = self.new_block(&from!().types(from!().args(block)));
                    self.append_block(new_region, new_block);
                    self.blocks[new_block].name = from!().block_name(block);
                    mapping.blocks.insert(block, new_block);
                    pairs.extend(from!().args(block).iter().copied().zip(self.args(new_block).iter().copied()));
                }
            }
            for (old, new) in pairs {
                self.values[new].name = from!().value_name(old);
                mapping.values.insert(old, new);
            }
            let nested = op != ops[0] && from!().parent(op).is_some_and(|parent| mapping.ops.contains_key(&parent));
            if let Some(&block) = from!().block_of(op).and_then(|block| mapping.blocks.get(&block)).filter(|_| nested) {
                self.insert(copy, Position::End(block));
            }
        }
        for &op in ops {
            let mut state = OpState::<D>::new(from!().kind(op));
            for index in 0..from!().operands(op).len() {
                let old = from!().operand(op, index);
                let (ty, origin) = (from!().ty(old), from!().origin(old));
                state.operands.push(match mapping.values.get(&origin).copied() {
                    Some(new) if origin == old => new,
                    None if source.is_none() => old,
                    new => self.stand_in(ty, new),
                });
            }
            state.successors.extend(from!().successors(op).iter().map(|old| *mapping.blocks.get(old).unwrap_or(old)));
            self.set_operands(mapping.ops[&op], &state.operands);
            self.set_successors(mapping.ops[&op], &state.successors);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::kind::NoDefinitions;
    use crate::{Ir, Op, OpState, Position};

    #[test]
    fn order_survives_many_insertions_at_one_place() {
        let mut ir = Ir::new(NoDefinitions);
        let block = ir.new_block(&[]);
        let mut add = |position| {
            let op = ir.create(OpState::new(NoDefinitions::kind("a.op")));
            ir.insert(op, position);
            op
        };
        let (first, last) = (add(Position::End(block)), add(Position::End(block)));
        for _ in 0..500 {
            add(Position::After(first));
            add(Position::Before(last));
        }
        let ops: Vec<Op> = ir.ops(block).collect();
        assert_eq!(ops.len(), 1002);
        assert!(ops.windows(2).all(|pair| ir.is_before(pair[0], pair[1])));
    }
}
