//! All nodes of a function, and the values that go from one to another.
//!
//! An op whose region only computes one element, such as `linalg.generic`, is a single node. Other regions are opened:
//! their arguments come from their op, and the op's results from their terminators. A buffer comes from the last op
//! above that wrote to it.

use super::{NodeKind, nearest_first};
use crate::document::ChunkView;
use analysis::buffers::Role;
use analysis::effects::own_effects;
use ir::{Op, Traits, Value, ValueDef};
use ods::{Effect, Ir};
use rustc_hash::{FxHashMap, FxHashSet};

/// A value with more users than this would pull in far parts of the function, so a neighbourhood ends at it.
const FOLLOWED_USERS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Producer {
    /// Of the function.
    Argument(Value),
    Op(Op),
}

pub struct Link {
    pub from: usize,
    pub to: usize,
    pub value: Value,
}

pub struct Flow<'a> {
    ir: &'a Ir,
    function: Op,
    /// One for each node, in text order.
    pub producers: Vec<Producer>,
    nodes: FxHashMap<Producer, usize>,
    pub links: Vec<Link>,
    /// For each node, the nodes that it takes from, and those that take from it.
    inputs: Vec<Vec<usize>>,
    outputs: Vec<Vec<usize>>,
}

/// Whether the op's regions take single elements of its operands.
fn works_on_elements(ir: &Ir, op: Op) -> bool {
    let has_dims = |value: &Value| ir.ty(*value).rank().is_some_and(|rank| rank > 0);
    let mut arguments = ir.blocks_in(op).flat_map(|block| ir.args(block)).peekable();

    arguments.peek().is_some() && !arguments.any(has_dims) && ir.operands(op).iter().any(has_dims)
}

impl<'a> Flow<'a> {
    pub fn of(view: &ChunkView<'a>, function: Op) -> Flow<'a> {
        let ir = view.ir();
        let arguments = ir.body(function, 0).map_or(&[][..], |entry| ir.args(entry));
        let mut producers: Vec<Producer> = arguments.iter().copied().map(Producer::Argument).collect();

        let mut opened = FxHashSet::from_iter([function]);
        for op in ir.walk(function).skip(1) {
            let is_idle_terminator = ir.has(op, Traits::TERMINATOR) && ir.operands(op).is_empty();
            if ir.parent(op).is_some_and(|parent| opened.contains(&parent)) && !is_idle_terminator {
                producers.extend(view.unit().is_written(op).then_some(Producer::Op(op)));
                opened.extend((!works_on_elements(ir, op)).then_some(op));
            }
        }

        let nodes = producers.iter().copied().zip(0..).collect();
        let unlinked = vec![Vec::new(); producers.len()];
        let mut flow =
            Flow { ir, function, producers, nodes, links: Vec::new(), inputs: unlinked.clone(), outputs: unlinked };
        flow.link_all();
        flow
    }

    fn link_all(&mut self) {
        let ir = self.ir;
        let mut last_writers: FxHashMap<Value, usize> = FxHashMap::default();
        let mut linked = FxHashSet::default();

        for op in ir.walk(self.function).skip(1) {
            let Some(to) = self.node_of_op(op) else { continue };

            for value in ir.operands(op).iter().map(|&operand| ir.origin(operand)) {
                for from in self.sources_after(value, &last_writers) {
                    if from != to && linked.insert((from, to, value)) {
                        self.links.push(Link { from, to, value });
                        self.inputs[to].push(from);
                        self.outputs[from].push(to);
                    }
                }
            }

            for (effect, value) in own_effects(ir, &pipelines::registry().hooks, op).unwrap_or_default() {
                if let (Effect::Write, Some(value)) = (effect, value) {
                    last_writers.insert(self.viewed_buffer(value), to);
                }
            }
        }
    }

    /// As `sources`, once some buffers have been written to. A view still comes from the op that made it.
    fn sources_after(&self, value: Value, last_writers: &FxHashMap<Value, usize>) -> Vec<usize> {
        let buffer = self.viewed_buffer(value);
        let mut sources = self.sources(value);

        if let Some(&writer) = last_writers.get(&buffer).filter(|&writer| sources.iter().all(|source| source < writer))
        {
            if buffer == value {
                sources.clear();
            }
            sources.push(writer);
        }
        sources
    }

    /// The buffer that the value is a view or a cast of, or else the value.
    fn viewed_buffer(&self, value: Value) -> Value {
        let source = |&view: &Value| {
            let op = self.ir.defining_op(view).filter(|_| self.ir.ty(view).is_memref())?;
            let is_view = matches!(db::buffers(self.ir).role(op), Some(Role::Views | Role::Casts));
            self.ir.operands(op).first().copied().filter(|_| is_view)
        };
        std::iter::successors(Some(value), source).take(ir::limits::CHAIN_LENGTH).last().unwrap_or(value)
    }

    /// The nodes that a value comes from.
    fn sources(&self, value: Value) -> Vec<usize> {
        let ir = self.ir;
        let handing_on: Vec<Op> = match ir.value_def(value) {
            ValueDef::Result(op, _) => ir.blocks_in(op).filter_map(|block| ir.last_op(block)).collect(),
            ValueDef::Argument(block, _) => ir.incoming(block).to_vec(),
            ValueDef::StandIn(_) | ValueDef::Erased => Vec::new(),
        };

        let nodes: Vec<usize> =
            handing_on.iter().filter_map(|&op| self.nodes.get(&Producer::Op(op))).copied().collect();
        if nodes.is_empty() { self.node_of_definition(value).into_iter().collect() } else { nodes }
    }

    fn node_of_definition(&self, value: Value) -> Option<usize> {
        self.nodes.get(&Producer::Argument(value)).copied().or_else(|| self.node_of_op(self.ir.owner(value)?))
    }

    pub fn node_of_value(&self, value: Value) -> Option<usize> {
        self.sources(value).last().copied()
    }

    /// The node of the op, or of the nearest op around it that has one.
    pub fn node_of_op(&self, op: Op) -> Option<usize> {
        self.ir.ancestors(op).find_map(|around| self.nodes.get(&Producer::Op(around))).copied()
    }

    pub fn kind_of(&self, op: Op) -> NodeKind {
        let ir = self.ir;
        let is_last_in_function = ir.parent(op) == Some(self.function) && ir.next(op).is_none();

        if ir.has(op, Traits::CONSTANT) {
            NodeKind::Constant
        } else if is_last_in_function && ir.successors(op).is_empty() {
            NodeKind::Return
        } else {
            NodeKind::Op
        }
    }

    pub fn inputs(&self, node: usize) -> impl Iterator<Item = usize> {
        self.inputs[node].iter().copied()
    }

    /// Up to `limit` nodes that are joined to `focus`, the nearest first.
    pub fn neighbourhood(&self, focus: usize, limit: usize) -> Vec<usize> {
        let neighbours = |node: usize| {
            let sides = [&self.inputs[node], &self.outputs[node]];
            let followed = sides.into_iter().filter(|side| node == focus || side.len() <= FOLLOWED_USERS);
            followed.flat_map(|side| side.iter().take(limit / 2)).copied().collect()
        };

        let mut nodes = nearest_first(focus, neighbours, self.producers.len());
        nodes.truncate(limit);
        nodes
    }
}
