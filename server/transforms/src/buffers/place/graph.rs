//! How all the buffers of one function flow into each other, and which of them are ours to free.

use super::calls::{Breaches, Calls};
use analysis::buffers::{Buffers, Origin, Role, Step};
use indexmap::IndexMap;
use ir::{Op, Traits, Use, Value, ValueDef};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// What the memory of a value may be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Kinds {
    /// An allocation that nothing frees or keeps.
    is_loose: bool,
    /// An allocation that the function frees somewhere.
    is_tended: bool,
    /// An argument, a global or the stack.
    is_lent: bool,
    is_unknown: bool,
}

/// A buffer that is no view, together with its views.
#[derive(Default)]
pub(super) struct Node {
    /// The function has to free it or to return it.
    is_allocation: bool,
    pub uses: Vec<Op>,
    pub frees: Vec<Op>,
    pub targets: Vec<Value>,
    sources: Vec<Value>,
    kinds: Kinds,
    /// These three hold for the nodes that it flows into as well.
    escape: Option<Op>,
    is_freed: bool,
    is_returned: bool,
    /// Whether a free of it may be one that we cannot follow.
    is_freed_by_hand: bool,
}

pub struct Graph<'a> {
    pub(super) b: Buffers<'a>,
    pub(super) function: Op,
    /// In text order.
    pub(super) nodes: IndexMap<Value, Node, FxBuildHasher>,
    /// The node of each buffer.
    pub(super) bases: FxHashMap<Value, Value>,
    /// The merges that may be a part of an allocation rather than the whole.
    pub(super) parts: FxHashSet<Value>,
    returns: Vec<Op>,
}

