//! The queue of one open document. Its edits and requests are handled in the order in which they came, on whichever
//! thread of the pool is free.

use super::{Session, pool};
use ide::Document;
use ir::intern::InternScope;
use ods::{DialectSet, UserTables};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentContentChangeEvent, Uri};

/// After this long without a message, the user is taken to be reading.
const PAUSE: Duration = Duration::from_millis(200);

/// A document at one version. A clone is a snapshot.
#[derive(Clone)]
pub struct Open {
    pub document: Document,
    pub uri: Uri,
    pub version: i32,
    pub session: Arc<Session>,
    mailbox: Arc<Mailbox>,
    /// Owns the document's names, types and dialects. As the last field, it is dropped after the document.
    scope: InternScope,
}

enum Message {
    Change(i32, Vec<TextDocumentContentChangeEvent>),
    Republish,
    /// The project's dialects have changed.
    Dialects(UserTables),
    Request(Box<dyn FnOnce(&Open) + Send>),
    Pause,
    Close,
}

#[derive(Default)]
struct Mailbox(Mutex<MailboxState>);

#[derive(Default)]
struct MailboxState {
    messages: VecDeque<Message>,
    /// The document, while no thread works on it.
    parked: Option<Box<Open>>,
    /// `None` once the document is closed. Its work may outlive that, and must not overwrite the diagnostics of the
    /// same file opened again.
    diagnostics: Option<UnboundedSender<PublishDiagnosticsParams>>,
    /// The dialects that the document has, or will have after its messages. `None` until they are loaded.
    tables: Option<UserTables>,
    pause_timer: Option<AbortHandle>,
}

impl Mailbox {
    fn state(&self) -> MutexGuard<'_, MailboxState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, message: Message) {
        let mut state = self.state();
        state.messages.push_back(message);

        if let Some(open) = state.parked.take() {
            pool::spawn(move || open.run());
        }
    }

    fn publish(&self, uri: &Uri, diagnostics: Vec<Diagnostic>, version: i32) {
        if let Some(queue) = &self.state().diagnostics {
            // Nobody listens once the server exits.
            queue.send(PublishDiagnosticsParams::new(uri.clone(), diagnostics, Some(version))).ok();
        }
    }
}

/// Dropping this withdraws the diagnostics and frees the document.
pub struct Worker {
    uri: Uri,
    mailbox: Arc<Mailbox>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(queue) = self.mailbox.state().diagnostics.take() {
            queue.send(PublishDiagnosticsParams::new(self.uri.clone(), Vec::new(), None)).ok();
        }
        self.mailbox.post(Message::Close);
    }
}

/// When and where a request is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// In its turn, on the text as it was when the request came.
    Always,
    /// It may take long, so it runs on a snapshot and holds up nothing.
    Aside,
}

pub fn failed(message: impl Into<String>) -> Error {
    const REQUEST_FAILED: i64 = -32803;
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: message.into().into(), data: None }
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let fault =
        || Error { message: "mlir-analyzer has a fault here; its log tells where".into(), ..Error::internal_error() };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault()))
}

/// A document that `make` builds from its dialects, and the scope that owns its names and types.
fn in_new_scope(tables: &UserTables, make: impl FnOnce(DialectSet) -> Document) -> (Document, InternScope) {
    // SAFETY: the two are kept together in an `Open`, which drops the scope last and enters it for all work on the
    // document. What leaves an `Open` is in the protocol's types, which hold no handles.
    let scope = unsafe { InternScope::new() };

    (scope.enter(|| make(DialectSet::with_user_tables(tables))), scope)
}

impl Worker {
    pub fn open(session: Arc<Session>, uri: Uri, version: i32, text: String) -> Worker {
        let mailbox = Arc::new(Mailbox::default());
        mailbox.state().diagnostics = Some(session.diagnostics.clone());

        let worker = Worker { uri: uri.clone(), mailbox: mailbox.clone() };
        worker.change(version, vec![TextDocumentContentChangeEvent { range: None, range_length: None, text }]);

        pool::spawn(move || {
            let tables = session.user_tables(&uri);
            let (document, scope) = in_new_scope(&tables, |dialects| Document::with_dialects("", dialects));
            mailbox.state().tables = Some(tables);

            Box::new(Open { document, uri, version, session, mailbox, scope }).run();
        });
        worker
    }

