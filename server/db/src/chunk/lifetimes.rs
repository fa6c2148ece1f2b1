//! The lifetime faults of each buffer, kept until an edit touches an op on its way.

use super::Chunk;
use super::splice::OpSet;
use analysis::buffers::{Buffers, Lifetime, Origin};
use analysis::verify::{Anchor, Finding, Watch};
use ir::{Code, Op, Value, limits};
use ods::Ir;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Default)]
pub struct Lifetimes {
    /// The faults of each buffer that has any, and the buffers that have one at each op.
    faults: FxHashMap<Value, Vec<Finding>>,
    sites: FxHashMap<Op, SmallVec<[Value; 1]>>,
    /// The buffers that are never freed, and the ops that free one.
    unfreed: ByFunction<Value>,
    frees: ByFunction<Op>,
    /// The buffers whose lifetime rests on something other than themselves. An entry may outlive its reason.
    through: FxHashMap<Value, FxHashSet<Value>>,
    watchers: FxHashMap<Watch, FxHashSet<Value>>,
    dirty: FxHashSet<Value>,
}

#[derive(Clone)]
struct ByFunction<T> {
    members: FxHashMap<Op, FxHashSet<T>>,
    functions: FxHashMap<T, Op>,
}

impl<T> Default for ByFunction<T> {
    fn default() -> Self {
        ByFunction { members: FxHashMap::default(), functions: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> ByFunction<T> {
    fn insert(&mut self, item: T, function: Op) {
        self.functions.insert(item, function);
        self.members.entry(function).or_default().insert(item);
    }

    fn remove(&mut self, item: T) {
        let Some(function) = self.functions.remove(&item) else { return };

        let members = self.members.entry(function).or_default();
        members.remove(&item);
        if members.is_empty() {
            self.members.remove(&function);
        }
    }
}

pub fn buffers(ir: &Ir) -> Buffers<'_> {
    Buffers { ir, hooks: &pipelines::registry().hooks }
}

impl Lifetimes {
    pub(super) fn before_splice(&mut self, ir: &Ir, old: &OpSet, dropped_arguments: &[Value]) {
        self.dirty.extend(dropped_arguments.iter().filter(|&&argument| buffers(ir).is_buffer(argument)));

        for &op in old {
            self.touch(ir, op);
        }
    }

    /// To be called for each op that is new, has changed or is about to be erased.
    fn touch(&mut self, ir: &Ir, op: Op) {
        let buffers = buffers(ir);

        let values = ir.operands(op).iter().chain(ir.results(op)).map(|&value| ir.origin(value));
        for buffer in values.filter(|&value| buffers.is_buffer(value)) {
            self.dirty.insert(buffers.base(buffer));
            self.dirty.extend(self.through.remove(&buffer).into_iter().flatten());
        }

        // Most files have no buffers, and pay for no lookup.
        if !self.watchers.is_empty() {
            let watches = ir.symbol_name(op).map(Watch::Symbol).into_iter().chain([Watch::Op(op)]);
            self.dirty.extend(watches.filter_map(|watch| self.watchers.remove(&watch)).flatten());
        }
        if !self.frees.functions.is_empty() {
            self.frees.remove(op);
        }
    }

    fn forget(&mut self, buffer: Value) {
        self.unfreed.remove(buffer);

        for finding in self.faults.remove(&buffer).into_iter().flatten() {
            let mut others = self.sites.remove(&finding.op).unwrap_or_default();
            others.retain(|other| *other != buffer);
            if !others.is_empty() {
                self.sites.insert(finding.op, others);
            }
        }
    }

    fn record(&mut self, buffers: Buffers, buffer: Value, lifetime: Lifetime) {
        for alias in lifetime.aliases.into_iter().filter(|&alias| alias != buffer) {
            self.through.entry(alias).or_default().insert(buffer);
        }
        for watch in lifetime.watches {
            self.watchers.entry(watch).or_default().insert(buffer);
        }

        if lifetime.is_never_freed
            && let Some(function) = buffers.owner(buffer).and_then(|allocation| buffers.function_of(allocation))
        {
            self.unfreed.insert(buffer, function);
        }

        for finding in &lifetime.findings {
            let site = self.sites.entry(finding.op).or_default();
            if !site.contains(&buffer) {
                site.push(buffer);
            }
        }
        if !lifetime.findings.is_empty() {
            self.faults.insert(buffer, lifetime.findings);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sites.is_empty() && self.unfreed.members.is_empty()
    }

    /// The ops that have findings, each at least once.
    pub fn ops(&self, ir: &Ir) -> Vec<Op> {
        let mut ops: Vec<Op> = self.sites.keys().copied().collect();

        for (&function, unfreed) in &self.unfreed.members {
            if unfreed.len() > limits::LEAKS {
                ops.push(function);
            } else {
                ops.extend(unfreed.iter().filter_map(|&buffer| ir.defining_op(buffer)));
            }
        }
        ops
    }

    pub fn findings(&self, ir: &Ir, op: Op) -> Vec<Finding> {
        let faults = self.sites.get(&op).into_iter().flatten().flat_map(|buffer| &self.faults[buffer]);
        let mut findings: Vec<Finding> = faults.filter(|finding| finding.op == op).cloned().collect();

        findings.extend(self.many_leaks(op));
        findings.extend(self.leak(ir, op));
        findings
    }

    /// Before deallocation, no function frees anything, and that deserves no warning.
    fn leak_code(&self, function: Op) -> Code {
        if self.frees.members.contains_key(&function) { Code::Leak } else { Code::NeverFreed }
    }

    /// One finding on a function, in the place of very many on its allocations.
    fn many_leaks(&self, function: Op) -> Option<Finding> {
        let count = self.unfreed.members.get(&function)?.len();
        if count <= limits::LEAKS {
            return None;
        }

        let message = format!("{count} buffers of this function are never freed");
        Some(Finding::new(function, self.leak_code(function), message).at(Anchor::Attr("sym_name")))
    }

    fn leak(&self, ir: &Ir, allocation: Op) -> Option<Finding> {
        let buffer = *ir.results(allocation).first()?;
        let function = *self.unfreed.functions.get(&buffer)?;
        if self.unfreed.members[&function].len() > limits::LEAKS {
            return None;
        }

        let message = format!("{} is never freed", buffers(ir).spelt(buffer));
        Some(Finding::new(allocation, self.leak_code(function), message).at(Anchor::Definition(buffer)))
    }
}

impl Chunk {
    /// Checks the buffers of these ops, which have been verified, and those of the ops that were touched before.
    pub(super) fn with_lifetimes_of(&self, ops: &[Op], mut lifetimes: Lifetimes) -> Lifetimes {
        let buffers = buffers(&self.unit.ir);

        for &op in ops {
            lifetimes.touch(&buffers, op);
            if buffers.is_free(op)
                && self.is_valid(op)
                && let Some(function) = buffers.function_of(op)
            {
                lifetimes.frees.insert(op, function);
            }
        }

        for buffer in std::mem::take(&mut lifetimes.dirty) {
            lifetimes.forget(buffer);

            // A view is checked with its base.
            let still_exists =
                buffers.is_buffer(buffer) && buffers.owner(buffer).is_some_and(|owner| buffers.is_live(owner));
            if still_exists && !matches!(buffers.origin_of(buffer), Origin::View(_)) {
                let lifetime =
                    buffers.check(buffer, &self.checks.symbols, &self.checks.dominance, &|op| self.is_valid(op));
                lifetimes.record(buffers, buffer, lifetime);
            }
        }

        lifetimes
    }
}
