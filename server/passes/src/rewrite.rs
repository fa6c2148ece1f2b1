//! The one rewrite engine. Every change to valid IR goes through a `Rewriter`, which notes the ops that are worth
//! another look; `driver` takes those from its worklist until nothing applies.

mod constants;
mod driver;

pub use driver::{Options, canonicalize, fold_all, simplify};

use crate::fold::{Fold, Folder, Outcome};
use crate::{Hooks, OpTable};
use ir::{Attr, Block, Ir, Op, OpState, Position, SideTable, SymbolIndex, Type, Value};

/// A pattern must change nothing unless it gives `Some`.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// An imperative phrase for users, such as "Merge the constants of two additions".
    pub title: &'static str,
    pub apply: fn(&mut Rewriter, Op) -> Option<()>,
}

#[derive(Default)]
pub struct Patterns(pub OpTable<Pattern>);

impl Patterns {
    pub fn add(&mut self, names: &str, title: &'static str, apply: fn(&mut Rewriter, Op) -> Option<()>) {
        self.0.add(names, Pattern { title, apply });
    }
}

pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    pub hooks: &'a Hooks,
    pub symbols: SymbolIndex,
    /// Where new ops go. The driver sets it to before the op that a pattern is tried on.
    pub position: Position,
    worklist: Vec<Op>,
    queued: SideTable<Op, bool>,
    /// The number of changes so far.
    pub changes: usize,
    /// What a pass left undone and why, for the user.
    pub remarks: Vec<(Op, String)>,
}

