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

/// Which IR an op's handle is of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Home {
    /// The IR that is being rewritten.
    Rewritten,
    /// The file that this is an excerpt of.
    Source,
}

type Located = (Op, Home);

#[derive(Default)]
pub struct Calls {
    /// By the call.
    callees: FxHashMap<Located, Located>,
    /// By the function.
    breaches: FxHashMap<Located, Breaches>,
}

fn ir_of<'a>(rewriter: &'a Rewriter, home: Home) -> (Buffers<'a>, &'a SymbolIndex) {
    match rewriter.source {
        Some(source) if home == Home::Source => (Buffers { ir: source.ir, hooks: rewriter.hooks }, source.symbols),
        _ => (rewriter.buffers(), &rewriter.symbols),
    }
}

fn callee_of(rewriter: &Rewriter, (call, home): Located) -> Option<Located> {
    let (buffers, symbols) = ir_of(rewriter, home);
    let callee = symbols.resolve(&buffers, call, buffers.callee_path(call)?)?;
    if !buffers.has(callee, Traits::FUNCTION) {
        return None;
    }

    // An excerpt has the functions that it calls without their bodies.
    let is_hollow = home == Home::Rewritten && buffers.children(callee).next().is_none();
    match rewriter.source.and_then(|source| source.originals.get(&callee)) {
        Some(&original) if is_hollow => Some((original, Home::Source)),
        _ => Some((callee, home)),
    }
}

impl Calls {
    /// For the calls in `functions`, which are about to get their deallocations, and copies if `will_copy`.
    pub fn new(rewriter: &Rewriter, functions: &[Op], will_copy: bool) -> Calls {
        let mut calls = Calls::default();
        let placed: IndexSet<Located> = functions.iter().map(|&function| (function, Home::Rewritten)).collect();

        let mut reached = placed.clone();
        let callers = calls.follow(rewriter, &mut reached);

        // All start blameless, which also settles recursion. A function that nothing calls matters to no one.
        let mut worklist = reached;
        worklist.retain(|function| callers.contains_key(function));

        while !worklist.is_empty() {
            for function @ (op, home) in std::mem::take(&mut worklist).into_iter().rev() {
                let (buffers, _) = ir_of(rewriter, home);
                let found = Graph::of(buffers, op, &calls, home).breaches(will_copy && placed.contains(&function));

                if calls.add_breaches(function, found) {
                    worklist.extend(callers[&function].iter().filter(|caller| callers.contains_key(caller)));
                }
            }
        }
        calls
    }

    /// Adds to `functions` all that they hand buffers to or get buffers from. Gives the callers of each.
    fn follow(&mut self, rewriter: &Rewriter, functions: &mut IndexSet<Located>) -> FxHashMap<Located, Vec<Located>> {
        let mut callers: FxHashMap<Located, Vec<Located>> = FxHashMap::default();
        let mut visited = 0;

        while let Some(&caller @ (function, home)) = functions.get_index(visited) {
            visited += 1;

            let (buffers, _) = ir_of(rewriter, home);
            let has_buffers =
                |op: Op| buffers.operands(op).iter().chain(buffers.results(op)).any(|&value| buffers.is_buffer(value));

            for call in buffers.ops_of(function).filter(|&op| has_buffers(op) && buffers.role(op) == Some(Role::Calls))
            {
                if let Some(callee) = callee_of(rewriter, (call, home)) {
                    self.callees.insert((call, home), callee);
                    callers.entry(callee).or_default().push(caller);
                    functions.insert(callee);
                }
            }
        }
        callers
    }

    /// Gives whether any is new.
    fn add_breaches(&mut self, function: Located, found: Breaches) -> bool {
        let known = self.breaches.entry(function).or_default();
        let before = known.clone();

        known.kept.extend(found.kept);
        known.borrowed.extend(found.borrowed);
        *known != before
    }

    /// Whether the callee is known, and only borrows its argument at `position`.
    pub(super) fn only_borrows(&self, call: Located, position: usize) -> bool {
        self.callee_is(call, |breaches| !breaches.kept.contains(&position))
    }

    /// Whether the callee is known, and its result at `position` is a new buffer.
    pub(super) fn returns_new(&self, call: Located, position: usize) -> bool {
        self.callee_is(call, |breaches| !breaches.borrowed.contains(&position))
    }

    fn callee_is(&self, call: Located, holds: impl Fn(&Breaches) -> bool) -> bool {
        self.callees.get(&call).is_some_and(|callee| self.breaches.get(callee).is_none_or(holds))
    }
}
