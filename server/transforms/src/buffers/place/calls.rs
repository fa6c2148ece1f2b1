//! Which functions keep to the rule that a caller owns what it passes and what is returned to it.

use super::Graph;
use crate::Rewriter;
use analysis::buffers::{Buffers, Role};
use indexmap::IndexSet;
use ir::{Op, SymbolIndex, Traits};
use rustc_hash::{FxHashMap, FxHashSet};

/// Where a function breaks the rule. One that is only declared is taken to keep it.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Breaches {
    /// The positions of the arguments that it may free, keep or return.
    pub kept: FxHashSet<usize>,
    /// The positions of the results that may not be new buffers.
    pub borrowed: FxHashSet<usize>,
}

/// A function, and whether it is in the file from which the IR being rewritten is an excerpt.
type Function = (Op, bool);

#[derive(Default)]
pub struct Calls {
    /// By the call, and whether that is outside the excerpt.
    callees: FxHashMap<Function, Function>,
    breaches: FxHashMap<Function, Breaches>,
}

impl Calls {
    /// For the calls in `functions`, which are about to get their deallocations, and copies if `will_copy`.
    pub fn new(r: &Rewriter, functions: &[Op], will_copy: bool) -> Calls {
        let world = |is_outside: bool| -> (Buffers, &SymbolIndex) {
            match r.source.filter(|_| is_outside) {
                Some(source) => (Buffers { ir: source.ir, hooks: r.hooks }, source.symbols),
                None => (r.buffers(), &r.symbols),
            }
        };
        let placed: FxHashSet<Function> = functions.iter().map(|&function| (function, false)).collect();
        let (mut calls, mut callers) = (Calls::default(), FxHashMap::<Function, Vec<Function>>::default());
        let (mut reached, mut next) = (IndexSet::<Function>::from_iter(functions.iter().map(|&op| (op, false))), 0);
        while let Some(&caller @ (function, is_outside)) = reached.get_index(next) {
            next += 1;
            let (b, symbols) = world(is_outside);
            let has_buffers = |op: Op| b.operands(op).iter().chain(b.results(op)).any(|&value| b.is_buffer(value));
            for call in b.ops_of(function).filter(|&op| has_buffers(op) && b.role(op) == Some(Role::Calls)) {
                let Some(path) = b.callee_path(call) else { continue };
                let near = symbols.resolve(&b, call, path).map(|callee| (callee, is_outside));
                // An excerpt has the functions that it calls without their bodies.
                let is_hollow = |&(callee, _): &Function| !is_outside && b.children(callee).next().is_none();
                let far = || Some((*r.source?.originals.get(&near.filter(is_hollow)?.0)?, true));
                if let Some(callee) = far().or(near).filter(|&(op, far)| world(far).0.has(op, Traits::FUNCTION)) {
                    calls.callees.insert((call, is_outside), callee);
                    callers.entry(callee).or_default().push(caller);
                    reached.insert(callee);
                }
            }
        }
        // All start blameless, which also settles recursion.
        reached.retain(|function| callers.contains_key(function));
        while !reached.is_empty() {
            for function in std::mem::take(&mut reached).into_iter().rev() {
                let graph = Graph::of(world(function.1).0, function.0, &calls, function.1);
                let found = graph.breaches(will_copy && placed.contains(&function));
                let known = calls.breaches.entry(function).or_default();
                let before = known.clone();
                known.kept.extend(found.kept);
                known.borrowed.extend(found.borrowed);
                if *known != before {
                    reached.extend(callers[&function].iter().filter(|caller| callers.contains_key(caller)));
                }
            }
        }
        calls
    }

    /// Whether `holds` for the callee, which must be known.
    pub(super) fn callee_is(&self, call: Op, is_outside: bool, holds: impl Fn(&Breaches) -> bool) -> bool {
        self.callees.get(&(call, is_outside)).is_some_and(|callee| self.breaches.get(callee).is_none_or(holds))
    }
}
