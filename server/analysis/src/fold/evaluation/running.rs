//! The values that only the evaluator finds, such as those of calls and loops, and what they depend on.

use super::{Entry, Evaluation, Known, Means};
use crate::execution::{Datum, Limits, Machine, Partial, Reason, Run, Stop, Surroundings};
use crate::fold::{Context, Folder, Outcome};
use ir::{Attr, Name, Op, Traits, Value, limits};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Default)]
pub(super) struct Runs {
    /// The ops that were run, by the values from around them that they read and by the symbols that they looked up.
    /// An op that is gone may stay listed, since forgetting too much does no harm.
    by_value: FxHashMap<Value, FxHashSet<Op>>,
    by_symbol: FxHashMap<Name, FxHashSet<Op>>,
    /// The ops with regions that were run.
    with_regions: FxHashSet<Op>,
    /// The values that are known but for their poison, as an empty tensor is.
    partial: FxHashMap<Value, Partial>,
}

impl Runs {
    /// The ops whose runs may have gone through one of these.
    pub fn outdated_by(&mut self, ir: &Ir, ops: &FxHashSet<Op>) -> Vec<Op> {
        let mut outdated = Vec::new();
        if self.by_symbol.is_empty() && self.with_regions.is_empty() {
            return outdated;
        }

        let mut seen = FxHashSet::default();
        for &op in ops {
            for around in ir.ancestors(op).take_while(|&around| seen.insert(around)) {
                outdated.extend(self.with_regions.take(&around));
                outdated
                    .extend(ir.symbol_name(around).and_then(|name| self.by_symbol.remove(&name)).into_iter().flatten());
            }
        }

        outdated.retain(|&op| ir.is_live(op));
        outdated
    }

    /// Adds the ops that read the value to the worklist.
    pub fn forget(&mut self, ir: &Ir, value: Value, worklist: &mut Vec<Op>) {
        if !self.partial.is_empty() {
            self.partial.remove(&value);
        }
        if !self.by_value.is_empty() {
            worklist.extend(self.by_value.remove(&value).into_iter().flatten().filter(|&op| ir.is_live(op)));
        }
    }
}

/// The values from around an op that its regions use. `None` if it is not one that may be run.
pub(super) fn captured_values(means: Means, op: Op) -> Option<Vec<Value>> {
    let Folder { ir, hooks, .. } = means.folder;
    if !means.runs_ops || ir.regions(op).is_empty() || hooks.semantics.executors.get(ir, op).is_empty() {
        return None;
    }

    let inner: FxHashSet<Op> = ir.walk(op).take(limits::SHOWN_OPS + 1).collect();
    if inner.len() > limits::SHOWN_OPS {
        return None;
    }

    let is_captured = |value: &Value| ir.owner(*value).is_none_or(|owner| !inner.contains(&owner));
    Some(inner.iter().flat_map(|&user| ir.operands(user)).copied().filter(is_captured).collect())
}

/// What a run may know, and what it has asked for.
struct Inputs<'a> {
    evaluation: &'a Evaluation,
    folder: Folder<'a>,
    values: RefCell<FxHashSet<Value>>,
    symbols: RefCell<FxHashSet<Name>>,
}

impl Surroundings for Inputs<'_> {
    fn datum(&self, value: Value) -> Option<Datum> {
        self.values.borrow_mut().insert(value);

        if let Some(partial) = self.evaluation.runs.partial.get(&value) {
            return Some(Datum::Partial(Rc::new(partial.clone())));
        }
        let constant = self.folder.constant(value)?;
        Datum::of_constant(&self.folder.hooks.semantics, constant, self.folder.ty(value)).ok()
    }

    fn note_symbol(&self, name: Name) {
        self.symbols.borrow_mut().insert(name);
    }
}

impl Evaluation {
    fn inputs<'a>(&'a self, folder: Folder<'a>) -> Inputs<'a> {
        let folder = Folder { context: Context::Showing(self), ..folder };
        Inputs { evaluation: self, folder, values: RefCell::default(), symbols: RefCell::default() }
    }

