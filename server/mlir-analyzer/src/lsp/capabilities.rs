//! What the client can do, and what we offer it.

use super::semantic;
use ide::Encoding;
use serde_json::json;
use tower_lsp_server::ls_types::*;

#[derive(Default)]
pub struct Abilities {
    uses_utf8: bool,
    pub resolves_edits: bool,
    pub has_snippets: bool,
    pub nests_symbols: bool,
    pub versions_edits: bool,
    pub shows_progress: bool,
    pub refreshes_hints: bool,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Abilities {
        let json = serde_json::to_value(client).unwrap_or_default();
        let has = |path: &str| json.pointer(path).is_some_and(|flag| flag == true);
        let lists = |path: &str, wanted: &str| {
            json.pointer(path)
                .and_then(|list| list.as_array())
                .is_some_and(|list| list.iter().any(|item| item == wanted))
        };
        Abilities {
            uses_utf8: lists("/general/positionEncodings", "utf-8"),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            versions_edits: has("/workspace/workspaceEdit/documentChanges"),
            shows_progress: has("/window/workDoneProgress"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
        }
    }

    pub fn encoding(&self) -> Encoding {
        if self.uses_utf8 { Encoding::Utf8 } else { Encoding::Utf16 }
    }

    pub fn offer(&self) -> ServerCapabilities {
        let characters = |all: &str| Some(all.chars().map(String::from).collect());
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            ..Default::default()
        };
        let actions = CodeActionOptions {
            code_action_kinds: Some(vec![
                CodeActionKind::QUICKFIX,
                CodeActionKind::REFACTOR_REWRITE,
                CodeActionKind::SOURCE,
            ]),
            resolve_provider: Some(true),
            ..Default::default()
        };
        let tokens = SemanticTokensOptions {
            legend: semantic::legend(),
            range: Some(true),
            full: Some(SemanticTokensFullOptions::Bool(true)),
            ..Default::default()
        };
        let passes = ide::passes().iter().map(|pass| json!({ "name": pass.name, "summary": pass.summary }));
        ServerCapabilities {
            position_encoding: Some(if self.uses_utf8 {
                PositionEncodingKind::UTF8
            } else {
                PositionEncodingKind::UTF16
            }),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            call_hierarchy_provider: Some(true.into()),
            folding_range_provider: Some(true.into()),
            selection_range_provider: Some(true.into()),
            document_link_provider: Some(DocumentLinkOptions {
                resolve_provider: None,
                work_done_progress_options: Default::default(),
            }),
            completion_provider: Some(CompletionOptions {
                trigger_characters: characters("%^@#!."),
                ..Default::default()
            }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters(" ,"),
                ..Default::default()
            }),
            inlay_hint_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(actions.into()),
            semantic_tokens_provider: Some(tokens.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            experimental: Some(json!({ "passes": passes.collect::<Vec<_>>() })),
            ..Default::default()
        }
    }
}