impl<'a> Graph<'a> {
    pub fn new(b: Buffers<'a>, function: Op, calls: &Calls) -> Graph<'a> {
        Graph::of(b, function, calls, false)
    }

    pub(super) fn of(b: Buffers<'a>, function: Op, calls: &Calls, is_outside: bool) -> Graph<'a> {
        let (nodes, bases, parts, returns) = Default::default();
        let mut graph = Graph { b, function, nodes, bases, parts, returns };
        for op in [function].into_iter().chain(b.ops_of(function)) {
            let blocks = b.blocks_in(op).filter(|_| op == function || !b.has(op, Traits::FUNCTION));
            for &value in b.results(op).iter().chain(blocks.flat_map(|block| b.args(block))) {
                graph.add_node(value, calls, is_outside);
            }
            if b.parent(op) == Some(function) && b.role(op) == Some(Role::Returns) {
                graph.returns.push(op);
            }
        }
        for index in 0..graph.nodes.len() {
            graph.add_uses(index, calls, is_outside);
        }
        graph.spread_fates();
        graph.spread_kinds();
        graph
    }

    fn add_node(&mut self, value: Value, calls: &Calls, is_outside: bool) -> Option<()> {
        let (b, mut node) = (self.b, Node::default());
        match (b.is_buffer(value).then(|| b.origin_of(value))?, b.value_def(value)) {
            (Origin::View(_), _) => return None,
            (Origin::Heap, _) => node.is_allocation = true,
            (Origin::Call, ValueDef::Result(call, index))
                if calls.callee_is(call, is_outside, |callee| !callee.borrowed.contains(&(index as usize))) =>
            {
                node.is_allocation = true
            }
            (Origin::Argument | Origin::Global | Origin::Stack, _) => node.kinds.is_lent = true,
            (Origin::Call | Origin::Unknown, _) => node.kinds.is_unknown = true,
            (Origin::Merge, _) => {}
        }
        if let Some(allocation) = b.defining_op(value).filter(|_| node.is_allocation) {
            // An unknown op may give the blocks in it any meaning.
            let mut around = b.ancestors(allocation).skip(1).take_while(|&around| around != self.function);
            node.escape = around.find(|&around| {
                b.has(around, Traits::UNKNOWN | Traits::GRAPH | Traits::NO_TERMINATOR) && b.control(around).is_none()
            });
            self.parts.extend(b.ty(value).layout().filter(|_| b.origin_of(value) == Origin::Call).map(|_| value));
        }
        self.nodes.insert(value, node);
        Some(())
    }

    fn add_uses(&mut self, index: usize, calls: &Calls, is_outside: bool) {
        let (b, base) = (self.b, *self.nodes.get_index(index).expect("a node").0);
        let mut views = vec![(base, false)];
        while let Some((view, is_part)) = views.pop() {
            self.bases.insert(view, base);
            for &used @ Use { op, index: position } in b.uses(view) {
                let node = &mut self.nodes[index];
                node.uses.push(op);
                match b.step(used) {
                    Step::Inspects | Step::Accesses => {}
                    Step::Views(inner) => views.push((inner, is_part || b.role(op) != Some(Role::Casts))),
                    // Memory has to be freed in the space in which it was allocated.
                    Step::Merges(_) | Step::Returns if b.ty(view).memory_space() != b.ty(base).memory_space() => {
                        node.escape = Some(op)
                    }
                    Step::Merges(targets) => {
                        node.targets.extend(&targets);
                        self.parts.extend(targets.iter().filter(|_| is_part));
                    }
                    Step::Passes if calls.callee_is(op, is_outside, |f| !f.kept.contains(&(position as usize))) => {}
                    Step::Passes => node.escape = Some(op),
                    Step::Returns => node.is_returned = true,
                    Step::Frees => {
                        node.frees.push(op);
                        node.is_freed = true;
                    }
                    Step::MayFree => (node.is_freed, node.is_freed_by_hand) = (true, true),
                    Step::Escapes(through) => node.escape = Some(through),
                }
            }
        }
        for target in std::mem::take(&mut self.nodes[index].targets) {
            match self.nodes.get_mut(&target) {
                Some(node) => node.sources.push(base),
                None => {
                    self.nodes[index].escape = b.owner(target);
                    continue;
                }
            }
            self.nodes[index].targets.push(target);
        }
    }

    fn spread_fates(&mut self) {
        let mut pending: Vec<Value> = self.nodes.keys().copied().collect();
        while let Some(value) = pending.pop() {
            let Node { escape, is_freed, is_returned, .. } = self.nodes[&value];
            let is_news = |node: &Node| {
                escape.is_some() && node.escape.is_none()
                    || is_freed & !node.is_freed
                    || is_returned & !node.is_returned
            };
            for source in self.nodes[&value].sources.clone() {
                let node = &mut self.nodes[&source];
                pending.extend(is_news(node).then_some(source));
                node.escape = node.escape.or(escape);
                node.is_freed |= is_freed;
                node.is_returned |= is_returned;
            }
        }
    }

    fn spread_kinds(&mut self) {
        for node in self.nodes.values_mut().filter(|node| node.is_allocation) {
            // Once a buffer merges with others, a free of it rests on conditions that we do not follow.
            node.is_freed_by_hand |= node.is_freed && !node.targets.is_empty();
            node.kinds.is_unknown = node.escape.is_some();
            node.kinds.is_tended = node.is_freed;
            node.kinds.is_loose = !node.is_freed && node.escape.is_none();
        }
        let mut pending: Vec<Value> = self.nodes.keys().rev().copied().collect();
        while let Some(value) = pending.pop() {
            let (from, is_part) = (self.nodes[&value].kinds, self.parts.contains(&value));
            for target in self.nodes[&value].targets.clone() {
                let old = self.nodes[&target].kinds;
                let new = Kinds {
                    is_loose: old.is_loose | from.is_loose,
                    is_tended: old.is_tended | from.is_tended,
                    is_lent: old.is_lent | from.is_lent,
                    is_unknown: old.is_unknown | from.is_unknown,
                };
                self.nodes[&target].kinds = new;
                pending.extend((is_part && self.parts.insert(target) || new != old).then_some(target));
            }
        }
    }

    /// The returned buffers that a caller could not free, each with whether a copy would mend that and lose nothing.
    fn unowned_returns(&self) -> Vec<(Use, bool)> {
        let mut unowned = Vec::new();
        for &op in &self.returns {
            let mut taken = FxHashSet::default();
            for (index, operand) in (0..).zip(self.b.operands(op)).filter(|(_, operand)| self.b.is_buffer(**operand)) {
                let Some(base) = self.bases.get(operand) else {
                    unowned.push((Use { op, index }, false));
                    continue;
                };
                let kinds = self.nodes[base].kinds;
                let sources = self.closure([*base], |node| &node.sources);
                if kinds.is_lent || kinds.is_unknown || !taken.is_disjoint(&sources) {
                    unowned.push((Use { op, index }, !kinds.is_tended && !kinds.is_unknown));
                } else {
                    taken.extend(sources);
                }
            }
        }
        unowned
    }

    pub(super) fn closure(
        &self,
        starts: impl IntoIterator<Item = Value>,
        next: impl Fn(&Node) -> &[Value],
    ) -> FxHashSet<Value> {
        let (mut pending, mut reached): (Vec<Value>, _) = (starts.into_iter().collect(), FxHashSet::default());
        while let Some(value) = pending.pop() {
            if reached.insert(value) {
                pending.extend(next(&self.nodes[&value]));
            }
        }
        reached
    }

    /// The operands of returns that have to become copies. With `group`, only those that may be one of its buffers.
    pub fn copies(&self, group: Option<&FxHashSet<Value>>) -> Vec<Use> {
        let reached = group.map(|group| self.closure(group.iter().copied(), |node| &node.targets));
        let is_wanted = |used: &Use| {
            let base = self.bases[&self.b.operand(used.op, used.index as usize)];
            reached.as_ref().is_none_or(|reached| reached.contains(&base))
        };
        self.unowned_returns()
            .into_iter()
            .filter(|(_, can_copy)| *can_copy)
            .map(|(used, _)| used)
            .filter(is_wanted)
            .collect()
    }

    pub(super) fn breaches(&self, will_copy: bool) -> Breaches {
        let left: Vec<Use> = self
            .unowned_returns()
            .into_iter()
            .filter(|&(_, can_copy)| !(can_copy && will_copy))
            .map(|(used, _)| used)
            .collect();
        let bases = left.iter().filter_map(|used| self.bases.get(&self.b.operand(used.op, used.index as usize)));
        let returned = self.closure(bases.copied(), |node| &node.sources);
        let is_kept = |argument: &Value| {
            returned.contains(argument)
                || self.nodes.get(argument).is_some_and(|node| node.is_freed || node.escape.is_some())
        };
        let arguments = self.b.body(self.function, 0).map_or(&[][..], |body| self.b.args(body));
        let mut borrowed: FxHashSet<usize> = left.iter().map(|used| used.index as usize).collect();
        // A result that another may share, or that an op we do not know returns, is not the caller's alone.
        for op in self.b.blocks_in(self.function).filter_map(|block| self.b.last_op(block)) {
            let is_shared = |operand: &Value| {
                let base = self.bases.get(operand).copied();
                !returned.is_empty() && !returned.is_disjoint(&self.closure(base, |node| &node.sources))
            };
            let is_return = self.b.role(op) == Some(Role::Returns);
            let operands = self.b.operands(op).iter().enumerate().filter(|_| self.b.successors(op).is_empty());
            borrowed.extend(operands.filter(|(_, operand)| !is_return || is_shared(operand)).map(|(index, _)| index));
        }
        Breaches { kept: (0..arguments.len()).filter(|&index| is_kept(&arguments[index])).collect(), borrowed }
    }

    /// The allocations whose frees we can place, in text order.
    pub fn allocations(&self) -> impl Iterator<Item = Value> {
        let is_ours = |node: &Node| node.is_allocation && node.escape.is_none() && !node.is_freed_by_hand;
        self.nodes.iter().filter(move |(_, node)| is_ours(node)).map(|(&value, _)| value)
    }

    /// The allocations that have to get their frees together with `buffer`, since they merge with it.
    pub fn group(&self, buffer: Value) -> FxHashSet<Value> {
        let ours: FxHashSet<Value> = self.allocations().collect();
        let tracked = self.closure(ours.iter().copied(), |node| &node.targets);
        let (mut pending, mut reached) = (vec![buffer], FxHashSet::default());
        while let Some(value) = pending.pop() {
            if tracked.contains(&value) && reached.insert(value) {
                pending.extend(self.nodes[&value].targets.iter().chain(&self.nodes[&value].sources));
            }
        }
        &reached & &ours
    }

    /// The buffers that nothing frees and that we have to leave alone, each with the reason.
    pub fn left_alone(&self) -> impl Iterator<Item = (Value, String)> {
        self.nodes.iter().filter(|(_, node)| !node.is_freed && !node.is_returned).filter_map(|(&value, node)| {
            let callee = |op| Some(format!("`@{}`", ir::Identifier(self.b.callee_path(op)?.last()?)));
            let why = match node.escape.filter(|_| node.is_allocation) {
                Some(op) if self.b.role(op) == Some(Role::Calls) => {
                    format!("{} may free, keep or return it", callee(op)?)
                }
                Some(op) => format!("`{}` may keep it or use it later", self.b.name(op)),
                None if !node.is_allocation && self.b.origin_of(value) == Origin::Call => {
                    format!("{} may return a buffer that is not new", callee(self.b.defining_op(value)?)?)
                }
                None => return None,
            };
            Some((value, why))
        })
    }
}
