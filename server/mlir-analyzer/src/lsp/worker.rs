//! The queue of one open document. Its edits and requests are handled in the order in which they came, on whichever
//! thread of the pool is free.

mod handling;

use super::dialects::SetUp;
use super::{Session, pool};
use ide::{Change, ChunkVerdict, Document};
use ir::intern::InternScope;
use ods::{DialectSet, UserTables};
use project::runner::Cancellation;
use project::{DialectNames, Levels, mentioned_dialects};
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
pub const PAUSE: Duration = Duration::from_millis(200);

/// A document at one version. A clone is a snapshot.
#[derive(Clone)]
pub struct Open {
    pub document: Document,
    pub uri: Uri,
    pub version: i32,
    pub session: Arc<Session>,
    pub levels: Levels,
    has_paused: bool,
    /// Whether another thread is parsing some version of the document.
    is_being_reread: bool,
    /// Counts the changes of the text and of the dialects. A client may give two texts one version.
    generation: u64,
    mailbox: Arc<Mailbox>,
    /// Owns the document's names, types and dialects. As the last field, it is dropped after the document.
    scope: InternScope,
}

enum Message {
    Change(i32, Vec<Change>),
    Republish,
    /// The project's dialects have changed.
    Dialects(UserTables),
    Levels(Levels),
    /// What a compiler has said of one version, or `None` if there is no compiler any more.
    Verdict(i32, Option<(String, Vec<ChunkVerdict>)>),
    Request(Box<dyn FnOnce(&Open) + Send>),
    Pause,
    /// A snapshot that another thread has parsed, since it had edits that were left unread.
    Reread(Box<Open>),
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
    /// What the document has of its project, or will have after its messages. `None` until that is loaded.
    set_up: Option<SetUp>,
    /// The dialects that the text has named so far. None is forgotten, so that deleting an op reparses nothing.
    mentioned: DialectNames,
    pause_timer: Option<AbortHandle>,
    /// Ends the compiler's latest run on the document. `None` while no compiler has had it.
    compiler_run: Option<Cancellation>,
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
        self.end_compiler_run();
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
        worker.await_pause();

        // TableGen may take seconds, and must not keep a thread of the pool from other documents.
        tokio::task::spawn_blocking(move || {
            let project = session.project_of(Some(&uri));
            let mentioned = if project.follows_own_headers() { mentioned_dialects(&text) } else { DialectNames::new() };
            let set_up = SetUp::of(&project, &mentioned);

            let whole_text = Change { range: None, text };
            let mut state = mailbox.state();
            state.messages.push_front(Message::Change(version, vec![whole_text]));
            state.set_up = Some(set_up.clone());
            state.mentioned = mentioned;
            drop(state);

            pool::spawn(move || {
                let SetUp { tables, levels } = set_up;
                let (document, scope) = in_new_scope(&tables, |dialects| Document::with_dialects("", dialects));
                Box::new(Open {
                    document,
                    uri,
                    version,
                    session,
                    levels,
                    has_paused: false,
                    is_being_reread: false,
                    generation: 0,
                    mailbox,
                    scope,
                })
                .run();
            });
        });
        worker
    }

    fn send(&self, message: Message) {
        self.mailbox.post(message);
        self.await_pause();
    }

    fn await_pause(&self) {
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
        self.send(Message::Change(version, changes.into_iter().map(super::convert::change).collect()));
    }

    /// `None` until the document's project is loaded.
    pub fn mentioned_dialects(&self) -> Option<DialectNames> {
        let state = self.mailbox.state();
        state.set_up.is_some().then(|| state.mentioned.clone())
    }

    /// Parses the document again if it has other dialects than these, and gives whether it does.
    pub fn follow_project(&self, new: SetUp) -> bool {
        let old = match &mut self.mailbox.state().set_up {
            Some(own) => std::mem::replace(own, new.clone()),
            None => return false,
        };

        if new.levels != old.levels {
            self.send(Message::Levels(new.levels));
        }

        let has_other_dialects = new.tables != old.tables;
        if has_other_dialects {
            self.send(Message::Dialects(new.tables));
        }
        has_other_dialects
    }

    /// Gives whether a compiler has had the document.
    pub fn end_compiler_run(&self) -> bool {
        self.mailbox.state().compiler_run.take().inspect(Cancellation::cancel).is_some()
    }

    /// Ends the run before it. Closing the document ends this one.
    pub fn begin_compiler_run(&self) -> Cancellation {
        self.end_compiler_run();
        self.mailbox.state().compiler_run.insert(Cancellation::default()).clone()
    }

    pub fn set_verdict(&self, version: i32, verdict: Option<(String, Vec<ChunkVerdict>)>) {
        self.send(Message::Verdict(version, verdict));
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
                open.on_snapshot(move |snapshot| snapshot.scope.enter(|| respond(&snapshot)));
            }
        })));
        async { replied.await.unwrap_or_else(|_| Err(Error::internal_error())) }
    }
}
