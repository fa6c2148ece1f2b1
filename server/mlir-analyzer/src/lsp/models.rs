//! The requests about whole models: an op's source, statistics, the data flow, and the text without its weights.

use super::Server;
use super::worker::{Open, Urgency, failed};
use ide::SourcePosition;
use ide::graph::{self, Extent, Node};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Location, Position, Range, TextDocumentIdentifier, TextDocumentPositionParams};

#[derive(Deserialize)]
pub struct GraphParams {
    #[serde(flatten)]
    place: TextDocumentPositionParams,
    /// Whether only what the value at the position depends on is wanted.
    #[serde(default)]
    dependencies: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentParams {
    text_document: TextDocumentIdentifier,
}

impl Open {
    /// A link that opens the file at the position, if the file can be found.
    pub(super) fn source_address(&self, position: &SourcePosition) -> Option<String> {
        Some(format!("{}#L{},{}", self.linked_file(&position.file)?.as_str(), position.line, position.column))
    }

    fn source(&self, offset: usize) -> Result<Location> {
        let positions = self.document.source_positions(offset);
        let likeliest = positions.first().ok_or_else(|| failed("no location here names a source file"))?;

        let location_of = |position: &SourcePosition| {
            let start = Position::new(position.line.saturating_sub(1), position.column.saturating_sub(1));
            Some(Location::new(self.linked_file(&position.file)?, Range::new(start, start)))
        };
        let missing =
            || failed(format!("the source is {}:{}, but there is no such file", likeliest.file, likeliest.line));
        positions.iter().find_map(location_of).ok_or_else(missing)
    }

    fn node(&self, node: &Node) -> Value {
        json!({
            "kind": format!("{:?}", node.kind).to_lowercase(),
            "label": node.label,
            "names": node.names,
            "range": self.range(&node.range),
            "nameRange": self.range(&node.name_range),
            "hasHiddenNeighbours": node.has_hidden_neighbours,
        })
    }

    fn graph(&self, position: Position, extent: Extent) -> Value {
        let Some(graph) = self.document.graph(self.offset(position), extent, graph::SHOWN_NODES) else {
            return Value::Null;
        };

        let nodes: Value = graph.nodes.iter().map(|node| self.node(node)).collect();
        let edge = |edge: &graph::Edge| json!({"from": edge.from, "to": edge.to, "label": edge.label});
        let edges: Value = graph.edges.iter().map(edge).collect();
        json!({"title": graph.title, "nodes": nodes, "edges": edges, "total": graph.total})
    }

    /// Of a log, only the dump at the offset is counted.
    fn statistics(&self, offset: usize) -> Result<Value> {
        let is_log = self.document.log().is_some();
        let functions = if is_log { self.document.statistics_around(offset) } else { self.document.statistics() };
        if functions.is_empty() {
            return Err(failed("there is no function here"));
        }

        Ok(json!({"text": ir::join(functions.iter().map(|function| function.plain_text()), "\n")}))
    }
}

impl Server {
    pub async fn source(&self, params: TextDocumentPositionParams) -> Result<Location> {
        self.ask(&params.text_document.uri, Urgency::Always, move |open| open.source(open.offset(params.position)))
            .await
    }

    pub async fn statistics(&self, params: TextDocumentPositionParams) -> Result<Value> {
        let count = move |open: &Open| open.statistics(open.offset(params.position));
        self.with_progress("Counting", self.ask(&params.text_document.uri, Urgency::Aside, count)).await
    }

    pub async fn graph(&self, GraphParams { place, dependencies }: GraphParams) -> Result<Value> {
        let extent = if dependencies { Extent::Dependencies } else { Extent::Function };
        self.ask(&place.text_document.uri, Urgency::Always, move |open| Ok(open.graph(place.position, extent))).await
    }

    /// The document need not be open, since an editor does not hand a very large file to us.
    pub async fn without_constants(&self, params: DocumentParams) -> Result<Value> {
        let text = self.text_of(&params.text_document.uri).await?;

        let shorten = tokio::task::spawn_blocking(move || json!({"text": ide::without_large_constants(&text)}));
        self.with_progress("Reading MLIR", shorten).await.map_err(|_| Error::internal_error())
    }
}