impl std::ops::Deref for Rewriter<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Rewriter<'a> {
    /// `top` is the outermost op of the IR.
    pub fn new(ir: &'a mut Ir, hooks: &'a Hooks, top: Op) -> Rewriter<'a> {
        let symbols = SymbolIndex::new(ir, top);
        let (worklist, queued, remarks) = Default::default();
        Rewriter { ir, hooks, symbols, position: Position::Before(top), worklist, queued, changes: 0, remarks }
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder::new(self.ir, self.hooks, &self.symbols)
    }

    /// Puts the op on the worklist.
    pub fn revisit(&mut self, op: Op) {
        if !std::mem::replace(&mut self.queued[op], true) {
            self.worklist.push(op);
        }
    }

    fn revisit_producers(&mut self, op: Op) {
        for index in 0..self.operands(op).len() {
            // With more uses than this, losing one enables nothing.
            let operand = Some(self.operand(op, index)).filter(|&operand| self.uses(operand).len() <= 2);
            if let Some(producer) = operand.and_then(|operand| self.owner(operand)) {
                self.revisit(producer);
            }
        }
    }

    fn revisit_users(&mut self, value: Value) {
        for index in 0..self.uses(value).len() {
            let user = self.uses(value)[index].op;
            self.revisit(user);
            if let Some(parent) = self.parent(user).filter(|_| self.next(user).is_none()) {
                self.revisit(parent);
            }
        }
    }

    /// Changes `op`, or its regions, in any way.
    pub fn modify<T>(&mut self, op: Op, change: impl FnOnce(&mut Ir) -> T) -> T {
        self.changes += 1;
        self.revisit_producers(op);
        let outcome = change(self.ir);
        self.revisit(op);
        self.results(op).to_vec().into_iter().for_each(|result| self.revisit_users(result));
        outcome
    }

    /// For making blocks, regions and copies that are not in the program yet.
    pub fn detached(&mut self) -> &mut Ir {
        self.ir
    }

    /// Puts an op, new or not, at `position`. Ops that are inserted one after another keep their order.
    pub fn place(&mut self, op: Op) -> Op {
        self.changes += 1;
        self.ir.insert(op, self.position);
        if let Position::After(_) | Position::Start(_) = self.position {
            self.position = Position::After(op);
        }
        self.revisit(op);
        op
    }

    pub fn insert(&mut self, state: OpState) -> Op {
        let op = self.ir.create(state);
        self.place(op)
    }

    /// A new op at `position`. Each slice of `operands` is one group of the op's definition.
    pub fn create(&mut self, name: &str, operands: &[&[Value]], results: &[Type], attrs: &[(&str, Attr)]) -> Op {
        let mut state = OpState::new(ods::op_kind(name));
        (state.operands, state.result_types) = (operands.concat().into(), results.into());
        state.attrs = attrs.iter().cloned().collect();
        let op = self.ir.create(state);
        if ods::Defined::def(&*self.ir, op).is_some_and(|def| def.is_property(ods::OPERAND_SEGMENTS)) {
            let sizes: Vec<i64> = operands.iter().map(|group| group.len() as i64).collect();
            self.ir.set_attr(op, ods::OPERAND_SEGMENTS, Attr::i32_array(&sizes));
        }
        self.place(op)
    }

    /// The result of a new op with one result and no groups of variable length.
    pub fn value(&mut self, name: &str, operands: &[Value], ty: Type, attrs: &[(&str, Attr)]) -> Value {
        let op = self.create(name, &[operands], &[ty], attrs);
        self.result(op)
    }

    /// Replaces `op` by a new op with the same result types and no groups of variable length.
    pub fn replace_by(&mut self, op: Op, name: &str, operands: &[Value], attrs: &[(&str, Attr)]) -> Op {
        let new = self.create(name, &[operands], &self.result_types(op), attrs);
        self.replace(op, &self.results(new).to_vec());
        new
    }

    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        self.modify(op, |ir| ir.set_operand(op, index, value));
    }

    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.modify(op, |ir| ir.set_operands(op, values));
    }

    pub fn set_attr(&mut self, op: Op, name: &str, value: Attr) {
        self.modify(op, |ir| ir.set_attr(op, name, value));
    }

    /// A value without a name inherits that of the one it replaces.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        self.changes += 1;
        self.revisit_users(old);
        if self.value_name(new).is_none() {
            let name = self.value_name(old);
            self.ir.set_value_name(new, name);
        }
        self.ir.replace_uses(old, new);
        if let Some(owner) = self.owner(old) {
            self.revisit(owner);
        }
    }

    /// Replaces the op's results and erases it.
    pub fn replace(&mut self, op: Op, values: &[Value]) {
        self.results(op).to_vec().into_iter().zip(values).for_each(|(old, &new)| self.replace_uses(old, new));
        self.erase(op);
    }

    /// Erases an op whose results are unused.
    pub fn erase(&mut self, op: Op) {
        self.changes += 1;
        self.walk(op).collect::<Vec<_>>().into_iter().for_each(|inner| self.revisit_producers(inner));
        if let Some(parent) = self.parent(op) {
            self.revisit(parent);
        }
        if let (Position::Before(at) | Position::After(at), Some(block)) = (self.position, self.block_of(op))
            && at == op
        {
            self.position = self.next(op).map_or(Position::End(block), Position::Before);
        }
        self.symbols.remove(self.ir, op);
        self.ir.erase(op);
    }

    /// Moves all of a block's ops to `position`, with `arguments` in the place of the block's.
    pub fn inline_block(&mut self, block: Block, arguments: &[Value]) {
        self.args(block).to_vec().into_iter().zip(arguments).for_each(|(old, &new)| self.replace_uses(old, new));
        while let Some(op) = self.first_op(block) {
            self.place(op);
        }
    }

    /// Replaces the op by what it folds to; `None` if a constant has no op to make it.
    pub fn apply_fold(&mut self, op: Op, fold: &Fold) -> Option<()> {
        let dialect = self.kind(op).dialect();
        let state = |(outcome, &result): (&Outcome, &Value)| match outcome {
            Outcome::Constant(value) => self.constant_state(dialect, value, self.ty(result)).map(Err),
            Outcome::Value(value) => Some(Ok(*value)),
        };
        let states: Vec<_> = fold.outcomes.iter().zip(self.results(op)).map(state).collect::<Option<_>>()?;
        self.position = Position::Before(op);
        let values: Vec<Value> =
            states.into_iter().map(|state| state.unwrap_or_else(|state| self.insert_constant(state))).collect();
        self.replace(op, &values);
        Some(())
    }
}
