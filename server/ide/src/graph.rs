//! The data flow of a function, or a part of it, as nodes and edges.

mod flow;

use crate::document::ChunkView;
use crate::markdown::shortened;
use crate::{Document, TextRange};
use flow::{Flow, Producer};
use ir::{Type, Value, join};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// More nodes than this cannot be read in one picture, and take long to lay out.
pub const SHOWN_NODES: usize = 120;
const LABEL_BYTES: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum NodeKind {
    Argument,
    Constant,
    Op,
    Return,
}

pub struct Node {
    pub kind: NodeKind,
    /// The op's name, with its callee if it has one.
    pub label: String,
    /// The values that it defines.
    pub names: String,
    /// The op's or the argument's name.
    pub name_range: TextRange,
    /// All the text that the node stands for.
    pub range: TextRange,
    /// Whether some of the nodes that it is joined to are left out.
    pub has_hidden_neighbours: bool,
}

pub struct Edge {
    /// Indices of nodes.
    pub from: usize,
    pub to: usize,
    /// The shape and element type.
    pub label: String,
}

pub struct Graph {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// How many nodes there would be without a limit.
    pub total: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Function,
    /// What the value at the offset, or else the op there, is computed from.
    Dependencies,
}

/// `4x?xf32` for a tensor or a buffer.
fn edge_label(ty: Type) -> String {
    let dim = |&dim: &i64| if dim < 0 { "?".into() } else { dim.to_string() };
    let shape = dialects::support::cost::dialect_shape(ty);

    let label = match shape.or(ty.dims().filter(|_| !ty.is_vector()).map(|dims| (dims, ty.element()))) {
        _ if ty.is_unknown() => String::new(),
        Some((dims, element)) => join(dims.iter().map(dim).chain([element.to_string()]), "x"),
        None => ty.to_string(),
    };
    shortened(&label, LABEL_BYTES)
}

/// The nodes that can be reached from `start`, the nearest first.
fn nearest_first(start: usize, neighbours: impl Fn(usize) -> Vec<usize>, count: usize) -> Vec<usize> {
    let mut is_seen = vec![false; count];
    let mut queue = VecDeque::from([start]);
    let mut reached = Vec::new();

    is_seen[start] = true;
    while let Some(node) = queue.pop_front() {
        reached.push(node);
        queue.extend(neighbours(node).into_iter().filter(|&next| !std::mem::replace(&mut is_seen[next], true)));
    }
    reached
}

impl ChunkView<'_> {
    fn node(&self, flow: &Flow, producer: Producer) -> Node {
        let unit = self.unit();
        let ir = self.ir();

        let (kind, label, names, name, whole) = match producer {
            Producer::Argument(value) => {
                let name = unit.definition_span(value).unwrap_or_default();
                (NodeKind::Argument, self.written_name(value), String::new(), name, name)
            }
            Producer::Op(op) => {
                let callee = ir.callee_path(op).and_then(<[_]>::last).map(|callee| format!(" @{callee}"));
                let label = format!("{}{}", ir.name(op), callee.unwrap_or_default());
                let names = join(ir.results(op).iter().map(|&result| self.written_name(result)), ", ");
                (flow.kind_of(op), label, names, unit.name_span(op), unit.span(op))
            }
        };

        Node {
            kind,
            label: shortened(&label, LABEL_BYTES),
            names: shortened(&names, LABEL_BYTES),
            name_range: self.range(name),
            range: self.range(whole),
            has_hidden_neighbours: false,
        }
    }

    fn value_at_cursor(&self, offset: u32) -> Option<Value> {
        if let (crate::cursor::Target::Value(value), _) = self.target_at(offset)? { Some(value) } else { None }
    }

    fn graph(&self, offset: u32, extent: Extent, limit: usize) -> Option<Graph> {
        let op = self.op_on_line(offset)?;
        let function = self.ir().ancestors(op).find(|&around| self.is_function_with_body(around))?;
        let flow = Flow::of(self, function);

        let value = self.value_at_cursor(offset).filter(|_| extent == Extent::Dependencies);
        let focus = value.and_then(|value| flow.node_of_value(value)).or_else(|| flow.node_of_op(op)).unwrap_or(0);
        let count = flow.producers.len();

        let mut title = self.symbol_label(function);
        let mut wanted = match extent {
            _ if count == 0 => Vec::new(),
            Extent::Function if count <= limit => (0..count).collect(),
            Extent::Function => flow.neighbourhood(focus, limit),
            Extent::Dependencies => nearest_first(focus, |node| flow.inputs(node).collect(), count),
        };
        if let (Extent::Dependencies, Some(&producer)) = (extent, flow.producers.get(focus)) {
            let node = self.node(&flow, producer);
            title = format!("{} in {title}", if node.names.is_empty() { node.label } else { node.names });
        }

        let total = if extent == Extent::Function { count } else { wanted.len() };
        wanted.truncate(limit);
        wanted.sort();
        Some(Graph { title, total, ..self.subgraph(&flow, &wanted, extent) })
    }

    fn subgraph(&self, flow: &Flow, wanted: &[usize], extent: Extent) -> Graph {
        let indices: FxHashMap<usize, usize> = wanted.iter().copied().zip(0..).collect();
        let mut nodes: Vec<Node> = wanted.iter().map(|&node| self.node(flow, flow.producers[node])).collect();
        let mut edges = Vec::new();

        for link in &flow.links {
            match (indices.get(&link.from), indices.get(&link.to)) {
                (Some(&from), Some(&to)) => edges.push(Edge { from, to, label: edge_label(self.ir().ty(link.value)) }),
                (None, Some(&to)) => nodes[to].has_hidden_neighbours = true,
                (Some(&from), None) if extent == Extent::Function => nodes[from].has_hidden_neighbours = true,
                _ => {}
            }
        }
        Graph { title: String::new(), total: nodes.len(), nodes, edges }
    }
}

impl Document {
    /// Of the function around the offset. If that has more than `limit` nodes, those nearest to the offset are given.
    pub fn graph(&self, offset: usize, extent: Extent, limit: usize) -> Option<Graph> {
        let (view, offset) = self.view_at(offset);
        view.graph(offset, extent, limit)
    }

    /// Each function's name with its `@`, and the range of the function.
    pub fn functions(&self) -> Vec<(String, TextRange)> {
        let mut all = Vec::new();
        for view in self.views() {
            all.extend(view.functions().map(|op| (view.symbol_label(op), view.range(view.unit().span(op)))));
        }
        all
    }

    /// Where the first value of that name is defined in the op at the offset. The name has its `%`.
    pub fn value_named(&self, name: &str, offset: usize) -> Option<usize> {
        let (view, offset) = self.view_at(offset);
        let unit = view.unit();
        let mut values = unit.ir.walk(unit.op_at(offset)?).flat_map(|op| unit.defined_values(op));

        let (value, _) =
            values.find(|(_, own)| name.strip_prefix('%') == Some(&own.name) || own.to_string() == name)?;
        Some(view.range(unit.definition_span(value)?).start)
    }
}
