//! Code actions and the preview.

use super::Server;
use super::worker::{Open, Urgency, failed};
use ide::ActionKind;
use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

/// Where an action was offered.
#[derive(Serialize, Deserialize)]
struct Origin {
    uri: Uri,
    version: i32,
    range: Range,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreviewParams {
    text_document: TextDocumentIdentifier,
    passes: Vec<String>,
}

#[derive(Serialize)]
pub struct Preview {
    text: String,
    /// The version that the text was made from, and the edits that make it.
    version: i32,
    edits: Vec<TextEdit>,
    /// What was left undone, and why.
    notes: Vec<String>,
}

fn kind_of(action: &ide::Action) -> CodeActionKind {
    match action.kind {
        ActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
        ActionKind::Source(pass) => format!("source.mlir.{pass}").into(),
    }
}

impl Open {
    pub fn code_actions(&self, range: Range, only: Option<&[CodeActionKind]>) -> CodeActionResponse {
        let is_within = |kind: &CodeActionKind, wanted: &CodeActionKind| {
            format!("{}.", kind.as_str()).starts_with(&format!("{}.", wanted.as_str()))
        };
        let convert = |action: ide::Action| {
            let kind = Some(kind_of(&action))
                .filter(|kind| only.is_none_or(|only| only.iter().any(|wanted| is_within(kind, wanted))))?;
            let edits = match action.edits {
                None if self.session.abilities().resolves_edits => None,
                // This client cannot ask later, so slow edits are built only if it has asked for their kind.
                None if only.is_some() || self.document.is_small() => Some(
                    self.document
                        .resolve_action(self.text_range(range), &action.title)
                        .ok()
                        .filter(|edits| !edits.is_empty())?,
                ),
                edits => Some(edits?),
            };
            let origin = Origin { uri: self.uri.clone(), version: self.version, range };
            Some(CodeActionOrCommand::CodeAction(CodeAction {
                title: action.title,
                kind: Some(kind),
                is_preferred: action.fixes.is_some().then_some(true),
                diagnostics: action.fixes.map(|fixed| vec![self.diagnostic(fixed)]),
                data: serde_json::to_value(origin).ok().filter(|_| edits.is_none()),
                edit: edits.map(|edits| self.workspace_edit(edits)),
                ..Default::default()
            }))
        };
        self.document.actions(self.text_range(range)).into_iter().filter_map(convert).collect()
    }
}

impl Server {
    pub async fn resolve_action(&self, mut action: CodeAction) -> Result<CodeAction> {
        let Some(data) = action.data.take() else { return Ok(action) };
        let origin: Origin = serde_json::from_value(data).map_err(|error| Error::invalid_params(error.to_string()))?;
        let title = action.title.clone();
        let edit = self.ask(&origin.uri, Urgency::Aside, move |open| {
            if open.version != origin.version {
                return Err(Error::content_modified());
            }
            let edits = open
                .document
                .resolve_action(open.text_range(origin.range), &title)
                .map_err(|failure| failed(failure.to_string()))?;
            Ok(open.workspace_edit(edits))
        });
        Ok(CodeAction { edit: Some(self.with_progress(&action.title, edit).await?), ..action })
    }

    pub async fn preview(&self, params: PreviewParams) -> Result<Preview> {
        let find = |name: &String| {
            let known = || ir::join(ide::passes().iter().map(|pass| pass.name), ", ");
            let unknown = || Error::invalid_params(format!("there is no pass `{name}`; the passes are {}", known()));
            ide::find_pass(name.trim_start_matches('-')).ok_or_else(unknown)
        };
        let pipeline = params.passes.iter().map(find).collect::<Result<Vec<_>>>()?;
        let preview = self.ask(&params.text_document.uri, Urgency::Aside, move |open| {
            let rewritten = open.document.rewritten(&pipeline);
            let notes = rewritten.failures.iter().map(ToString::to_string).chain(rewritten.remarks).collect();
            let text = ide::apply_edits(&open.document.text(), &rewritten.edits);
            Ok(Preview { text, version: open.version, edits: open.text_edits(rewritten.edits), notes })
        });
        self.with_progress("Preview", preview).await
    }
}
