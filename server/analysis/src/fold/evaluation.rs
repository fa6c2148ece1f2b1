//! What values fold to in IR that is not rewritten: computed on demand, kept, and dropped along def-use edges.

use super::{Folder, Outcome, literal};
use ir::{Attr, Op, Value};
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

/// A step of the walk that evaluates operands before their users.
enum Visit {
    Enter(Op),
    Fold(Op),
}

impl Evaluation {
    fn get(&self, value: Value) -> Option<&Known> {
        self.values.get(&value)?.as_deref()
    }

    /// Among the values evaluated so far.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        match &self.get(value)?.outcome {
            Outcome::Constant(constant) => Some(constant.clone()),
            Outcome::Value(_) => None,
        }
    }

    /// What the value folds to. `is_valid` tells which ops may be folded.
    pub fn evaluate(&mut self, folder: &Folder, is_valid: &dyn Fn(Op) -> bool, value: Value) -> Option<&Known> {
        let ir = folder.ir;
        let mut worklist = Vec::from_iter(ir.defining_op(value).map(Visit::Enter));

        while let Some(visit) = worklist.pop() {
            match visit {
                Visit::Enter(op) if !self.values.contains_key(&ir.result(op)) => {
                    // Entered at once, so that a cycle in a graph region ends.
                    self.values.extend(ir.results(op).iter().map(|&result| (result, None)));

                    worklist.push(Visit::Fold(op));
                    worklist.extend(
                        ir.operands(op).iter().filter_map(|&operand| ir.defining_op(operand)).map(Visit::Enter),
                    );
                }
                Visit::Fold(op) if is_valid(op) => self.fold(folder, op),
                Visit::Enter(_) | Visit::Fold(_) => {}
            }
        }

        self.get(value)
    }

    fn fold(&mut self, folder: &Folder, op: Op) {
        let Some(fold) = (Folder { known: Some(self), ..*folder }).fold(op) else { return };

        for (&result, outcome) in folder.results(op).iter().zip(fold.outcomes) {
            let known = Known { outcome: self.followed(folder, outcome), rule: fold.rule, assumption: None };
            self.values.insert(result, Some(Box::new(known)));
        }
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
        if self.values.is_empty() {
            return;
        }

        let mut worklist: Vec<Op> = ops.iter().copied().collect();
        while let Some(op) = worklist.pop() {
            for &result in ir.results(op) {
                if self.values.remove(&result).is_some() {
                    worklist.extend(ir.users(result));
                }
            }
        }
    }
}
