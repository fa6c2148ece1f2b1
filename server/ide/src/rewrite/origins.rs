//! Relates the ops and blocks of a rewritten excerpt to those of the text that it came from.

use super::Excerpt;
use asm::Unit;
use ir::{Block, Op, ValueName};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Origins {
    /// From the excerpt to the unit.
    pub ops: FxHashMap<Op, Op>,
    pub blocks: FxHashMap<Block, Block>,
    /// The ops that are still in their block, and were not moved up past another.
    pub in_place: FxHashSet<Op>,
    /// For a new op, the erased op whose name it has taken over.
    pub replaced: FxHashMap<Op, Op>,
}

/// The unit's ops whose copies were erased, by their block and the name of their first result.
type Erased = FxHashMap<(Block, ValueName), Op>;

fn first_result_name(ir: &Ir, op: Op) -> Option<ValueName> {
    ir.value_name(*ir.results(op).first()?)
}

impl Origins {
    pub fn new(unit: &Unit, excerpt: &Excerpt) -> Origins {
        let ir = &excerpt.ir;
        let mut origins = Origins {
            ops: excerpt.mapping.ops.iter().map(|(&old, &copy)| (copy, old)).collect(),
            blocks: excerpt.mapping.blocks.iter().map(|(&old, &copy)| (copy, old)).collect(),
            in_place: FxHashSet::default(),
            replaced: FxHashMap::default(),
        };

        let mut erased = Erased::default();
        for (&copy, &old) in &origins.ops {
            if !ir.is_live(copy)
                && let Some(key) = unit.ir.block_of(old).zip(first_result_name(&unit.ir, old))
            {
                erased.insert(key, old);
            }
        }

        for block in ir.walk(excerpt.scope).flat_map(|op| ir.blocks_in(op)) {
            origins.find_ops_in_place(&unit.ir, ir, block, &mut erased);
        }
        origins
    }

    /// Goes backward, so that it is the op which moved up that counts as out of place, and not all that it passed.
    fn find_ops_in_place(&mut self, source: &Ir, ir: &Ir, block: Block, erased: &mut Erased) {
        let Some(&old_block) = self.blocks.get(&block) else { return };
        let mut following: Option<Op> = None;

        for op in std::iter::successors(ir.last_op(block), |&op| ir.previous(op)) {
            let original = self.ops.get(&op).copied();
            let Some(old) = original.or_else(|| erased.remove(&(old_block, first_result_name(ir, op)?))) else {
                continue;
            };

            if source.block_of(old) != Some(old_block) || following.is_some_and(|next| !source.is_before(old, next)) {
                continue;
            }

            following = Some(old);
            self.in_place.insert(op);
            if original.is_none() {
                self.replaced.insert(op, old);
            }
        }
    }
}
