//! The one rewrite engine. Every change to valid IR goes through a `Rewriter`, which notes the ops that are worth
//! another look; `driver` takes those from its worklist until nothing applies.

mod blocks;
mod constants;
mod driver;
mod guards;
mod liveness;
mod obstacles;
mod worklist;

pub use driver::{apply_any_pattern, canonicalize, fold_all, simplify};

use crate::Rewrites;
use analysis::Hooks;
use analysis::buffers::Buffers;
use analysis::fold::{Fold, Folder, Outcome};
use ir::{Attr, Block, Op, Position, Region, SymbolIndex, Traits, Type, Use, Value};
use ods::{Ir, OpState};
use worklist::Worklist;

/// A change is followed to the other users of a value only if it has no more uses than this.
const FEW_USES: usize = 4;

pub struct Rewriter<'a> {
    ir: &'a mut Ir,
    pub hooks: &'a Hooks,
    pub rewrites: &'a Rewrites,
    pub symbols: SymbolIndex,
    /// Where new ops go. The driver sets it to before the op that a pattern is tried on.
    pub position: Position,
    worklist: Worklist,
    /// Regions that hold blocks which no branch reaches any more.
    untidy: Vec<Region>,
    /// The number of changes so far.
    pub changes: usize,
    /// What a pass left undone and why, or what it assumed, for the user.
    pub remarks: Vec<(Op, String)>,
    /// Set if the IR is an excerpt.
    pub source: Option<Source<'a>>,
    /// Whether the text is spelt as in an earlier release, to whose ops a pass should keep.
    pub is_in_older_spelling: bool,
}

/// The IR from which an excerpt was copied.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub ir: &'a Ir,
    pub symbols: &'a SymbolIndex,
    /// The op that was copied.
    pub scope: Op,
    /// The original of each symbol that was copied without what is in it.
    pub originals: &'a rustc_hash::FxHashMap<Op, Op>,
}

impl Source<'_> {
    /// The ops, in the excerpt's original or outside it, that refer to a symbol of that name.
    pub fn mentions(&self, name: ir::Name) -> impl Iterator<Item = Op> {
        self.symbols.mentions(self.ir, self.scope, name)
    }
}

impl std::ops::Deref for Rewriter<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl<'a> Rewriter<'a> {
    /// `top` is the outermost op of the IR.
    pub fn new(ir: &'a mut Ir, hooks: &'a Hooks, rewrites: &'a Rewrites, top: Op) -> Rewriter<'a> {
        Rewriter {
            symbols: SymbolIndex::new(ir, top),
            ir,
            hooks,
            rewrites,
            position: Position::Before(top),
            worklist: Worklist::default(),
            untidy: Vec::new(),
            changes: 0,
            remarks: Vec::new(),
            source: None,
            is_in_older_spelling: false,
        }
    }

    pub fn buffers(&self) -> Buffers<'_> {
        Buffers { ir: self.ir, hooks: self.hooks }
    }

