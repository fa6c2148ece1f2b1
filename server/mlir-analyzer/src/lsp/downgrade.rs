//! Fits an answer to a client that lacks some capability. The features build the richest form.

use super::capabilities::Abilities;
use tower_lsp_server::ls_types::{
    CodeActionOrCommand, Command, CompletionItem, CompletionItemKind, CompletionResponse, Diagnostic, Documentation,
    MarkupContent, MarkupKind,
};

/// Applies the workspace edit that is its argument.
pub const APPLY_EDIT: &str = "mlir-analyzer.applyEdit";

pub fn markup(markdown: String, renders_markdown: bool) -> MarkupContent {
    if renders_markdown {
        MarkupContent { kind: MarkupKind::Markdown, value: markdown }
    } else {
        MarkupContent { kind: MarkupKind::PlainText, value: ide::plain_text(&markdown) }
    }
}

impl Abilities {
    pub fn fit_completions(&self, mut response: CompletionResponse) -> CompletionResponse {
        let items = match &mut response {
            CompletionResponse::Array(items) => items,
            CompletionResponse::List(list) => &mut list.items,
        };
        items.iter_mut().for_each(|item| self.fit_completion(item));
        response
    }

    fn fit_completion(&self, item: &mut CompletionItem) {
        if let Some(Documentation::MarkupContent(content)) = &mut item.documentation
            && content.kind == MarkupKind::Markdown
        {
            *content = markup(std::mem::take(&mut content.value), self.renders_completion_markdown);
        }
        if !self.has_label_details {
            item.label_details = None;
        }

        // A client that lists no kinds knows only those of the protocol's first version.
        if !self.has_later_completion_kinds {
            item.kind = item.kind.map(|kind| match kind {
                CompletionItemKind::CONSTANT => CompletionItemKind::VALUE,
                CompletionItemKind::STRUCT => CompletionItemKind::CLASS,
                CompletionItemKind::ENUM_MEMBER => CompletionItemKind::ENUM,
                kind => kind,
            });
        }
    }

    pub fn fit_diagnostic(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if !self.has_diagnostic_tags {
            diagnostic.tags = None;
        }
        if !self.has_related_information {
            for related in diagnostic.related_information.take().unwrap_or_default() {
                diagnostic.message += &format!("\nline {}: {}", related.location.range.start.line + 1, related.message);
            }
        }
        diagnostic
    }

    /// `None` if the client cannot offer the action.
    pub fn fit_action(&self, offer: CodeActionOrCommand) -> Option<CodeActionOrCommand> {
        let CodeActionOrCommand::CodeAction(action) = offer else { return Some(offer) };
        if action.disabled.is_some() && !self.shows_disabled_actions {
            return None;
        }
        if !self.takes_actions_as_commands {
            return Some(action.into());
        }

        let edit = serde_json::to_value(action.edit?).ok()?;
        Some(Command::new(action.title, APPLY_EDIT.into(), Some(vec![edit])).into())
    }
}
