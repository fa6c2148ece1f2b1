//! Code actions and the preview.

use super::Server;
use super::compiler::run_compiler;
use super::worker::{Open, Urgency, failed};
use ide::{ActionKind, Note, Resolved};
use serde::{Deserialize, Serialize};
use toolchain::{Compiler, CompilerPreview};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionOrCommand, CodeActionResponse, CodeActionTriggerKind,
    MessageType, Position, Range, TextDocumentIdentifier, TextEdit, Uri,
};

/// An action shows no more notes than this, since each is a message of its own.
const MAX_MESSAGES: usize = 2;

/// Which action was offered, and where.
#[derive(Serialize, Deserialize)]
struct Origin {
    id: String,
    uri: Uri,
    version: i32,
    range: Range,
    /// Whether the editor runs it unasked, as on each save. It then shows no messages.
    #[serde(default)]
    is_automatic: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PreviewParams {
    text_document: TextDocumentIdentifier,
    passes: Vec<String>,
    /// Whether the passes are those of the user's compiler.
    #[serde(default)]
    compiler: bool,
    /// For those: a line of the one chunk to take.
    line: Option<u32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    text: String,
    /// For the compiler's passes: what it prints without them. There are no edits then, as they would lose comments.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<String>,
    /// The version that the text was made from, and the edits that make it.
    version: i32,
    edits: Vec<TextEdit>,
    /// What was left undone or assumed, each as a sentence that starts with its line.
    notes: Vec<String>,
    /// The place of each note.
    note_ranges: Vec<Range>,
}

fn kind_of(action: &ide::Action) -> CodeActionKind {
    match action.kind {
        ActionKind::QuickFix => CodeActionKind::QUICKFIX,
        ActionKind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
        ActionKind::Source(pass) => format!("source.mlir.{pass}").into(),
    }
}

/// Whether `kind` is `wanted`, or one of the kinds below it.
pub(super) fn is_within(kind: &CodeActionKind, wanted: &CodeActionKind) -> bool {
    let rest = kind.as_str().strip_prefix(wanted.as_str());
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn find_pass(name: &str) -> Result<ide::Pass> {
    ide::find_pass(name.trim_start_matches('-')).ok_or_else(|| {
        let known = ir::join(ide::passes().iter().map(|pass| pass.name), ", ");
        Error::invalid_params(format!("there is no pass `{name}`; the passes are {known}"))
    })
}

impl Open {
    pub fn code_actions(&self, range: Range, context: &CodeActionContext) -> CodeActionResponse {
        // An editor asks after every key, and no edit may rest on a model that lags behind the text.
        if !self.document.is_read() {
            return Vec::new();
        }

        let actions = self.document.actions(self.text_range(range));
        let offered = actions.into_iter().filter_map(|action| self.code_action(action, range, context));
        let offered = self.specialize_action(range, context).into_iter().chain(offered);
        offered.map(CodeActionOrCommand::CodeAction).collect()
    }

    fn code_action(&self, action: ide::Action, range: Range, context: &CodeActionContext) -> Option<CodeAction> {
        let kind = kind_of(&action);
        if context.only.as_ref().is_some_and(|only| !only.iter().any(|wanted| is_within(&kind, wanted))) {
            return None;
        }

        let edits = match action.edits {
            Some(edits) => Some(edits),
            None if self.session.abilities().resolves_edits => None,
            // This client cannot ask later, so slow edits are built only if it has asked for their kind.
            None if context.only.is_some() || self.document.is_small() => {
                let edits = self.document.resolve_action(self.text_range(range), &action.id).ok()?.edits;
                if edits.is_empty() {
                    return None;
                }
                Some(edits)
            }
            None => return None,
        };

        let is_automatic = context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC)
            && matches!(action.kind, ActionKind::Source(_));
        let origin = Origin { id: action.id, uri: self.uri.clone(), version: self.version, range, is_automatic };
        Some(CodeAction {
            title: action.title,
            kind: Some(kind),
            is_preferred: action.fixes.is_some().then_some(true),
            diagnostics: action.fixes.map(|fixed| vec![self.diagnostic(fixed)]),
            data: if edits.is_none() { serde_json::to_value(origin).ok() } else { None },
            edit: edits.map(|edits| self.workspace_edit(edits)),
            ..Default::default()
        })
    }

    fn sentence(&self, note: &Note) -> String {
        let line = self.position(note.range.start).line + 1;
        format!("Line {line}: {}.", note.message.trim_end_matches('.'))
    }

    /// What to tell the user who has chosen the action with this title.
    fn messages(&self, title: &str, resolved: &Resolved) -> Vec<String> {
        let Resolved { edits, notes } = resolved;
        let mut messages: Vec<String> = notes.iter().take(MAX_MESSAGES).map(|note| self.sentence(note)).collect();

        let mut summary = match (edits.is_empty(), notes.is_empty()) {
            (true, true) => format!("“{title}” finds nothing to change."),
            (true, false) => format!("“{title}” changes nothing."),
            (false, _) if notes.len() > MAX_MESSAGES => format!("“{title}” is done."),
            (false, _) => return messages,
        };
        if notes.len() > MAX_MESSAGES {
            summary += &format!(" A preview of its pass lists all {} notes.", notes.len());
        }

        messages.push(summary);
        messages
    }

    fn preview(&self, pipeline: &[ide::Pass]) -> Preview {
        let rewritten = self.document.rewritten(pipeline);
        let notes = rewritten.notes();

        Preview {
            text: ide::apply_edits(&self.document.text(), &rewritten.edits),
            before: None,
            version: self.version,
            edits: self.text_edits(rewritten.edits),
            notes: notes.iter().map(|note| self.sentence(note)).collect(),
            note_ranges: notes.iter().map(|note| self.range(&note.range)).collect(),
        }
    }
}

impl Server {
    pub async fn resolve_action(&self, mut action: CodeAction) -> Result<CodeAction> {
        let Some(data) = action.data.take() else { return Ok(action) };
        let origin: Origin = serde_json::from_value(data).map_err(|error| Error::invalid_params(error.to_string()))?;

        let title = action.title.clone();
        let resolving = self.ask(&origin.uri, Urgency::Aside, move |open| {
            if open.version != origin.version {
                return Err(Error::content_modified());
            }

            let resolved = open.document.resolve_action(open.text_range(origin.range), &origin.id);
            let resolved = resolved.map_err(|failure| failed(failure.to_string()))?;
            let messages = if origin.is_automatic { Vec::new() } else { open.messages(&title, &resolved) };
            let edit = (!resolved.edits.is_empty()).then(|| open.workspace_edit(resolved.edits));
            Ok((edit, messages))
        });
        let (edit, messages) = self.with_progress(&action.title, resolving).await?;

        for message in messages {
            self.client.show_message(MessageType::INFO, message).await;
        }
        Ok(CodeAction { edit, ..action })
    }