    /// For an op that no fold covers.
    pub(super) fn run(&mut self, means: Means, op: Op) {
        let Folder { ir, hooks, .. } = means.folder;

        let has_executor = !hooks.semantics.executors.get(ir, op).is_empty();
        if !means.runs_ops || ir.has(op, Traits::CONSTANT) || !(has_executor || means.folder.has_folds(op)) {
            return;
        }

        let is_at_hand = |operand: &Value| self.is_constant(ir, *operand) || self.runs.partial.contains_key(operand);
        let missing = ir.operands(op).iter().copied().find(|operand| !is_at_hand(operand));

        // A call or a region may do without some of its operands.
        let is_worth_running = match ir.regions(op) {
            [] => missing.is_none() || ir.callee_path(op).is_some() && ir.operands(op).iter().any(is_at_hand),
            _ => captured_values(means, op).is_some(),
        };
        if !is_worth_running || ir.results(op).iter().all(|&result| ir.ty(result).is_memref()) {
            let is_buffer = |result: Value| ir.ty(result).is_memref();
            for &result in ir.results(op).iter().filter(|&&result| !is_buffer(result)) {
                let obstacle = missing.map_or(result, |operand| self.obstacle(operand));
                self.values[result] = Some(Entry { known: None, obstacle });
            }
            return;
        }
        if !means.budget.allows_run() {
            return self.postponed.push(op);
        }

        let inputs = self.inputs(means.folder);
        let outcome = execute(means, &inputs, op);
        let (values, symbols) = (inputs.values.take(), inputs.symbols.take());
        self.note_dependencies(ir, op, values, symbols);

        match outcome {
            Ok(results) => {
                ir.results(op).iter().zip(results).for_each(|(&result, datum)| self.keep(means.folder, result, datum))
            }
            Err(stop) if stop.reason == Reason::Interrupted => {
                means.budget.exhaust();
                self.postponed.push(op);
            }
            Err(stop) => {
                let unknown = Datum::Unknown(Rc::new(stop));
                ir.results(op).iter().for_each(|&result| self.keep(means.folder, result, unknown.clone()));
            }
        }
    }

    fn note_dependencies(&mut self, ir: &Ir, op: Op, values: FxHashSet<Value>, symbols: FxHashSet<Name>) {
        for name in symbols {
            self.runs.by_symbol.entry(name).or_default().insert(op);
        }

        // Operands have def-use edges already.
        for value in values.into_iter().filter(|value| !ir.operands(op).contains(value)) {
            self.runs.by_value.entry(value).or_default().insert(op);
        }
        if !ir.regions(op).is_empty() {
            self.runs.with_regions.insert(op);
        }
    }

    fn keep(&mut self, folder: Folder, result: Value, datum: Datum) {
        let ir = folder.ir;
        let mut entry = Entry { known: None, obstacle: result };

        match datum {
            Datum::Constant(constant) if has_indefinite_member(&folder, &constant) => {}
            Datum::Constant(constant) => {
                let rule = "running the op gives it";
                entry.known = Some(Box::new(Known { outcome: Outcome::Constant(constant), rule, assumption: None }));
            }
            Datum::Partial(partial) => {
                let operands = ir.defining_op(result).map_or(&[][..], |op| ir.operands(op));
                let origin = operands.iter().find(|operand| self.runs.partial.contains_key(operand));
                entry.obstacle = origin.map_or(result, |&operand| self.obstacle(operand));
                self.runs.partial.insert(result, Partial::clone(&partial));
            }
            Datum::Unknown(stop) => {
                if let Reason::Input(input) = stop.reason {
                    entry.obstacle = self.obstacle(input);
                }
            }
            Datum::Poison | Datum::Buffer(_) => {}
        }

        self.values[result] = Some(entry);
    }

    /// Why a result that is its own obstacle is not known.
    pub fn explain(&self, means: Means, result: Value) -> Option<Stop> {
        let ir = means.folder.ir;
        let op = ir.defining_op(result).filter(|_| means.budget.allows_run())?;
        let own_stop = |reason: Reason| Some(Stop { op: Some(op), ..reason.into() });

        let has_executor = !means.folder.hooks.semantics.executors.get(ir, op).is_empty();
        if has_executor && !ir.regions(op).is_empty() && captured_values(means, op).is_none() {
            return own_stop(Reason::Limit(format!("{} ops in a region", limits::SHOWN_OPS)));
        }

        let position = ir.results(op).iter().position(|&own| own == result)?;
        match execute(means, &self.inputs(means.folder), op).map(|results| results[position].clone()) {
            Err(stop) => Some(stop),
            Ok(Datum::Unknown(stop)) => Some(Stop::clone(&stop)),
            Ok(Datum::Poison) => own_stop(Reason::Open("gives poison")),
            Ok(Datum::Partial(_)) => own_stop(Reason::Open("gives elements that are poison or not set")),
            Ok(Datum::Constant(_) | Datum::Buffer(_)) => None,
        }
    }
}

fn execute(means: Means, inputs: &Inputs, op: Op) -> Run<Vec<Datum>> {
    let mut machine = Machine::new(means.folder, means.is_valid, Limits::SHOWN);
    machine.surroundings = Some(inputs);
    machine.is_wanted = means.budget.is_wanted;

    let results = machine.execute(op);
    means.budget.spend_steps(machine.steps().min(limits::SHOWN_STEPS));
    results
}

/// The evaluator takes all that is undefined for poison, which says too much to be shown.
fn has_indefinite_member(folder: &Folder, constant: &Attr) -> bool {
    let is_indefinite =
        |member| folder.hooks.semantics.indefinite.contains(member) || has_indefinite_member(folder, member);
    constant.as_array().unwrap_or_default().iter().any(is_indefinite)
}
