//! `mlir-analyzer graph`.

use super::{input, output};
use anyhow::{Context, Result, ensure};
use ide::graph::{self, Extent, Node, NodeKind};
use ide::{Document, Encoding, Position};
use project::Projects;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Graph {
    /// The function to draw; by default each one
    #[arg(long, value_name = "@NAME")]
    function: Option<String>,
    /// Draw only what this value depends on
    #[arg(long, value_name = "%NAME")]
    value: Option<String>,
    /// Draw the function around this line, or if that is large the neighbourhood of the line's op
    #[arg(long, conflicts_with_all = ["function", "value"], value_parser = clap::value_parser!(u32).range(1..))]
    line: Option<u32>,
    /// A file, or - for standard input
    path: PathBuf,
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn node_attributes(node: &Node) -> String {
    let label = if node.names.is_empty() { node.label.clone() } else { format!("{}\n{}", node.label, node.names) };
    let shape = match node.kind {
        NodeKind::Argument | NodeKind::Return => ", shape=ellipse",
        NodeKind::Constant => ", shape=note",
        NodeKind::Op => "",
    };

    format!("label={}{shape}{}", quoted(&label), if node.has_hidden_neighbours { ", style=dashed" } else { "" })
}

fn dot(graph: &graph::Graph) -> String {
    let mut text = format!("digraph {} {{\n  node [shape=box];\n", quoted(&graph.title));

    for (index, node) in graph.nodes.iter().enumerate() {
        text += &format!("  n{index} [{}];\n", node_attributes(node));
    }
    for edge in &graph.edges {
        text += &format!("  n{} -> n{} [label={}];\n", edge.from, edge.to, quoted(&edge.label));
    }
    text + "}\n"
}

fn with_sigil(sigil: char, name: &str) -> String {
    format!("{sigil}{}", name.strip_prefix(sigil).unwrap_or(name))
}

impl Graph {
    pub fn run(&self, projects: &Projects) -> Result<ExitCode> {
        let document = input::document(&self.path, projects)?;

        for graph in self.graphs(&document)? {
            output::print(&dot(&graph))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn graphs(&self, document: &Document) -> Result<Vec<graph::Graph>> {
        if let Some(line) = self.line {
            let offset = document.offset(Position { line: line - 1, column: 0 }, Encoding::Utf8);
            let graph = document.graph(offset, Extent::Function, graph::SHOWN_NODES);
            return Ok(vec![graph.with_context(|| format!("line {line} is in no function"))?]);
        }

        let mut functions = document.functions();
        ensure!(!functions.is_empty(), "{} defines no function", input::display_name(&self.path));
        if let Some(wanted) = self.function.as_ref().map(|name| with_sigil('@', name)) {
            functions.retain(|(name, _)| *name == wanted);
            ensure!(!functions.is_empty(), "there is no function `{wanted}` with a body");
        }

        let ranges = functions.into_iter().map(|(_, range)| range);
        let Some(value) = self.value.as_ref().map(|name| with_sigil('%', name)) else {
            return Ok(ranges.filter_map(|range| document.graph(range.start, Extent::Function, usize::MAX)).collect());
        };

        let offsets = ranges.filter_map(|range| document.value_named(&value, range.start));
        let graphs: Vec<_> =
            offsets.filter_map(|offset| document.graph(offset, Extent::Dependencies, usize::MAX)).collect();
        ensure!(!graphs.is_empty(), "there is no value `{value}`");
        Ok(graphs)
    }
}
