//! What values fold to in IR that is not rewritten: computed on demand, kept, and dropped along def-use edges.

use super::{Folder, Outcome, literal};
use crate::Hooks;
use ir::{Attr, Op, SymbolIndex, Value};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, PartialEq, Debug)]
pub struct Known {
    pub outcome: Outcome,
    pub rule: &'static str,
    /// What must hold for the outcome to be right, if it is not always.
    pub assumption: Option<&'static str>,
}

/// A value has an entry only if the operands of its op have entries, so forgetting can stop at one that has none.
#[derive(Clone, Default)]
pub struct Evaluation {
    values: FxHashMap<Value, Option<Box<Known>>>,
}

impl Evaluation {
    fn get(&self, value: Value) -> Option<&Known> {
        self.values.get(&value)?.as_deref()
    }

    /// Among the values evaluated so far.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        if let Outcome::Constant(constant) = &self.get(value)?.outcome { Some(constant.clone()) } else { None }
    }

    /// What the value folds to. `is_valid` tells which ops may be folded.
    pub fn evaluate(&mut self, folder: &Folder, is_valid: &dyn Fn(Op) -> bool, value: Value) -> Option<&Known> {
        let (ir, hooks, symbols): (&Ir, &Hooks, &SymbolIndex) = (folder.ir, folder.hooks, folder.symbols);
        let mut pending: Vec<(Op, bool)> = ir.defining_op(value).map(|op| (op, false)).into_iter().collect();
        while let Some((op, operands_are_done)) = pending.pop() {
            if operands_are_done {
                let fold = is_valid(op).then(|| Folder { ir, hooks, symbols, known: Some(self) }.fold(op)).flatten();
                let rule = fold.as_ref().map_or("", |fold| fold.rule);
                for (&result, outcome) in ir.results(op).iter().zip(fold.into_iter().flat_map(|fold| fold.outcomes)) {
                    let outcome = self.followed(ir, outcome);
                    self.values.insert(result, Some(Box::new(Known { outcome, rule, assumption: None })));
                }
            } else if !self.values.contains_key(&ir.result(op)) {
                // Entered at once, so that a cycle in a graph region ends.
                self.values.extend(ir.results(op).iter().map(|&result| (result, None)));
                pending.push((op, true));
                pending.extend(ir.operands(op).iter().filter_map(|&operand| Some((ir.defining_op(operand)?, false))));
            }
        }
        self.get(value)
    }

    /// What the value folds to, or else what it would fold to under an assumption. The latter is not kept, so no
    /// other value's outcome rests on it.
    pub fn evaluate_assuming(&mut self, folder: &Folder, is_valid: &dyn Fn(Op) -> bool, value: Value) -> Option<Known> {
        if let Some(known) = self.evaluate(folder, is_valid, value) {
            return Some(known.clone());
        }

        let op = folder.defining_op(value).filter(|&op| is_valid(op))?;
        let (fold, assumption) = Folder { known: Some(self), ..*folder }.fold_assuming(op)?;
        let position = folder.results(op).iter().position(|&result| result == value)?;
        let outcome = self.followed(folder, fold.outcomes[position].clone());
        Some(Known { outcome, rule: fold.rule, assumption: Some(assumption) })
    }

    fn followed(&self, ir: &Ir, outcome: Outcome) -> Outcome {
        let Outcome::Value(value) = outcome else { return outcome };
        let known = self.get(value).map(|known| known.outcome.clone());
        literal(ir, value).map(Outcome::Constant).or(known).unwrap_or(Outcome::Value(ir.origin(value)))
    }

    /// Drops what is known of the results of the ops, and of all that depends on them.
    pub fn forget(&mut self, ir: &Ir, ops: &FxHashSet<Op>) {
        let mut pending: Vec<Op> = ops.iter().copied().collect();
        while let Some(op) = pending.pop().filter(|_| !self.values.is_empty()) {
            for &result in ir.results(op) {
                if self.values.remove(&result).is_some() {
                    pending.extend(ir.users(result));
                }
            }
        }
    }
}
