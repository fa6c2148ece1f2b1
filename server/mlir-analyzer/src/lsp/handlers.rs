//! Routes each message. Handlers interleave at every await, so each queues its work before its first one.

use super::Server;
use super::capabilities::Abilities;
use super::downgrade::APPLY_EDIT;
use super::worker::{Open, Urgency, Worker, failed};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use tower_lsp_server::LanguageServer;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    CallHierarchyIncomingCall, CallHierarchyIncomingCallsParams, CallHierarchyItem, CallHierarchyOutgoingCall,
    CallHierarchyOutgoingCallsParams, CallHierarchyPrepareParams, CodeAction, CodeActionParams, CodeActionResponse,
    CodeLens, CodeLensParams, CompletionParams, CompletionResponse, DidChangeConfigurationParams,
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams, DocumentFormattingParams,
    DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, DocumentLink, DocumentLinkParams,
    DocumentSymbolParams, DocumentSymbolResponse, ExecuteCommandParams, FoldingRange, FoldingRangeParams,
    GotoDefinitionParams, GotoDefinitionResponse, Hover, HoverParams, InitializeParams, InitializeResult,
    InitializedParams, InlayHint, InlayHintParams, LSPAny, Location, Position, PrepareRenameResponse, ProgressToken,
    Range, ReferenceParams, RenameParams, SelectionRange, SelectionRangeParams, SemanticTokens, SemanticTokensParams,
    SemanticTokensRangeParams, SemanticTokensRangeResult, SemanticTokensResult, ServerInfo, SignatureHelp,
    SignatureHelpParams, TextDocumentIdentifier, TextDocumentItem, TextDocumentPositionParams, TextEdit, Uri,
    WorkspaceEdit, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};

/// Work that is done sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(400);

/// Some editors ask for the hints of the whole file after each key. For more lines than this, they wait for a pause.
const PROMPT_HINT_LINES: u32 = 2000;

impl Server {
    pub(super) fn ask<T, F>(
        &self,
        uri: &Uri,
        urgency: Urgency,
        answer: F,
    ) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Open) -> Result<T> + Send + 'static,
    {
        let asked = self.documents.get(uri).map(|worker| worker.ask(urgency, answer));
        let asked = asked.ok_or_else(|| Error::invalid_params(format!("{} is not open", uri.as_str())));
        async { asked?.await }
    }

    /// Fails if the user types on, since the answer would then be of no use. A short document never waits.
    async fn await_rest(&self, uri: &Uri) -> Result<()> {
        let state = |open: &Open| Ok((open.version, open.document.line_count()));

        let (version, lines) = self.ask(uri, Urgency::Always, state).await?;
        if lines <= PROMPT_HINT_LINES as usize {
            return Ok(());
        }

        tokio::time::sleep(super::worker::PAUSE).await;
        let (later_version, _) = self.ask(uri, Urgency::Always, state).await?;
        if later_version == version { Ok(()) } else { Err(Error::content_modified()) }
    }

    async fn at<T: Send + 'static>(
        &self,
        place: TextDocumentPositionParams,
        answer: impl FnOnce(&Open, usize) -> T + Send + 'static,
    ) -> Result<T> {
        self.ask(&place.text_document.uri, Urgency::Always, move |open| Ok(answer(open, open.offset(place.position))))
            .await
    }

    async fn about<T: Send + 'static>(
        &self,
        document: TextDocumentIdentifier,
        answer: impl FnOnce(&Open) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask(&document.uri, Urgency::Always, move |open| Ok(Some(answer(open)))).await
    }

    pub(super) async fn with_progress<T>(&self, title: &str, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if let Ok(done) = tokio::time::timeout(QUIET_TIME, &mut work).await {
            return done;
        }
        // A task of its own, so that the progress ends even if the request is cancelled.
        let (_while_working, ended) = tokio::sync::oneshot::channel::<()>();
        let (client, title) = (self.client.clone(), title.to_owned());
        let show = async move {
            let token = ProgressToken::String(format!("mlir-analyzer/{}", client.next_request_id()));
            if client.create_work_done_progress(token.clone()).await.is_ok() {
                let progress = client.progress(token, title).begin().await;
                drop(ended.await);
                progress.finish().await;
            }
        };
        if self.session.abilities.get().is_some_and(|abilities| abilities.shows_progress) {
            tokio::spawn(show);
        }
        work.await
    }

    async fn semantic_tokens(&self, document: TextDocumentIdentifier, range: Range) -> Result<SemanticTokens> {
        // Cancelling the request drops this future, and with it the only strong reference.
        let request = Arc::new(());
        let watcher = Arc::downgrade(&request);
        let tokens = move |open: &Open| open.semantic_tokens(range, || watcher.strong_count() == 0);
        self.ask(&document.uri, Urgency::Always, tokens).await
    }
}

impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let capabilities = self.session.abilities.get_or_init(|| Abilities::of(&params.capabilities)).offer();
        self.session.workspace.start(&params);
        self.set_initial_settings(&params.initialization_options.unwrap_or_default());

        let server_info =
            Some(ServerInfo { name: "mlir-analyzer".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities, server_info, ..Default::default() })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.session.abilities().registers_configuration {
            self.register_for_settings();
        }
        if self.session.abilities().answers_configuration {
            self.pull_settings();
        }
        if self.session.abilities().watches_files {
            self.register_for_project_files();
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.was_shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.follow_settings(&params.settings);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.session.offers.forget_definitions();
        self.session.reload.notify_one();
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.session.workspace.change_folders(&params.event.added, &params.event.removed);
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let TextDocumentItem { uri, version, text, .. } = params.text_document;
        // The old worker withdraws its diagnostics before the new one can publish any.
        self.documents.remove(&uri);
        self.documents.insert(uri.clone(), Worker::open(self.session.clone(), uri.clone(), version, text));
        drop(self.with_progress("Reading MLIR", self.ask(&uri, Urgency::Always, |_| Ok(()))).await);
        self.judge(uri);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        match self.documents.get(&params.text_document.uri) {
            Some(worker) => worker.change(params.text_document.version, params.content_changes),
            None => tracing::error!("a change to {}, which is not open", params.text_document.uri.as_str()),
        }
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.judge(params.text_document.uri);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.documents.remove(&params.text_document.uri);
        self.session.reload.notify_one();
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.at(params.text_document_position_params, Open::hover).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        // A bracket asks for completion only for the captures of a check.
        let is_bracket = params.context.is_some_and(|context| context.trigger_character.as_deref() == Some("["));
        let complete =
            move |open: &Open, at| (!is_bracket || open.document.is_in_comment(at)).then(|| open.completions(at))?;

        let completions = self.at(params.text_document_position, complete).await?;
        Ok(completions.map(|completions| self.session.abilities().fit_completions(completions)))
    }

    async fn signature_help(&self, params: SignatureHelpParams) -> Result<Option<SignatureHelp>> {
        self.at(params.text_document_position_params, Open::signature_help).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, |open, at| {
            open.document
                .definition(at)
                .map(|range| open.location(&range))
                .or_else(|| open.declaration(at))
                .map(Into::into)
        })
        .await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let is_wanted = move |mention: &ide::Mention| params.context.include_declaration || !mention.is_definition;
        let find = move |open: &Open, at| {
            Some(
                open.document
                    .references(at)
                    .into_iter()
                    .filter(is_wanted)
                    .map(|mention| open.location(&mention.range))
                    .collect(),
            )
        };
        self.at(params.text_document_position, find).await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        let place = params.text_document_position_params;
        self.about(place.text_document, move |open| {
            let highlight = |mention: ide::Mention| DocumentHighlight {
                range: open.range(&mention.range),
                kind: Some(if mention.is_definition {
                    DocumentHighlightKind::WRITE
                } else {
                    DocumentHighlightKind::READ
                }),
            };
            open.document.references(open.offset(place.position)).into_iter().map(highlight).collect()
        })
        .await
    }

    async fn prepare_rename(&self, params: TextDocumentPositionParams) -> Result<Option<PrepareRenameResponse>> {
        let range = self.at(params, |open, at| open.document.renamable(at).map(|range| open.range(&range))).await?;
        Ok(Some(PrepareRenameResponse::Range(range.map_err(failed)?)))
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let place = params.text_document_position;
        let rename = move |open: &Open| {
            let edits = open.document.rename(open.offset(place.position), &params.new_name).map_err(failed)?;
            Ok(Some(open.workspace_edit(edits)))
        };
        self.ask(&place.text_document.uri, Urgency::Aside, rename).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.about(params.text_document, Open::outline).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        Ok(Some(WorkspaceSymbolResponse::Flat(self.workspace_symbols(params.query).await?)))
    }

    async fn prepare_call_hierarchy(
        &self,
        params: CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<CallHierarchyItem>>> {
        self.at(params.text_document_position_params, |open, at| {
            Some(vec![open.call_item(open.document.callable(at)?)])
        })
        .await
    }

    async fn incoming_calls(
        &self,
        params: CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyIncomingCall>>> {
        let call = |(from, from_ranges)| CallHierarchyIncomingCall { from, from_ranges };
        self.at(place_of(params.item), move |open, at| Some(open.calls(open.document.callers(at)).map(call).collect()))
            .await
    }

    async fn outgoing_calls(
        &self,
        params: CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<CallHierarchyOutgoingCall>>> {
        let call = |(to, from_ranges)| CallHierarchyOutgoingCall { to, from_ranges };
        self.at(place_of(params.item), move |open, at| Some(open.calls(open.document.callees(at)).map(call).collect()))
            .await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.about(params.text_document, Open::folding_ranges).await
    }

    async fn selection_range(&self, params: SelectionRangeParams) -> Result<Option<Vec<SelectionRange>>> {
        let select = |open: &Open| {
            Ok(Some(params.positions.into_iter().map(|position| open.selection_range(position)).collect()))
        };
        self.ask(&params.text_document.uri, Urgency::Always, select).await
    }

    async fn document_link(&self, params: DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.about(params.text_document, Open::links).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.about(params.text_document, Open::code_lenses).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let lines = params.range.end.line.saturating_sub(params.range.start.line);
        if lines > PROMPT_HINT_LINES {
            self.await_rest(&params.text_document.uri).await?;
        }

        self.about(params.text_document, move |open| open.inlay_hints(params.range)).await
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        let all = Range::new(Position::default(), Position::new(u32::MAX, 0));
        Ok(Some(self.semantic_tokens(params.text_document, all).await?.into()))
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        Ok(Some(self.semantic_tokens(params.text_document, params.range).await?.into()))
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.about(params.text_document, move |open| {
            let actions = open.code_actions(params.range, &params.context);
            actions.into_iter().filter_map(|action| open.session.abilities().fit_action(action)).collect()
        })
        .await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        self.resolve_action(action).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<LSPAny>> {
        if params.command != APPLY_EDIT {
            return Err(Error::invalid_params(format!("there is no command `{}`", params.command)));
        }

        let argument = params.arguments.into_iter().next().unwrap_or_default();
        let edit = serde_json::from_value(argument).map_err(|error| Error::invalid_params(error.to_string()))?;
        let client = self.client.clone();
        tokio::spawn(async move { client.apply_edit(edit).await });
        Ok(None)
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let edits = self
            .ask(&params.text_document.uri, Urgency::Aside, |open| Ok(Some(open.text_edits(open.document.format()))));
        self.with_progress("Formatting", edits).await
    }
}

fn place_of(item: CallHierarchyItem) -> TextDocumentPositionParams {
    TextDocumentPositionParams::new(TextDocumentIdentifier::new(item.uri), item.selection_range.start)
}
