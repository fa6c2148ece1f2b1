//! The queue of one open document. Its edits and requests are handled in the order in which they came, on whichever
//! thread of the pool is free.

use super::dialects::SetUp;
use super::{Session, pool};
use ide::{Change, ChunkVerdict, Document, ParseBudget};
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
/// So much of what was edited is searched for the names of dialects in a pause, which takes a few milliseconds.
const SCANNED_BYTES: usize = 1 << 20;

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

impl Open {
    /// Does `work` on another thread, with a snapshot that has read all of its text.
    fn on_snapshot(&self, work: impl FnOnce(Open) + Send + 'static) {
        // A snapshot takes no part in the document's later messages.
        let mut snapshot = Open { mailbox: Arc::default(), ..self.clone() };
        let rereading = snapshot.document.begin_rereading();

        pool::spawn(move || {
            drop(catch_unwind(AssertUnwindSafe(|| snapshot.scope.enter(|| snapshot.document.reread(rereading)))));
            work(snapshot);
        });
    }

    /// Reads what the keys have left unread. Gives false if that takes long, and so has to wait for another thread.
    fn catch_up(&mut self) -> bool {
        let document = &mut self.document;
        if catch_unwind(AssertUnwindSafe(|| document.catch_up(ParseBudget::PAUSE))).is_err() {
            self.start_afresh(self.document.unparsed(self.document.dialects()));
        }
        if self.document.is_read() {
            return true;
        }

        if !std::mem::replace(&mut self.is_being_reread, true) {
            let mailbox = self.mailbox.clone();
            self.on_snapshot(move |snapshot| mailbox.post(Message::Reread(Box::new(snapshot))));
        }
        false
    }

    /// Gives whether the snapshot is still of use.
    fn adopt(&mut self, snapshot: &Open) -> bool {
        self.is_being_reread = false;

        if snapshot.generation == self.generation && !self.document.is_read() {
            self.document.take_model_of(&snapshot.document);
            self.session.refresh.notify_one();
            return true;
        }

        // The pause after the later edits may have come and gone.
        if self.mailbox.state().pause_timer.as_ref().is_some_and(AbortHandle::is_finished) {
            self.mailbox.post(Message::Pause);
        }
        false
    }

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
            Message::Pause if !self.document.is_read() => {
                if !scope.enter(|| self.catch_up()) {
                    return;
                }
                self.session.refresh.notify_one();
                self.mailbox.post(Message::Pause);
            }
            Message::Reread(snapshot) => {
                if !self.adopt(&snapshot) {
                    return;
                }
                self.mailbox.post(Message::Pause);
            }
            // A dump that has been looked at has diagnostics to publish.
            Message::Pause if self.document.has_analysed_more() => self.note_dialects(),
            Message::Pause => {
                self.note_dialects();
                return scope.enter(|| self.prepare());
            }
            Message::Change(version, changes) => {
                let (version, changes) = self.with_queued_changes(version, changes);
                scope.enter(|| self.apply(version, changes));
            }
            Message::Dialects(tables) => self.change_dialects(&tables),
            Message::Levels(levels) => self.levels = levels,
            Message::Verdict(_, None) => self.document.clear_verdict(),
            Message::Verdict(version, Some((program, chunks))) if version == self.version => {
                let document = &mut self.document;
                scope.enter(|| drop(catch_unwind(AssertUnwindSafe(|| document.set_verdict(&program, chunks)))));
            }
            Message::Verdict(..) | Message::Republish | Message::Close => {}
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

    /// Asks for a reload after the first pause, and whenever the text has come to name another dialect.
    fn note_dialects(&mut self) {
        let is_first_pause = !std::mem::replace(&mut self.has_paused, true);
        let found = mentioned_dialects(&self.document.take_edited_lines(SCANNED_BYTES));

        let mentioned = &mut self.mailbox.state().mentioned;
        if is_first_pause || !found.is_subset(mentioned) {
            mentioned.extend(found);
            self.session.reload.notify_one();
        }
    }

    /// Uses a pause to get ready for later edits, and stops when a message comes.
    fn prepare(&self) {
        let is_quiet = || self.mailbox.state().messages.is_empty();
        drop(catch_unwind(AssertUnwindSafe(|| self.document.prepare(is_quiet))));
    }

    /// Adds the changes that wait right behind these, so that all are analysed once.
    fn with_queued_changes(&self, mut version: i32, mut changes: Vec<Change>) -> (i32, Vec<Change>) {
        let messages = &mut self.mailbox.state().messages;

        while let Some(Message::Change(later_version, later)) =
            messages.pop_front_if(|next| matches!(next, Message::Change(..)))
        {
            version = later_version;
            changes.extend(later);
        }
        (version, changes)
    }

    fn apply(&mut self, version: i32, changes: Vec<Change>) {
        self.version = version;
        self.generation += 1;

        let edits = self.document.resolve(changes, self.session.abilities().encoding());
        if catch_unwind(AssertUnwindSafe(|| self.document.apply(&edits, ParseBudget::KEYSTROKE))).is_err() {
            self.start_afresh(self.document.unparsed_after(&edits));
        }
    }

    /// After a panic, nothing of the old model is to be trusted.
    fn start_afresh(&mut self, unparsed: Document) {
        self.document = unparsed;
        self.parse_again();
    }

    /// The old scope goes, and with it the old dialects once no other document has them.
    fn change_dialects(&mut self, tables: &UserTables) {
        let (document, scope) = in_new_scope(tables, |dialects| self.document.unparsed(dialects));
        self.document = document;
        self.scope = scope.clone();
        self.generation += 1;

        scope.enter(|| self.parse_again());
    }

    /// If this panics too, the document stays as text alone until its next edit.
    fn parse_again(&mut self) {
        drop(catch_unwind(AssertUnwindSafe(|| self.document.parse_again())));
    }
}
