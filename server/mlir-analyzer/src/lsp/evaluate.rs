//! The requests behind the editors' Evaluate.

use super::Server;
use super::worker::{Open, Urgency, failed};
use ide::{Entry, RunOptions, RunRefusal};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{Position, Range, TextDocumentIdentifier};

/// A result stands in a message, and may have millions of elements.
const RESULT_CHARS: usize = 400;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FunctionParams {
    text_document: TextDocumentIdentifier,
    /// Any line of the function.
    line: u32,
    #[serde(default)]
    arguments: Vec<String>,
}

#[derive(Serialize)]
pub struct Signature {
    name: String,
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    r#type: String,
    example: String,
}

#[derive(Serialize)]
pub struct Evaluation {
    /// The version that the positions are in.
    version: i32,
    values: Vec<InlineValue>,
    results: Vec<String>,
    output: String,
    /// Without it, the function has returned.
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<Stop>,
}

#[derive(Serialize)]
struct InlineValue {
    position: Position,
    text: String,
}

#[derive(Serialize)]
struct Stop {
    range: Range,
    message: String,
}

fn shortened(result: String) -> String {
    result.char_indices().nth(RESULT_CHARS).map(|(end, _)| format!("{}…", &result[..end])).unwrap_or(result)
}

impl Open {
    fn refused(&self, refusal: RunRefusal) -> Error {
        failed(match refusal {
            RunRefusal::Request(message) => message,
            RunRefusal::Invalid(errors) => {
                format!("line {} has an error: {}", self.position(errors[0].range.start).line + 1, errors[0].message)
            }
        })
    }

    fn signature(&self, line: u32) -> Result<Signature> {
        let (name, parameters) =
            self.document.parameters(Entry::AtLine(line)).map_err(|refusal| self.refused(refusal))?;
        let parameter = |ide::Parameter { name, ty, example }| Parameter { name, r#type: ty, example };
        Ok(Signature { name, parameters: parameters.into_iter().map(parameter).collect() })
    }

    fn evaluate(&self, line: u32, arguments: &[String], is_wanted: &dyn Fn() -> bool) -> Result<Evaluation> {
        let options = RunOptions { traces: true, is_wanted, ..RunOptions::default() };
        let outcome =
            self.document.run(Entry::AtLine(line), arguments, &options).map_err(|refusal| self.refused(refusal))?;

        let value = |value: ide::InlineValue| InlineValue { position: self.position(value.offset), text: value.text };
        let stop =
            |stopped: &ide::Stopped| Stop { range: self.range(&stopped.range), message: stopped.message.clone() };
        Ok(Evaluation {
            version: self.version,
            values: outcome.inline_values.into_iter().map(value).collect(),
            stop: outcome.results.as_ref().err().map(stop),
            results: outcome.results.into_iter().flatten().map(shortened).collect(),
            output: outcome.output,
        })
    }
}

impl Server {
    pub async fn parameters(&self, params: FunctionParams) -> Result<Signature> {
        self.ask(&params.text_document.uri, Urgency::Always, move |open| open.signature(params.line)).await
    }

    pub async fn evaluate(&self, params: FunctionParams) -> Result<Evaluation> {
        // Cancelling the request drops this future, and with it the only strong reference.
        let request = Arc::new(());
        let watcher = Arc::downgrade(&request);

        let run = move |open: &Open| open.evaluate(params.line, &params.arguments, &|| watcher.strong_count() > 0);
        self.with_progress("Evaluate", self.ask(&params.text_document.uri, Urgency::Aside, run)).await
    }
}