    pub fn folder(&self) -> Folder<'_> {
        Folder::new(self.ir, self.hooks, &self.symbols)
    }

    /// Puts the op on the worklist.
    pub fn revisit(&mut self, op: Op) {
        self.worklist.add(self.ir, op);
    }

    /// An op may be dead, or match a pattern, once it has lost a use.
    fn revisit_producers(&mut self, op: Op) {
        for index in 0..self.operands(op).len() {
            let operand = self.operand(op, index);
            let uses = self.uses(operand);

            let may_be_last_user = uses.len() <= FEW_USES || uses.iter().take(FEW_USES).all(|used| used.op == op);
            if may_be_last_user && let Some(producer) = self.owner(operand) {
                self.revisit(producer);
            }
        }
    }

    fn revisit_users(&mut self, value: Value) {
        for index in 0..self.uses(value).len() {
            let user = self.uses(value)[index].op;
            self.revisit(user);

            // What a terminator yields matters to the op around it.
            if self.next(user).is_none()
                && let Some(parent) = self.parent(user)
            {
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
        for index in 0..self.results(op).len() {
            self.revisit_users(self.results(op)[index]);
        }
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

    /// Inserts an op with one result, and gives that.
    pub fn insert_value(&mut self, state: OpState) -> Value {
        let op = self.insert(state);
        self.result(op)
    }

    /// Inserts an op, and replaces `op` by it.
    pub fn replace_with(&mut self, op: Op, state: OpState) -> Op {
        let new = self.insert(state);
        self.replace_with_results_of(op, new);
        new
    }

    /// Replaces `op` by an op that is already in place.
    pub fn replace_with_results_of(&mut self, op: Op, other: Op) {
        let results = self.results(other).to_vec();
        self.replace(op, &results);
    }

    /// A new op at `position`, for code that chooses its name at run time. Each slice of `operands` is one group of the
    /// op's definition.
    pub fn create(&mut self, name: &str, operands: &[&[Value]], results: &[Type], attrs: &[(&str, Attr)]) -> Op {
        self.insert(ods::build(name, operands, &[results], attrs))
    }

    /// The result of a new op with one result and no groups of variable length.
    pub fn value(&mut self, name: &str, operands: &[Value], ty: Type, attrs: &[(&str, Attr)]) -> Value {
        let op = self.create(name, &[operands], &[ty], attrs);
        self.result(op)
    }

    /// Replaces `op` by a new op with the same result types and no groups of variable length.
    pub fn replace_by(&mut self, op: Op, name: &str, operands: &[Value], attrs: &[(&str, Attr)]) -> Op {
        let new = self.create(name, &[operands], &self.result_types(op), attrs);
        self.replace_with_results_of(op, new);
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

        // What looks through a user at its operands may apply now.
        for index in 0..self.uses(old).len() {
            if let &[result] = self.results(self.uses(old)[index].op)
                && self.uses(result).len() <= FEW_USES
            {
                self.revisit_users(result);
            }
        }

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
        let results = self.results(op).to_vec();
        for (old, &new) in results.into_iter().zip(values) {
            self.replace_uses(old, new);
        }

        self.erase(op);
    }

    /// Erases an op whose results are unused.
    pub fn erase(&mut self, op: Op) {
        let targets = self.successors(op).to_vec();
        self.erase_alone(op);
        self.lose_edges(targets);
    }

    fn erase_alone(&mut self, op: Op) {
        self.changes += 1;

        let erased: Vec<Op> = self.walk(op).collect();
        for inner in erased {
            self.revisit_producers(inner);
        }
        if let Some(parent) = self.parent(op) {
            self.revisit(parent);
        }

        // The position must not be lost with the op.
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
        let parameters = self.args(block).to_vec();
        for (old, &new) in parameters.into_iter().zip(arguments) {
            self.replace_uses(old, new);
        }

        while let Some(op) = self.first_op(block) {
            self.place(op);
        }
    }

    /// Replaces an op by the ops of one of its blocks, and its results by what that block's terminator passes on.
    pub fn replace_by_block(&mut self, op: Op, block: Block, arguments: &[Value]) {
        let terminator = self.last_op(block);
        self.position = Position::Before(op);
        self.inline_block(block, arguments);

        let mut yielded = Vec::new();
        if let Some(terminator) = terminator {
            yielded.extend(self.operands(terminator));
            self.erase(terminator);
        }
        self.replace(op, &yielded);
    }

    /// Replaces the uses of `old` that are inside the block, at any depth; `None` if there are none.
    pub fn replace_uses_in(
        &mut self,
        block: Block,
        old: Value,
        new: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<()> {
        let mut uses = self.uses_in(block, old);
        // The text of an unread op may use the name for a value of its own.
        uses.retain(|used| !self.has(used.op, Traits::OPAQUE) && !self.may_be_shadowed(used.op));
        if uses.is_empty() {
            return None;
        }

        let new = new(self)?;
        for used in uses {
            self.set_operand(used.op, used.index as usize, new);
        }
        Some(())
    }

    /// A value may have very many uses, and then the block is the shorter thing to search.
    fn uses_in(&self, block: Block, value: Value) -> Vec<Use> {
        if self.uses(value).len() <= FEW_USES {
            let is_inside = |used: &Use| self.ancestors(used.op).any(|around| self.block_of(around) == Some(block));
            return self.uses(value).iter().copied().filter(is_inside).collect();
        }

        let mut uses = Vec::new();
        for op in self.ops(block).flat_map(|op| self.walk(op)) {
            let matches = (0..).zip(self.operands(op)).filter(|&(_, &operand)| operand == value);
            uses.extend(matches.map(|(index, _)| Use { op, index }));
        }
        uses
    }

    /// Replaces the op by what it folds to; `None` if a constant has no op to make it.
    pub fn apply_fold(&mut self, op: Op, fold: &Fold) -> Option<()> {
        enum Replacement {
            Existing(Value),
            Constant(Box<OpState>, Type),
        }

        // Nothing is inserted until every constant is known to have an op.
        let dialect = self.kind(op).dialect();
        let mut replacements = Vec::new();
        for (outcome, ty) in fold.outcomes.iter().zip(self.result_types(op)) {
            replacements.push(match outcome {
                Outcome::Value(value) => Replacement::Existing(*value),
                Outcome::Constant(value) => Replacement::Constant(self.constant_state(dialect, value, ty)?.into(), ty),
            });
        }

        self.position = Position::Before(op);
        let mut values = Vec::new();
        for replacement in replacements {
            values.push(match replacement {
                Replacement::Existing(value) => value,
                Replacement::Constant(state, ty) => self.insert_constant(*state, ty),
            });
        }

        self.replace(op, &values);
        Some(())
    }
}
