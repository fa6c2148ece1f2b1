//! The lifetime faults of each buffer, kept until an edit touches an op on its way.

use super::Chunk;
use super::splice::OpSet;
use analysis::buffers::{Buffers, Origin};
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
    /// The buffers whose verdict rests on something other than themselves. An entry may outlive its reason.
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

    fn remove(&mut self, item: T) -> Option<()> {
        let function = self.functions.remove(&item)?;
        let members = self.members.get_mut(&function)?;
        members.remove(&item);
        members.is_empty().then(|| drop(self.members.remove(&function)))
    }
}

pub fn buffers(ir: &Ir) -> Buffers<'_> {
    Buffers { ir, hooks: &pipelines::registry().hooks }
}

impl Lifetimes {
    pub(super) fn before_splice(&mut self, ir: &Ir, old: &OpSet) {
        for &op in old {
            self.touch(ir, op);
        }
    }

    /// To be called for each op that is new, has changed or is about to be erased.
    fn touch(&mut self, ir: &Ir, op: Op) {
        let b = buffers(ir);
        for value in ir.operands(op).iter().chain(ir.results(op)).map(|&value| ir.origin(value)) {
            if b.is_buffer(value) {
                self.dirty.insert(b.base(value));
                self.dirty.extend(self.through.remove(&value).into_iter().flatten());
            }
        }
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
            let others = self.sites.remove(&finding.op).into_iter().flatten().filter(|&other| other != buffer);
            let others: SmallVec<_> = others.collect();
            self.sites.extend((!others.is_empty()).then_some((finding.op, others)));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sites.is_empty() && self.unfreed.members.is_empty()
    }

    /// The ops that have findings, each at least once.
    pub fn ops<'a>(&'a self, ir: &'a Ir) -> impl Iterator<Item = Op> + 'a {
        let leaks = self.unfreed.members.iter().flat_map(|(&function, buffers)| {
            let are_few = buffers.len() <= limits::LEAKS;
            let each = buffers.iter().take(if are_few { limits::LEAKS } else { 0 });
            each.filter_map(|&buffer| ir.defining_op(buffer)).chain((!are_few).then_some(function))
        });
        self.sites.keys().copied().chain(leaks)
    }

    pub fn findings(&self, ir: &Ir, op: Op) -> Vec<Finding> {
        let faults = self.sites.get(&op).into_iter().flatten().flat_map(|buffer| &self.faults[buffer]);
        let mut findings: Vec<Finding> = faults.filter(|finding| finding.op == op).cloned().collect();
        // Before deallocation, no function frees anything.
        let code = |function| if self.frees.members.contains_key(&function) { Code::Leak } else { Code::NeverFreed };
        if let Some(many) = self.unfreed.members.get(&op).filter(|buffers| buffers.len() > limits::LEAKS) {
            let message = format!("{} buffers of this function are never freed", many.len());
            findings.push(Finding::new(op, code(op), message).at(Anchor::Attr("sym_name")));
        }
        if let Some(&buffer) = ir.results(op).first()
            && let Some(&function) = self.unfreed.functions.get(&buffer)
            && self.unfreed.members[&function].len() <= limits::LEAKS
        {
            let message = format!("{} is never freed", buffers(ir).spelt(buffer));
            findings.push(Finding::new(op, code(function), message).at(Anchor::Definition(buffer)));
        }
        findings
    }
}

impl Chunk {
    /// Checks the buffers of these ops, whose verdicts are in, and those of the ops that were touched before.
    pub(super) fn check_lifetimes(&mut self, ops: &[Op]) {
        let (mut lifetimes, b) = (std::mem::take(&mut self.lifetimes), buffers(&self.unit.ir));
        for &op in ops {
            lifetimes.touch(&b, op);
            if let Some(function) = (b.is_free(op) && self.is_valid(op)).then(|| b.function_of(op)).flatten() {
                lifetimes.frees.insert(op, function);
            }
        }
        for buffer in std::mem::take(&mut lifetimes.dirty) {
            lifetimes.forget(buffer);
            let is_checked = b.is_buffer(buffer) && b.owner(buffer).is_some_and(|owner| b.is_live(owner));
            if !is_checked || matches!(b.origin_of(buffer), Origin::View(_)) {
                continue;
            }
            let verdict = b.check(buffer, &self.checks.symbols, &self.checks.dominance, &|op| self.is_valid(op));
            for alias in verdict.aliases.into_iter().filter(|&alias| alias != buffer) {
                lifetimes.through.entry(alias).or_default().insert(buffer);
            }
            for watch in verdict.watches {
                lifetimes.watchers.entry(watch).or_default().insert(buffer);
            }
            if let Some(function) = b.owner(buffer).filter(|_| verdict.is_never_freed).and_then(|op| b.function_of(op))
            {
                lifetimes.unfreed.insert(buffer, function);
            }
            for finding in &verdict.findings {
                let site = lifetimes.sites.entry(finding.op).or_default();
                site.extend((!site.contains(&buffer)).then_some(buffer));
            }
            lifetimes.faults.extend((!verdict.findings.is_empty()).then_some((buffer, verdict.findings)));
        }
        self.lifetimes = lifetimes;
    }
}
