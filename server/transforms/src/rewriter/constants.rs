//! Makes constants, and gathers equal ones at the top of their function.

use super::Rewriter;
use ir::{Attr, Attrs, Block, Name, Op, Position, Traits, Type, Value};
use ods::{Ir, OpState};
use rustc_hash::FxHashMap;

impl Rewriter<'_> {
    pub(super) fn constant_state(&self, dialect: &str, value: &Attr, ty: Type) -> Option<OpState> {
        [dialect, ""].iter().find_map(|dialect| self.hooks.folders.materializers.get(dialect)?(value, ty))
    }

    /// Inserts the constant op, and a cast after it if its dialect can only make it with a more exact type than `ty`.
    pub(super) fn insert_constant(&mut self, state: OpState, ty: Type) -> Value {
        let op = self.insert(state);
        let constant = self.result(op);

        if self.ty(constant) == ty {
            return constant;
        }
        self.value(self.hooks.folders.constant_cast, &[constant], ty, &[])
    }

    /// A new constant op of `dialect`, or else of the dialect that serves all others.
    pub fn constant(&mut self, dialect: &str, value: &Attr, ty: Type) -> Option<Value> {
        let state = self.constant_state(dialect, value, ty)?;
        Some(self.insert_constant(state, ty))
    }

    /// A small whole number, or a splat of it, in the default dialect.
    pub fn number(&mut self, ty: Type, value: i64) -> Option<Value> {
        self.constant("", &analysis::fold::uniform(ty, value)?, ty)
    }

    pub fn index_constant(&mut self, value: i64) -> Value {
        self.constant("", &Attr::index(value), Type::index()).expect("the default dialect has index constants")
    }
}

/// Two constants with equal keys can stand for each other.
#[derive(PartialEq, Eq, Hash)]
struct ConstantKey {
    block: Block,
    name: Name,
    ty: Type,
    attrs: Attrs,
    /// The op itself if its elements are hidden, since it is then equal to no other.
    elided: Option<Op>,
}

impl ConstantKey {
    fn new(ir: &Ir, op: Op, block: Block) -> ConstantKey {
        let attrs = ir.attrs(op).clone();
        let is_elided = attrs.iter().any(|(_, value)| value.is_elided());
        ConstantKey { block, name: ir.kind(op).name, ty: ir.result_type(op), attrs, elided: is_elided.then_some(op) }
    }
}

/// The constants at the top of each entry block.
#[derive(Default)]
pub struct ConstantPool {
    ops: FxHashMap<ConstantKey, Op>,
    last: FxHashMap<Block, Op>,
}

impl ConstantPool {
    /// Replaces the constant by an equal one, or else moves it to the top of the nearest region that it may not leave.
    pub fn add(&mut self, rewriter: &mut Rewriter, op: Op, root: Op) -> Option<()> {
        let is_barrier =
            |around: Op| around == root || rewriter.has(around, Traits::ISOLATED | Traits::UNKNOWN_OR_FOREIGN);
        let outermost = rewriter.ancestors(op).find(|&inner| rewriter.parent(inner).is_some_and(is_barrier))?;
        let block = rewriter.entry(rewriter.region_of(outermost)?)?;
        let is_in_block = |other: &Op| rewriter.is_live(*other) && rewriter.block_of(*other) == Some(block);

        let key = ConstantKey::new(rewriter, op, block);
        if let Some(equal) = self.ops.get(&key).copied().filter(is_in_block) {
            if equal != op {
                rewriter.replace(op, &[rewriter.result(equal)]);
            }
            return Some(());
        }

        self.ops.insert(key, op);
        let previous = self.last.insert(block, op).filter(is_in_block);
        let is_in_place = is_in_block(&op) && rewriter.previous(op) == previous;
        if !is_in_place {
            rewriter.changes += 1;
            rewriter.ir.insert(op, previous.map_or(Position::Start(block), Position::After));
        }
        Some(())
    }
}
