//! One thread per open document. It applies edits and answers requests in the order in which they came.

use super::Session;
use super::threads::spawn;
use ide::Document;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentContentChangeEvent, Uri};

/// After this long without a message, the user is taken to be reading.
const PAUSE: Duration = Duration::from_millis(200);

/// A document at one version.
pub struct Open {
    pub document: Document,
    pub uri: Uri,
    pub version: i32,
    pub session: Arc<Session>,
    publisher: Arc<Publisher>,
    inbox: mpsc::Receiver<Message>,
    /// What has been taken from the inbox to look ahead.
    waiting: RefCell<VecDeque<Message>>,
}

enum Message {
    Change(i32, Vec<TextDocumentContentChangeEvent>),
    Republish,
    /// Users' dialects may have changed since the document was read.
    FollowDialects,
    Request(Box<dyn FnOnce(&Open) + Send>),
}

/// Sends a document's diagnostics until it is closed. Its thread may outlive that, and must not overwrite the
/// diagnostics of the same file opened again.
struct Publisher {
    uri: Uri,
    queue: Mutex<Option<UnboundedSender<PublishDiagnosticsParams>>>,
}

impl Publisher {
    fn publish(&self, diagnostics: Vec<Diagnostic>, version: i32) {
        if let Some(queue) = &*self.queue.lock().unwrap_or_else(PoisonError::into_inner) {
            // Nobody listens once the server exits.
            queue.send(PublishDiagnosticsParams::new(self.uri.clone(), diagnostics, Some(version))).ok();
        }
    }

    fn withdraw(&self) {
        if let Some(queue) = self.queue.lock().unwrap_or_else(PoisonError::into_inner).take() {
            queue.send(PublishDiagnosticsParams::new(self.uri.clone(), Vec::new(), None)).ok();
        }
    }
}

/// Dropping this withdraws the diagnostics and ends the thread.
pub struct Worker {
    messages: mpsc::Sender<Message>,
    publisher: Arc<Publisher>,
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.publisher.withdraw();
    }
}

/// When and where a request is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// In its turn, on the text as it was when the request came.
    Always,
    /// It may take long, so it runs on a copy of the text and holds up nothing.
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

impl Worker {
    pub fn open(session: Arc<Session>, uri: Uri, version: i32, text: String) -> Worker {
        let (messages, inbox) = mpsc::channel();
        let publisher = Arc::new(Publisher { uri: uri.clone(), queue: Mutex::new(Some(session.diagnostics.clone())) });
        let worker = Worker { messages, publisher: publisher.clone() };

        worker.change(version, vec![TextDocumentContentChangeEvent { range: None, range_length: None, text }]);
        spawn(move || {
            session.load_dialects(Some(&uri));
            Open { document: Document::new(""), uri, version, session, publisher, inbox, waiting: RefCell::default() }
                .run()
        });
        worker
    }

    fn send(&self, message: Message) {
        if self.messages.send(message).is_err() {
            tracing::error!("a document's thread has ended");
        }
    }

    pub fn change(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.send(Message::Change(version, changes));
    }

    pub fn follow_dialects(&self) {
        self.send(Message::FollowDialects);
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
        self.send(Message::Request(Box::new(move |open| match urgency {
            _ if reply.is_closed() => {}
            Urgency::Aside => open.answer_on_copy(answer, reply),
            Urgency::Always => drop(reply.send(guarded(|| answer(open)))),
        })));
        async { replied.await.unwrap_or_else(|_| Err(Error::internal_error())) }
    }
}

impl Open {
    fn answer_on_copy<T: Send + 'static>(
        &self,
        answer: impl FnOnce(&Open) -> Result<T> + Send + 'static,
        reply: oneshot::Sender<Result<T>>,
    ) {
        let text = self.document.snapshot();
        let uri = self.uri.clone();
        let version = self.version;
        let session = self.session.clone();
        let publisher = self.publisher.clone();

        spawn(move || {
            let document = guarded(|| Ok(text.read()));
            if reply.is_closed() {
                return;
            }

            let (_, inbox) = mpsc::channel();
            let waiting = RefCell::default();
            let copy = document.map(|document| Open { document, uri, version, session, publisher, inbox, waiting });
            drop(reply.send(copy.and_then(|copy| guarded(|| answer(&copy)))));
        });
    }

    fn run(mut self) {
        let mut generation = ods::generation();
        while let Some(message) = self.waiting.get_mut().pop_front().or_else(|| self.idle()) {
            match message {
                Message::Request(answer) => {
                    answer(&self);
                    continue;
                }
                Message::Change(version, changes) => self.apply(version, changes),
                Message::Republish => {}
                Message::FollowDialects if generation == ods::generation() => continue,
                Message::FollowDialects => {
                    generation = ods::generation();
                    self.read_again();
                }
            }
            if !self.is_outdated() {
                self.publisher.publish(guarded(|| Ok(self.diagnostics())).unwrap_or_default(), self.version);
            }
        }
    }

    /// Whether an edit is waiting.
    pub fn is_outdated(&self) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        waiting.extend(self.inbox.try_iter());
        waiting.iter().any(|message| matches!(message, Message::Change(..)))
    }

    /// For long work to call now and then. It answers the requests that have come since, up to the first edit.
    pub fn answer_waiting_requests(&self) {
        self.waiting.borrow_mut().extend(self.inbox.try_iter());

        let next_request = || self.waiting.borrow_mut().pop_front_if(|message| matches!(message, Message::Request(_)));
        while let Some(Message::Request(answer)) = next_request() {
            answer(self);
        }
    }

    /// Waits for a message, and uses a pause to get ready for later edits.
    fn idle(&mut self) -> Option<Message> {
        let inbox = &self.inbox;
        let mut next = inbox.recv_timeout(PAUSE);
        if matches!(next, Err(RecvTimeoutError::Timeout)) {
            crate::memory::release();
            self.document.prepare(|| {
                if matches!(next, Err(RecvTimeoutError::Timeout)) {
                    next = inbox.recv_timeout(Duration::ZERO);
                }
                matches!(next, Err(RecvTimeoutError::Timeout))
            });
        }
        next.or_else(|_| inbox.recv()).ok()
    }

    fn apply(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        for change in changes {
            let range = change.range.map_or(0..self.document.len_bytes(), |range| self.text_range(range));
            if catch_unwind(AssertUnwindSafe(|| self.document.edit(range, &change.text))).is_err() {
                self.read_again();
            }
        }
    }

    fn read_again(&mut self) {
        self.document.forget();
        if let Ok(document) = guarded(|| Ok(self.document.snapshot().read())) {
            self.document = document;
        }
    }
}
