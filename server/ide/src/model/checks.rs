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
    pub fn new(unit: &Unit) -> Checks {
        let mut checks = Checks { symbols: SymbolIndex::new(&unit.ir, unit.root), ..Checks::default() };
        checks.check(unit, unit.ir.walk(unit.root));
        checks
    }

    pub fn check(&mut self, unit: &Unit, ops: impl Iterator<Item = Op>) {
        let verifier = Verifier::new(&unit.ir, &dialects::registry().hooks, &self.symbols, &self.dominance);
        let mut problems = Vec::new();
        for op in ops {
            problems.clear();
            problems.extend(unit.reading_problems(op));
            let is_whole = problems.iter().all(|problem| problem.code.severity() != Severity::Error);
            unit.naming_problems(op, &mut problems);
            let findings = if is_whole { verifier.check(op) } else { Vec::new() };
            for watch in verifier.take_watches() {
                self.watchers.entry(watch).or_default().insert(op);
            }
            if !problems.is_empty() || !findings.is_empty() {
                self.faults.insert(op, findings);
            } else if !self.faults.is_empty() {
                self.faults.remove(&op);
            }
        }
    }
}
