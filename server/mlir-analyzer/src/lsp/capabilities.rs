//! What the client can do, and what we offer it.

use super::{downgrade, semantic};
use ide::Encoding;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::{
    ClientCapabilities, CodeActionKind, CodeActionOptions, CodeLensOptions, CompletionOptions, DocumentLinkOptions,
    ExecuteCommandOptions, OneOf, PositionEncodingKind, RenameOptions, SemanticTokensFullOptions,
    SemanticTokensOptions, ServerCapabilities, SignatureHelpOptions, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceServerCapabilities,
};

#[derive(Default)]
pub struct Abilities {
    uses_utf8: bool,
    pub resolves_edits: bool,
    pub has_snippets: bool,
    pub nests_symbols: bool,
    pub versions_edits: bool,
    pub shows_progress: bool,
    pub asks_questions: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub lets_us_cancel_tokens: bool,
    pub answers_configuration: bool,
    pub registers_configuration: bool,
    pub watches_files: bool,
    pub renders_hover_markdown: bool,
    pub renders_completion_markdown: bool,
    pub has_label_details: bool,
    pub has_later_completion_kinds: bool,
    pub has_parameter_offsets: bool,
    pub has_related_information: bool,
    pub has_diagnostic_tags: bool,
    pub shows_disabled_actions: bool,
    /// It knows code actions only as commands, which make us send it the edit.
    pub takes_actions_as_commands: bool,
    prepares_renames: bool,
    pub folding_range_limit: Option<usize>,
    /// The commands of our extension or plugin that the client can run.
    pub commands: Vec<String>,
}

impl Abilities {
    pub fn of(client: &ClientCapabilities) -> Abilities {
        let json = serde_json::to_value(client).unwrap_or_default();
        let has = |path: &str| json.pointer(path).is_some_and(|flag| flag == true);
        let mentions = |path: &str| json.pointer(path).is_some();
        let list = |path: &str| json.pointer(path).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let lists = |path: &str, wanted: &str| list(path).iter().any(|item| item == wanted);
        // Formats are listed in order of preference.
        let prefers_markdown = |path: &str| list(path).first().is_some_and(|format| format == "markdown");
        let folding_range_limit = json.pointer("/textDocument/foldingRange/rangeLimit").and_then(Value::as_u64);

        Abilities {
            uses_utf8: lists("/general/positionEncodings", "utf-8"),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            versions_edits: has("/workspace/workspaceEdit/documentChanges"),
            shows_progress: has("/window/workDoneProgress"),
            asks_questions: mentions("/window/showMessage"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            lets_us_cancel_tokens: has("/textDocument/semanticTokens/serverCancelSupport"),
            answers_configuration: has("/workspace/configuration"),
            registers_configuration: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            renders_hover_markdown: prefers_markdown("/textDocument/hover/contentFormat"),
            renders_completion_markdown: prefers_markdown(
                "/textDocument/completion/completionItem/documentationFormat",
            ),
            has_label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            has_later_completion_kinds: mentions("/textDocument/completion/completionItemKind/valueSet"),
            has_parameter_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            has_related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            has_diagnostic_tags: mentions("/textDocument/publishDiagnostics/tagSupport"),
            shows_disabled_actions: has("/textDocument/codeAction/disabledSupport"),
            takes_actions_as_commands: has("/workspace/applyEdit")
                && !mentions("/textDocument/codeAction/codeActionLiteralSupport")
                && !mentions("/textDocument/codeAction/resolveSupport"),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            folding_range_limit: folding_range_limit.map(|limit| limit as usize),
            commands: list("/experimental/commands").iter().filter_map(Value::as_str).map(String::from).collect(),
        }
    }

    pub fn encoding(&self) -> Encoding {
        if self.uses_utf8 { Encoding::Utf8 } else { Encoding::Utf16 }
    }

    pub fn offer(&self) -> ServerCapabilities {
        let characters = |all: &str| Some(all.chars().map(String::from).collect());
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            save: Some(true.into()),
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
        let renames = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
        let commands = ExecuteCommandOptions { commands: vec![downgrade::APPLY_EDIT.into()], ..Default::default() };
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
            rename_provider: Some(if self.prepares_renames { OneOf::Right(renames) } else { OneOf::Left(true) }),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                    supported: Some(true),
                    change_notifications: Some(OneOf::Left(true)),
                }),
                ..Default::default()
            }),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            call_hierarchy_provider: Some(true.into()),
            folding_range_provider: Some(true.into()),
            selection_range_provider: Some(true.into()),
            document_link_provider: Some(DocumentLinkOptions {
                resolve_provider: None,
                work_done_progress_options: Default::default(),
            }),
            completion_provider: Some(CompletionOptions {
                trigger_characters: characters("%^@#!.\"["),
                ..Default::default()
            }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters(" ,"),
                ..Default::default()
            }),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
            inlay_hint_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(if self.takes_actions_as_commands { true.into() } else { actions.into() }),
            execute_command_provider: self.takes_actions_as_commands.then_some(commands),
            semantic_tokens_provider: Some(tokens.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            experimental: Some(json!({ "passes": passes.collect::<Vec<_>>() })),
            ..Default::default()
        }
    }
}
