//! The verdict on each op of a chunk, kept until an edit can have changed it.

use asm::Unit;
use ir::{Dominance, Op, Severity, SymbolIndex};
use passes::verify::{Finding, Verifier, Watch};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Checks {
    pub symbols: SymbolIndex,
    pub dominance: Dominance,
    /// The ops with anything to report. Problems of the text and its names are asked of the unit again when they are
    /// shown, so that no offset is stored here.
    pub faults: FxHashMap<Op, Vec<Finding>>,
    watchers: FxHashMap<Watch, FxHashSet<Op>>,
}

impl Checks {
    pub fn new(unit: &Unit, ops: &[Op]) -> Checks {
        let mut checks = Checks::default();
        ops.iter().for_each(|&op| checks.symbols.add(&unit.ir, op));
        let parts = ir::in_parts(ops, |dominance, ops| verdicts(unit, &checks.symbols, dominance, ops.iter().copied()));
        parts.into_iter().for_each(|part| checks.record(part));
        checks
    }

    pub fn has_error(&self, unit: &Unit, op: Op) -> bool {
        self.faults.get(&op).is_some_and(|findings| {
            let mut problems: Vec<_> = unit.reading_problems(op).collect();
            unit.naming_problems(op, &mut problems);
            let mut codes =
                problems.iter().map(|problem| problem.code).chain(findings.iter().map(|finding| finding.code));
            codes.any(|code| code.severity() == Severity::Error)
        })
    }

    /// To be called before `ops` are erased. Adds the ops whose verdict depends on them to `stale`.
    pub fn remove(&mut self, unit: &Unit, ops: &FxHashSet<Op>, stale: &mut FxHashSet<Op>) {
        for &op in ops {
            self.faults.remove(&op);
            self.symbols.remove(&unit.ir, op);
            unit.ir.regions(op).iter().for_each(|&region| self.dominance.forget(region));
            self.wake(unit, op, stale);
        }
    }

    /// Adds the new op, and the ops whose verdict depends on it, to `stale`.
    pub fn add(&mut self, unit: &Unit, op: Op, stale: &mut FxHashSet<Op>) {
        self.symbols.add(&unit.ir, op);
        self.wake(unit, op, stale);
        stale.insert(op);
    }

    fn wake(&mut self, unit: &Unit, op: Op, stale: &mut FxHashSet<Op>) {
        let watches = unit.ir.symbol_name(op).map(Watch::Symbol).into_iter().chain([Watch::Op(op)]);
        stale.extend(watches.filter_map(|watch| self.watchers.remove(&watch)).flatten());
    }

    /// Adds the ops that watch one whose operands or contents have changed to `stale`.
    pub fn wake_watchers(&mut self, op: Op, stale: &mut FxHashSet<Op>) {
        stale.extend(self.watchers.remove(&Watch::Op(op)).into_iter().flatten());
    }

    pub fn check(&mut self, unit: &Unit, ops: impl Iterator<Item = Op>) {
        let ops = ops.inspect(|op| drop(self.faults.remove(op)));
        let verdicts = verdicts(unit, &self.symbols, &self.dominance, ops);
        self.record(verdicts);
    }

    fn record(&mut self, verdicts: Verdicts) {
        self.faults.extend(verdicts.faults);
        for (watch, op) in verdicts.watches {
            self.watchers.entry(watch).or_default().insert(op);
        }
    }
}

#[derive(Default)]
struct Verdicts {
    faults: Vec<(Op, Vec<Finding>)>,
    watches: Vec<(Watch, Op)>,
}

fn verdicts(unit: &Unit, symbols: &SymbolIndex, dominance: &Dominance, ops: impl Iterator<Item = Op>) -> Verdicts {
    let verifier = Verifier::new(&unit.ir, &dialects::registry().hooks, symbols, dominance);
    let (mut verdicts, mut problems) = (Verdicts::default(), Vec::new());
    for op in ops {
        problems.clear();
        problems.extend(unit.reading_problems(op));
        let is_whole = problems.iter().all(|problem| problem.code.severity() != Severity::Error);
        unit.naming_problems(op, &mut problems);
        let findings = if is_whole { verifier.check(op) } else { Vec::new() };
        verdicts.watches.extend(verifier.take_watches().into_iter().map(|watch| (watch, op)));
        if !problems.is_empty() || !findings.is_empty() {
            verdicts.faults.push((op, findings));
        }
    }
    verdicts
}