    async fn compiler_preview(&self, params: PreviewParams) -> Result<Preview> {
        let uri = params.text_document.uri;
        let compiler = self.required_compiler(&uri).await?;

        let snapshot = self.ask(&uri, Urgency::Always, move |open| {
            let offset = params.line.map(|line| open.offset(Position::new(line, 0)));
            Ok((open.version, open.document.text(), open.document.chunk_ranges(), offset))
        });
        let (version, text, chunks, offset) = snapshot.await?;

        let run = move |compiler: Compiler| compiler.preview(&text, chunks, offset, &params.passes);
        let CompilerPreview { before, after, notes } = run_compiler(compiler, run).await?;

        let answer = move |open: &Open| {
            // The places are those of the older text. The client asks again for the new one.
            let notes = if open.version == version { notes } else { Vec::new() };

            // One new op would otherwise change every later line, by renumbering its values.
            let read = |text: &str| ide::Document::with_dialects(text, open.document.dialects());
            let diff = ide::logs::diff_of_documents(&read(&before), &read(&after));

            Ok(Preview {
                text: diff.after,
                before: Some(diff.before),
                version,
                edits: Vec::new(),
                notes: notes.iter().map(|note| open.sentence(note)).collect(),
                note_ranges: notes.iter().map(|note| open.range(&note.range)).collect(),
            })
        };
        self.ask(&uri, Urgency::Aside, answer).await
    }

    pub async fn preview(&self, params: PreviewParams) -> Result<Preview> {
        if params.compiler {
            return self.with_progress("Preview", self.compiler_preview(params)).await;
        }

        let pipeline = params.passes.iter().map(|name| find_pass(name)).collect::<Result<Vec<_>>>()?;
        let preview = self.ask(&params.text_document.uri, Urgency::Aside, move |open| Ok(open.preview(&pipeline)));
        self.with_progress("Preview", preview).await
    }
}