    /// Also starts to wait for the next pause.
    fn send(&self, message: Message) {
        self.mailbox.post(message);

        let mailbox = Arc::downgrade(&self.mailbox);
        let timer = tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            mailbox.upgrade().inspect(|mailbox| mailbox.post(Message::Pause));
        });
        if let Some(earlier) = self.mailbox.state().pause_timer.replace(timer.abort_handle()) {
            earlier.abort();
        }
    }

    pub fn change(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.send(Message::Change(version, changes));
    }

    /// Parses the document again if it has other dialects than these, and gives whether it does.
    pub fn follow_dialects(&self, tables: &UserTables) -> bool {
        match &mut self.mailbox.state().tables {
            Some(own) if own != tables => *own = tables.clone(),
            _ => return false,
        }

        self.send(Message::Dialects(tables.clone()));
        true
    }

    pub fn republish(&self) {
        self.send(Message::Republish);
    }

    /// Queues the request at once. Dropping the future cancels it, unless it has begun.
    pub fn ask<T, F>(&self, urgency: Urgency, answer: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Open) -> Result<T> + Send + 'static,
    {
        let (reply, replied) = oneshot::channel();
        let respond = move |open: &Open| {
            if !reply.is_closed() {
                drop(reply.send(guarded(|| answer(open))));
            }
        };

        self.send(Message::Request(Box::new(move |open| match urgency {
            Urgency::Always => respond(open),
            Urgency::Aside => {
                // A snapshot takes no part in the document's later messages.
                let snapshot = Open { mailbox: Arc::default(), ..open.clone() };
                pool::spawn(move || snapshot.scope.enter(|| respond(&snapshot)));
            }
        })));
        async { replied.await.unwrap_or_else(|_| Err(Error::internal_error())) }
    }
}

impl Open {
    /// Handles messages until there are none.
    fn run(mut self: Box<Self>) {
        let mailbox = self.mailbox.clone();

        loop {
            let mut state = mailbox.state();
            let Some(message) = state.messages.pop_front() else {
                state.parked = Some(self);
                return;
            };
            drop(state);

            if matches!(message, Message::Close) {
                drop(self);
                return pool::release_memory();
            }
            self.handle(message);
        }
    }

    fn handle(&mut self, message: Message) {
        let scope = self.scope.clone();

        match message {
            Message::Request(answer) => return scope.enter(|| answer(self)),
            Message::Pause => return scope.enter(|| self.prepare()),
            Message::Change(version, changes) => scope.enter(|| self.apply(version, changes)),
            Message::Dialects(tables) => self.change_dialects(&tables),
            Message::Republish | Message::Close => {}
        }

        if !self.is_outdated() {
            let diagnostics = self.scope.enter(|| guarded(|| Ok(self.diagnostics())));
            self.mailbox.publish(&self.uri, diagnostics.unwrap_or_default(), self.version);
        }
    }

    /// Whether an edit is waiting.
    pub fn is_outdated(&self) -> bool {
        self.mailbox.state().messages.iter().any(|message| matches!(message, Message::Change(..)))
    }

    /// For long work to call now and then. It answers the requests that have come since, up to the first edit.
    pub fn answer_waiting_requests(&self) {
        let next_request = || {
            let messages = &mut self.mailbox.state().messages;

            // The pause is over if it has not been used yet.
            messages.retain(|message| !matches!(message, Message::Pause));
            messages.pop_front_if(|message| matches!(message, Message::Request(_)))
        };

        while let Some(Message::Request(answer)) = next_request() {
            answer(self);
        }
    }

    /// Uses a pause to get ready for later edits, and stops when a message comes.
    fn prepare(&self) {
        let is_quiet = || self.mailbox.state().messages.is_empty();
        drop(catch_unwind(AssertUnwindSafe(|| self.document.prepare(is_quiet))));
    }

    fn apply(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;

        for change in changes {
            let range = change.range.map_or(0..self.document.len_bytes(), |range| self.text_range(range));
            if catch_unwind(AssertUnwindSafe(|| self.document.edit(range, &change.text))).is_err() {
                self.document = self.document.unparsed(self.document.dialects());
                self.parse_again();
            }
        }
    }

    /// The old scope goes, and with it the old dialects once no other document has them.
    fn change_dialects(&mut self, tables: &UserTables) {
        let (document, scope) = in_new_scope(tables, |dialects| self.document.unparsed(dialects));
        self.document = document;
        self.scope = scope.clone();

        scope.enter(|| self.parse_again());
    }

    /// If this panics too, the document stays as text alone until its next edit.
    fn parse_again(&mut self) {
        drop(catch_unwind(AssertUnwindSafe(|| self.document.parse_again())));
    }
}
