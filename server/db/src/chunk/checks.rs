//! What verification has found on each op of a chunk, kept until an edit can have changed it.

use super::splice::OpSet;
use analysis::verify::{Finding, Verifier, Watch};
use asm::{Changes, Unit};
use ir::{Code, Dominance, Op, Severity, SymbolIndex};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Default)]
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

        let is_symbol = |&op: &Op| unit.ir.symbol_name(op).is_some();
        let symbols = threads::in_parts(ops, |(), ops| Vec::from_iter(ops.iter().copied().filter(is_symbol)));
        for op in symbols.into_iter().flatten() {
            checks.symbols.add(&unit.ir, op);
        }

        let parts =
            threads::in_parts(ops, |dominance, ops| verify(unit, &checks.symbols, dominance, ops.iter().copied()));
        for part in parts {
            checks.record(part);
        }
        checks
    }

    pub fn has_error(&self, unit: &Unit, op: Op) -> bool {
        self.has_code(unit, op, |code| code.severity() == Severity::Error || code == Code::Misfit)
    }

    /// The ops that contradict a definition which may not be theirs. As with an error, nothing is rewritten around them.
    pub fn misfits(&self, unit: &Unit) -> impl Iterator<Item = Op> {
        self.faults.keys().copied().filter(|&op| self.has_code(unit, op, |code| code == Code::Misfit))
    }

    fn has_code(&self, unit: &Unit, op: Op, test: impl Fn(Code) -> bool) -> bool {
        let Some(findings) = self.faults.get(&op) else { return false };

        let mut problems: Vec<_> = unit.reading_problems(op).collect();
        unit.naming_problems(op, &mut problems);

        problems.iter().map(|problem| problem.code).chain(findings.iter().map(|finding| finding.code)).any(test)
    }

    /// Forgets the old ops. Gives the ops whose verification looked at them.
    pub(super) fn before_splice(&mut self, unit: &Unit, old: &OpSet) -> OpSet {
        let mut woken = OpSet::default();

        for &op in old {
            self.faults.remove(&op);
            self.symbols.remove(&unit.ir, op);
            for &region in unit.ir.regions(op) {
                self.dominance.forget(region);
            }
            self.wake(unit, op, &mut woken);
        }

        woken
    }

    /// Verifies the new ops, and all that the splice may have affected. Gives the ops that it verified.
    pub(super) fn after_splice(&mut self, unit: &Unit, changes: Changes, around: &[Op], mut stale: OpSet) -> OpSet {
        let ir = &unit.ir;

        for op in changes.added.iter().flat_map(|&root| ir.walk(root)).chain(changes.reheaded) {
            self.symbols.add(ir, op);
            self.wake(unit, op, &mut stale);
            stale.insert(op);
        }

        for &op in changes.affected.iter().chain(around) {
            stale.extend(self.watchers.remove(&Watch::Op(op)).into_iter().flatten());
            stale.insert(op);

            // An op's verifier looks at the operands of its terminators.
            if ir.next(op).is_none() {
                stale.extend(ir.parent(op));
            }
        }

        // New edges between blocks change what dominates what.
        if let Some(region) = changes.rewired {
            self.dominance.forget(region);
            stale.extend(ir.region_op(region).into_iter().flat_map(|owner| ir.walk(owner)));
        }

        stale.retain(|&op| ir.is_live(op));
        for op in &stale {
            self.faults.remove(op);
        }
        self.record(verify(unit, &self.symbols, &self.dominance, stale.iter().copied()));
        stale
    }

    /// Adds the ops that watch `op`, or its symbol, to `stale`.
    fn wake(&mut self, unit: &Unit, op: Op, stale: &mut FxHashSet<Op>) {
        let watches = unit.ir.symbol_name(op).map(Watch::Symbol).into_iter().chain([Watch::Op(op)]);
        stale.extend(watches.filter_map(|watch| self.watchers.remove(&watch)).flatten());
    }

    fn record(&mut self, results: Results) {
        self.faults.extend(results.faults);
        for (watch, op) in results.watches {
            self.watchers.entry(watch).or_default().insert(op);
        }
    }
}

/// What verifying some ops gives.
#[derive(Default)]
struct Results {
    faults: Vec<(Op, Vec<Finding>)>,
    watches: Vec<(Watch, Op)>,
}

fn verify(unit: &Unit, symbols: &SymbolIndex, dominance: &Dominance, ops: impl Iterator<Item = Op>) -> Results {
    let verifier = Verifier::new(&unit.ir, &pipelines::registry().hooks, symbols, dominance);
    let mut results = Results::default();
    let mut problems = Vec::new();

    for op in ops {
        problems.clear();
        problems.extend(unit.reading_problems(op));

        // An op that the parser gave up on lacks parts, which are no faults of their own.
        let is_whole = problems.iter().all(|problem| problem.code.severity() != Severity::Error);
        let mut findings = if is_whole { verifier.check(op) } else { Vec::new() };
        findings.retain(|finding| !crate::fragment::is_about_missing_module(unit, finding));
        results.watches.extend(verifier.take_watches().into_iter().map(|watch| (watch, op)));

        unit.naming_problems(op, &mut problems);
        if !problems.is_empty() || !findings.is_empty() {
            results.faults.push((op, findings));
        }
    }
    results
}
