//! What values fold to in IR that is not rewritten: computed on demand, kept, and dropped along def-use edges.

mod budget;
mod running;

pub use budget::Budget;

use super::{Context, Folder, Outcome, literal};
use ir::{Attr, AttrKind, Op, SideTable, Value};
use ods::Ir;
use running::Runs;
use rustc_hash::FxHashSet;
use std::cell::Cell;

#[derive(Clone, PartialEq, Debug)]
pub struct Known {
    pub outcome: Outcome,
    pub rule: &'static str,
    /// What must hold for the outcome to be right, if it is not always.
    pub assumption: Option<&'static str>,
}

#[derive(Clone)]
struct Entry {
    known: Option<Box<Known>>,
    /// Unless the value is a constant: the argument or result at which that begins. It may be the value itself.
    obstacle: Value,
}

/// A value has an entry only if the operands of its op have entries, so forgetting can stop at one that has none.
#[derive(Clone, Default)]
pub struct Evaluation {
    /// Neighbours in a chain of ops lie side by side here, which a hash table would scatter.
    values: SideTable<Value, Option<Entry>>,
    runs: Runs,
    /// The ops for which an earlier budget did not last.
    postponed: Vec<Op>,
    /// The elements that the fold at hand has computed.
    pub(super) computed: Cell<u64>,
}

/// What an evaluation may use.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub folder: Folder<'a>,
    /// Tells which ops may be folded.
    pub is_valid: &'a dyn Fn(Op) -> bool,
    pub budget: &'a Budget<'a>,
    /// Whether the evaluator runs the ops that no fold covers. For one `Evaluation` it is always the same.
    pub runs_ops: bool,
}

/// A step of the walk that evaluates operands before their users.
enum Visit {
    Enter(Op),
    Fold(Op),
}

impl Evaluation {
    fn get(&self, value: Value) -> Option<&Known> {
        self.values[value].as_ref()?.known.as_deref()
    }

    /// Among the values evaluated so far.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        match &self.get(value)?.outcome {
            Outcome::Constant(constant) => Some(constant.clone()),
            Outcome::Value(_) => None,
        }
    }

    fn is_constant(&self, ir: &Ir, value: Value) -> bool {
        let has_elements =
            |literal: Attr| !matches!(literal.kind(), AttrKind::DenseResource(..) | AttrKind::UnreadElements(..));
        self.constant(value).is_some() || literal(ir, value).is_some_and(has_elements)
    }

    /// For a value that is evaluated and is no constant: the argument or result that keeps it from being one.
    pub fn obstacle(&self, value: Value) -> Value {
        self.values[value].as_ref().map_or(value, |entry| entry.obstacle)
    }

    /// What the value folds to.
    pub fn evaluate(&mut self, means: Means, value: Value) -> Option<&Known> {
        let ir = means.folder.ir;
        if !self.postponed.is_empty() && means.budget.allows_folds() && means.budget.allows_run() {
            let mut postponed = std::mem::take(&mut self.postponed);
            postponed.retain(|&op| ir.is_live(op));
            self.forget_from(ir, postponed);
        }

        let mut worklist = Vec::from_iter(ir.defining_op(value).map(Visit::Enter));
        while let Some(visit) = worklist.pop() {
            match visit {
                Visit::Enter(op) if self.values[ir.result(op)].is_none() => {
                    // Entered at once, so that a cycle in a graph region ends.
                    for &result in ir.results(op) {
                        self.values[result] = Some(Entry { known: None, obstacle: result });
                    }

                    let captured = running::captured_values(means, op).unwrap_or_default();
                    let inputs = ir.operands(op).iter().chain(&captured);
                    worklist.push(Visit::Fold(op));
                    worklist.extend(inputs.filter_map(|&input| ir.defining_op(input)).map(Visit::Enter));
                }
                Visit::Fold(op) if (means.is_valid)(op) => self.fold(means, op),
                Visit::Enter(_) | Visit::Fold(_) => {}
            }
        }

        self.get(value)
    }

    fn fold(&mut self, means: Means, op: Op) {
        let ir = means.folder.ir;

        let is_large = |&operand: &Value| self.constant(operand).is_some_and(|constant| constant.as_scalar().is_none());
        if !means.budget.allows_folds() && ir.operands(op).iter().any(is_large) {
            return self.postponed.push(op);
        }

        // Folds read sizes from types, so a constant that is more exact than its type is for the evaluator.
        let is_more_exact = |&operand: &Value| {
            let ty = ir.ty(operand);
            ty.is_tensor() && !ty.has_static_shape() && self.constant(operand).is_some()
        };
        let is_for_evaluator = means.runs_ops
            && ir.operands(op).iter().any(is_more_exact)
            && means.folder.hooks.semantics.specialized_dialects.contains(&ir.kind(op).dialect());

        let folder = Folder { context: Context::Showing(self), ..means.folder };
        let fold = if is_for_evaluator { None } else { folder.fold(op) };
        means.budget.spend_elements(self.computed.take());
        let Some(fold) = fold else { return self.run(means, op) };

        for (&result, outcome) in ir.results(op).iter().zip(fold.outcomes) {
            let outcome = self.followed(ir, outcome);
            let obstacle = if let Outcome::Value(same) = outcome { self.obstacle(same) } else { result };

            let known = Known { outcome, rule: fold.rule, assumption: None };
            self.values[result] = Some(Entry { known: Some(Box::new(known)), obstacle });
        }
    }

    /// What the value folds to, or else what it would fold to under an assumption. The latter is not kept, so no
    /// other value's outcome rests on it.
    pub fn evaluate_assuming(&mut self, means: Means, value: Value) -> Option<Known> {
        if let Some(known) = self.evaluate(means, value) {
            return Some(known.clone());
        }

        let folder = Folder { context: Context::Showing(self), ..means.folder };
        let op = folder.defining_op(value).filter(|&op| (means.is_valid)(op))?;
        let (fold, assumption) = folder.fold_assuming(op)?;
        let position = folder.results(op).iter().position(|&result| result == value)?;
        let outcome = self.followed(&folder, fold.outcomes[position].clone());
        Some(Known { outcome, rule: fold.rule, assumption: Some(assumption) })
    }

    /// An outcome that is another value, replaced by what is known of that value.
    fn followed(&self, ir: &Ir, outcome: Outcome) -> Outcome {
        let Outcome::Value(value) = outcome else { return outcome };
        if let Some(constant) = literal(ir, value) {
            return Outcome::Constant(constant);
        }

        self.get(value).map_or(Outcome::Value(ir.origin(value)), |known| known.outcome.clone())
    }

    /// Drops what is known of the results of the ops, and of all that depends on them.
    pub fn forget(&mut self, ir: &Ir, ops: &FxHashSet<Op>) {
        if self.values.values().is_empty() {
            return;
        }

        let mut worklist = self.runs.outdated_by(ir, ops);
        worklist.extend(ops);
        self.forget_from(ir, worklist);
    }

    fn forget_from(&mut self, ir: &Ir, mut worklist: Vec<Op>) {
        while let Some(op) = worklist.pop() {
            for &result in ir.results(op) {
                if self.values[result].is_some() {
                    self.values[result] = None;
                    worklist.extend(ir.users(result));
                    self.runs.forget(ir, result, &mut worklist);
                }
            }
        }
    }
}
