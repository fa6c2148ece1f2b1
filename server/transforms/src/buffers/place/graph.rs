//! How all the buffers of one function flow into each other, and which of them are ours to free.

use super::calls::{Calls, Home};
use analysis::buffers::{Buffers, Origin, Role, Step};
use indexmap::IndexMap;
use ir::{Identifier, Op, Traits, Use, Value, ValueDef};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// What the memory of a value may be. It spreads forward, to the values that this one merges into.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Kinds {
    /// An allocation that the function frees somewhere.
    pub is_tended: bool,
    /// An argument, a global or the stack.
    pub is_lent: bool,
    pub is_unknown: bool,
}

impl Kinds {
    fn or(self, other: Kinds) -> Kinds {
        Kinds {
            is_tended: self.is_tended || other.is_tended,
            is_lent: self.is_lent || other.is_lent,
            is_unknown: self.is_unknown || other.is_unknown,
        }
    }
}

/// What may become of a value's memory. It spreads backward, to the values that merge into this one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fate {
    /// An op through which it goes where we cannot follow.
    pub escape: Option<Op>,
    pub is_freed: bool,
    is_returned: bool,
}

impl Fate {
    fn or(self, other: Fate) -> Fate {
        Fate {
            escape: self.escape.or(other.escape),
            is_freed: self.is_freed || other.is_freed,
            is_returned: self.is_returned || other.is_returned,
        }
    }
}

/// A buffer that is no view, together with its views.
#[derive(Default)]
pub(super) struct Node {
    /// The function has to free it or to return it.
    is_allocation: bool,
    pub uses: Vec<Op>,
    pub frees: Vec<Op>,
    /// The nodes that it merges into, and those that merge into it.
    pub targets: Vec<Value>,
    pub sources: Vec<Value>,
    pub kinds: Kinds,
    pub fate: Fate,
    /// Whether a free of it may be one that we cannot follow.
    is_freed_by_hand: bool,
}

pub struct Graph<'a> {
    pub(super) buffers: Buffers<'a>,
    pub(super) function: Op,
    /// In text order.
    pub(super) nodes: IndexMap<Value, Node, FxBuildHasher>,
    /// The node of each buffer.
    pub(super) bases: FxHashMap<Value, Value>,
    /// The merges that may be a part of an allocation rather than the whole.
    pub(super) parts: FxHashSet<Value>,
}

