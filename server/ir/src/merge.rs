//! Moves all that one `Ir` holds into another, as when parts of a text have been parsed side by side.

use crate::entity::Entity;
use crate::{Block, Definitions, Ir, Op, Region, Value, ValueDef};

/// Turns the handles of a merged `Ir` into those of the `Ir` that has taken it in.
#[derive(Clone, Copy)]
pub struct Renumbering {
    ops: usize,
    values: usize,
    blocks: usize,
    regions: usize,
}

impl Renumbering {
    pub fn op(self, op: Op) -> Op {
        Op::from_index(op.index() + self.ops)
    }

    pub fn value(self, value: Value) -> Value {
        Value::from_index(value.index() + self.values)
    }

    pub fn block(self, block: Block) -> Block {
        Block::from_index(block.index() + self.blocks)
    }

    pub fn region(self, region: Region) -> Region {
        Region::from_index(region.index() + self.regions)
    }

    fn definition(self, definition: ValueDef) -> ValueDef {
        match definition {
            ValueDef::Result(op, index) => ValueDef::Result(self.op(op), index),
            ValueDef::Argument(block, index) => ValueDef::Argument(self.block(block), index),
            ValueDef::StandIn(origin) => ValueDef::StandIn(origin.map(|origin| self.value(origin))),
            ValueDef::Erased => ValueDef::Erased,
        }
    }
}

fn renumber<'a, Handle: Copy + 'a>(handles: impl IntoIterator<Item = &'a mut Handle>, new: impl Fn(Handle) -> Handle) {
    for handle in handles {
        *handle = new(*handle);
    }
}

impl<D: Definitions> Ir<D> {
    /// `other` has the same definitions. What was in no block there is in no block here.
    pub fn merge(&mut self, other: Ir<D>) -> Renumbering {
        let new = Renumbering {
            ops: self.ops.len(),
            values: self.values.len(),
            blocks: self.blocks.len(),
            regions: self.regions.len(),
        };

        self.ops.append(other.ops, |data| {
            renumber(&mut data.operands, |value| new.value(value));
            renumber(&mut data.results, |value| new.value(value));
            renumber(&mut data.block, |block| new.block(block));
            renumber(data.previous.iter_mut().chain(&mut data.next), |op| new.op(op));

            if let Some(nested) = &mut data.nested {
                renumber(&mut nested.regions, |region| new.region(region));
                renumber(&mut nested.successors, |block| new.block(block));
            }
        });

        self.values.append(other.values, |data| {
            data.def = new.definition(data.def);
            renumber(data.uses.iter_mut().map(|used| &mut used.op), |op| new.op(op));
        });

        self.blocks.append(other.blocks, |data| {
            renumber(&mut data.args, |value| new.value(value));
            renumber(data.first.iter_mut().chain(&mut data.last).chain(&mut data.incoming), |op| new.op(op));
            renumber(&mut data.region, |region| new.region(region));
        });

        self.regions.append(other.regions, |data| {
            renumber(&mut data.blocks, |block| new.block(block));
            renumber(&mut data.op, |op| new.op(op));
        });

        new
    }
}
