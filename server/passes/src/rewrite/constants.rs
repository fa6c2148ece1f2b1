//! Makes constants, and gathers equal ones at the top of their function.

use super::Rewriter;
use ir::{Attr, Attrs, Block, Name, Op, OpState, Position, Traits, Type, Value};
use rustc_hash::FxHashMap;

impl Rewriter<'_> {
    pub(super) fn constant_state(&self, dialect: &str, value: &Attr, ty: Type) -> Option<OpState> {
        [dialect, ""].iter().find_map(|dialect| self.hooks.folders.materializers.get(dialect)?(value, ty))
    }

    pub(super) fn insert_constant(&mut self, state: OpState) -> Value {
        let op = self.insert(state);
        self.result(op)
    }

    /// A new constant op of `dialect`, or else of the dialect that serves all others.
    pub fn constant(&mut self, dialect: &str, value: &Attr, ty: Type) -> Option<Value> {
        self.constant_state(dialect, value, ty).map(|state| self.insert_constant(state))
    }

    /// A small whole number, or a splat of it, in the default dialect.
    pub fn number(&mut self, ty: Type, value: i64) -> Option<Value> {
        self.constant("", &crate::fold::uniform(ty, value)?, ty)
    }

    pub fn index_constant(&mut self, value: i64) -> Value {
        self.constant("", &Attr::index(value), Type::index()).expect("the default dialect has index constants")
    }
}

/// The constants at the top of each entry block.
#[derive(Default)]
pub struct ConstantPool {
    ops: FxHashMap<(Block, Name, Type, Attrs), Op>,
    last: FxHashMap<Block, Op>,
}

impl ConstantPool {
    /// Replaces the constant by an equal one, or else moves it to the top of the nearest region that it may not leave.
    pub fn add(&mut self, r: &mut Rewriter, op: Op, root: Op) -> Option<()> {
        let is_barrier = |around: Op| around == root || r.has(around, Traits::ISOLATED | Traits::UNKNOWN);
        let outermost = r.ancestors(op).find(|&inner| r.parent(inner).is_some_and(is_barrier))?;
        let block = r.entry(r.region_of(outermost)?)?;
        let key = (block, r.kind(op).name, r.result_type(op), r.attrs(op).clone());
        match self.ops.get(&key).copied().filter(|&known| r.is_live(known) && r.block_of(known) == Some(block)) {
            Some(known) if known == op => {}
            Some(known) => r.replace(op, &[r.result(known)]),
            None => {
                self.ops.insert(key, op);
                let last =
                    self.last.insert(block, op).filter(|&last| r.is_live(last) && r.block_of(last) == Some(block));
                let in_place = r.block_of(op) == Some(block) && r.previous(op) == last;
                if !in_place {
                    r.changes += 1;
                    r.ir.insert(op, last.map_or(Position::Start(block), Position::After));
                }
            }
        }
        Some(())
    }
}