impl<'a> Graph<'a> {
    pub fn new(buffers: Buffers<'a>, function: Op, calls: &Calls) -> Graph<'a> {
        Graph::of(buffers, function, calls, Home::Rewritten)
    }

    pub(super) fn of(buffers: Buffers<'a>, function: Op, calls: &Calls, home: Home) -> Graph<'a> {
        let mut graph = Graph {
            buffers,
            function,
            nodes: IndexMap::default(),
            bases: FxHashMap::default(),
            parts: FxHashSet::default(),
        };

        for op in [function].into_iter().chain(buffers.ops_of(function)) {
            let mut values = buffers.results(op).to_vec();
            if op == function || !buffers.has(op, Traits::FUNCTION) {
                values.extend(buffers.blocks_in(op).flat_map(|block| buffers.ir.args(block)));
            }

            for value in values.into_iter().filter(|&value| buffers.is_buffer(value)) {
                graph.add_node(value, calls, home);
            }
        }

        let bases: Vec<Value> = graph.nodes.keys().copied().collect();
        for base in bases {
            let targets = graph.add_uses(base, calls, home);
            graph.add_merges(base, targets);
        }

        graph.spread_fates();
        graph.spread_kinds();
        graph
    }

    fn add_node(&mut self, value: Value, calls: &Calls, home: Home) {
        let buffers = self.buffers;
        let mut node = Node::default();

        match (buffers.origin_of(value), buffers.value_def(value)) {
            (Origin::View(_), _) => return,
            (Origin::Heap, _) => node.is_allocation = true,
            (Origin::Call, ValueDef::Result(call, index)) if calls.returns_new((call, home), index as usize) => {
                node.is_allocation = true;
                // The callee may have returned a view of what it allocated.
                if buffers.ty(value).layout().is_some() {
                    self.parts.insert(value);
                }
            }
            (Origin::Argument | Origin::Global | Origin::Stack, _) => node.kinds.is_lent = true,
            (Origin::Call | Origin::Unknown, _) => node.kinds.is_unknown = true,
            (Origin::Merge, _) => {}
        }

        if node.is_allocation {
            node.fate.escape = buffers.defining_op(value).and_then(|allocation| self.unfollowed_around(allocation));
        }
        self.nodes.insert(value, node);
    }

    /// An op around `op` that may give the blocks in it any meaning.
    fn unfollowed_around(&self, op: Op) -> Option<Op> {
        let buffers = self.buffers;
        let unordered = Traits::UNKNOWN_OR_FOREIGN | Traits::GRAPH | Traits::NO_TERMINATOR;

        let mut between = buffers.ancestors(op).skip(1).take_while(|&around| around != self.function);
        between.find(|&around| buffers.has(around, unordered) && buffers.control(around).is_none())
    }

    /// Notes the uses of the buffer and of its views. Gives the values that they merge into.
    fn add_uses(&mut self, base: Value, calls: &Calls, home: Home) -> Vec<Value> {
        let buffers = self.buffers;
        let node = &mut self.nodes[&base];
        let mut targets = Vec::new();

        // Each view, and whether it may be only a part of the buffer.
        let mut worklist = vec![(base, false)];
        while let Some((view, is_part)) = worklist.pop() {
            self.bases.insert(view, base);
            // Memory has to be freed in the space in which it was allocated.
            let has_moved = buffers.ty(view).memory_space() != buffers.ty(base).memory_space();

            for &used @ Use { op, index } in buffers.uses(view) {
                node.uses.push(op);

                match buffers.step(used) {
                    Step::Inspects | Step::Accesses => {}
                    Step::Views(inner) => worklist.push((inner, is_part || buffers.role(op) != Some(Role::Casts))),
                    Step::Merges(_) | Step::Returns if has_moved => node.fate.escape = Some(op),
                    Step::Merges(merges) => {
                        targets.extend(&merges);
                        if is_part {
                            self.parts.extend(merges);
                        }
                    }
                    Step::Passes if calls.only_borrows((op, home), index as usize) => {}
                    Step::Passes => node.fate.escape = Some(op),
                    Step::Returns => node.fate.is_returned = true,
                    Step::Frees => {
                        node.frees.push(op);
                        node.fate.is_freed = true;
                    }
                    Step::MayFree => {
                        node.fate.is_freed = true;
                        node.is_freed_by_hand = true;
                    }
                    Step::Escapes(through) => node.fate.escape = Some(through),
                }
            }
        }
        targets
    }

    fn add_merges(&mut self, base: Value, targets: Vec<Value>) {
        for target in targets {
            if let Some(node) = self.nodes.get_mut(&target) {
                node.sources.push(base);
                self.nodes[&base].targets.push(target);
            } else {
                self.nodes[&base].fate.escape = self.buffers.owner(target);
            }
        }
    }

    fn spread_fates(&mut self) {
        let mut worklist: Vec<Value> = self.nodes.keys().copied().collect();

        while let Some(value) = worklist.pop() {
            let fate = self.nodes[&value].fate;

            for source in self.nodes[&value].sources.clone() {
                let old = self.nodes[&source].fate;
                if old.or(fate) != old {
                    self.nodes[&source].fate = old.or(fate);
                    worklist.push(source);
                }
            }
        }
    }

    fn spread_kinds(&mut self) {
        for node in self.nodes.values_mut().filter(|node| node.is_allocation) {
            // Once a buffer merges with others, a free of it rests on conditions that we do not follow.
            node.is_freed_by_hand |= node.fate.is_freed && !node.targets.is_empty();
            node.kinds.is_unknown = node.fate.escape.is_some();
            node.kinds.is_tended = node.fate.is_freed;
        }

        let mut worklist: Vec<Value> = self.nodes.keys().rev().copied().collect();
        while let Some(value) = worklist.pop() {
            let kinds = self.nodes[&value].kinds;
            let is_part = self.parts.contains(&value);

            for target in self.nodes[&value].targets.clone() {
                let old = self.nodes[&target].kinds;
                self.nodes[&target].kinds = old.or(kinds);

                let became_part = is_part && self.parts.insert(target);
                if became_part || old.or(kinds) != old {
                    worklist.push(target);
                }
            }
        }
    }

    /// The nodes that `next` leads to in any number of steps, with those at the start.
    pub(super) fn closure(
        &self,
        starts: impl IntoIterator<Item = Value>,
        next: impl Fn(&Node) -> &[Value],
    ) -> FxHashSet<Value> {
        let mut worklist: Vec<Value> = starts.into_iter().collect();
        let mut reached = FxHashSet::default();

        while let Some(value) = worklist.pop() {
            if reached.insert(value) {
                worklist.extend(next(&self.nodes[&value]));
            }
        }
        reached
    }

    /// The allocations whose frees we can place, in text order.
    pub fn allocations(&self) -> impl Iterator<Item = Value> {
        let is_ours = |node: &Node| node.is_allocation && node.fate.escape.is_none() && !node.is_freed_by_hand;
        self.nodes.iter().filter(move |(_, node)| is_ours(node)).map(|(&value, _)| value)
    }

    /// The allocations that have to get their frees together with `buffer`, since they merge with it.
    pub fn group(&self, buffer: Value) -> FxHashSet<Value> {
        let ours: FxHashSet<Value> = self.allocations().collect();
        let tracked = self.closure(ours.iter().copied(), |node| &node.targets);

        let mut worklist = vec![buffer];
        let mut connected = FxHashSet::default();
        while let Some(value) = worklist.pop() {
            if tracked.contains(&value) && connected.insert(value) {
                let node = &self.nodes[&value];
                worklist.extend(node.targets.iter().chain(&node.sources));
            }
        }

        &connected & &ours
    }

    /// The buffers that nothing frees and that we have to leave alone, each with the reason.
    pub fn left_alone(&self) -> impl Iterator<Item = (Value, String)> {
        let unfreed = self.nodes.iter().filter(|(_, node)| !node.fate.is_freed && !node.fate.is_returned);
        unfreed.filter_map(|(&value, node)| Some((value, self.reason_to_leave(value, node)?)))
    }

    fn reason_to_leave(&self, value: Value, node: &Node) -> Option<String> {
        let buffers = self.buffers;
        let callee = |call| Some(format!("`@{}`", Identifier(buffers.callee_path(call)?.last()?)));

        if !node.is_allocation {
            let call = buffers.defining_op(value).filter(|&op| buffers.role(op) == Some(Role::Calls))?;
            return Some(format!("{} may return a buffer that is not new", callee(call)?));
        }

        let escape = node.fate.escape?;
        Some(if buffers.role(escape) == Some(Role::Calls) {
            format!("{} may free, keep or return it", callee(escape)?)
        } else {
            format!("`{}` may keep it or use it later", buffers.name(escape))
        })
    }
}
