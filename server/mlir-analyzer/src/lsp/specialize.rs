//! The action that specializes a model. The protocol cannot ask for text, so a command of the editor does.

use super::Server;
use super::actions::is_within;
use super::worker::{Open, Urgency, failed};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    CodeAction, CodeActionContext, CodeActionKind, Command, Position, Range, TextDocumentIdentifier, WorkspaceEdit,
};

/// Its arguments are the parameters of `mlir/specialize` without the sizes, and the question to ask for them.
const COMMAND: &str = "mlir-analyzer.specialize";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SpecializeParams {
    text_document: TextDocumentIdentifier,
    position: Position,
    /// The version of the text that the position is in.
    version: Option<i32>,
    sizes: String,
}

#[derive(Serialize)]
pub struct Specialized {
    edit: WorkspaceEdit,
}

impl Open {
    pub(super) fn specialize_action(&self, range: Range, context: &CodeActionContext) -> Option<CodeAction> {
        let kind = CodeActionKind::REFACTOR_REWRITE;
        let is_wanted = context.only.as_ref().is_none_or(|only| only.iter().any(|wanted| is_within(&kind, wanted)));
        if !is_wanted || !self.session.abilities().commands.iter().any(|known| known == COMMAND) {
            return None;
        }

        let ide::Specialization { offset, title, prompt } = self.document.specialization(self.offset(range.start))?;
        let params =
            json!({ "textDocument": { "uri": self.uri }, "position": self.position(offset), "version": self.version });
        let command = Command::new(title.clone(), COMMAND.into(), Some(vec![params, json!(prompt)]));

        Some(CodeAction { title, kind: Some(kind), command: Some(command), ..Default::default() })
    }
}

impl Server {
    pub async fn specialize(&self, params: SpecializeParams) -> Result<Specialized> {
        let SpecializeParams { text_document, position, version, sizes } = params;

        let specializing = self.ask(&text_document.uri, Urgency::Aside, move |open| {
            if version.is_some_and(|version| version != open.version) {
                return Err(failed("the file has changed since the action was offered"));
            }

            let edits = open.document.specialize(open.offset(position), &sizes);
            Ok(Specialized { edit: open.workspace_edit(edits.map_err(|failure| failed(failure.to_string()))?) })
        });
        self.with_progress("Specialize", specializing).await
    }
}
