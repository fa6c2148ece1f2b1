//! One thread per open document. It applies edits and answers requests in the order in which they came.

use super::Session;
use super::threads::spawn;
use ide::Document;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use tokio::sync::oneshot;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::{PublishDiagnosticsParams, TextDocumentContentChangeEvent, Uri};

/// After this long without a message, the user is taken to be reading.
const PAUSE: Duration = Duration::from_millis(200);

/// A document at one version.
pub struct Open {
    pub document: Document,
    pub uri: Uri,
    pub version: i32,
    pub session: Arc<Session>,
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

/// The thread ends when this is dropped.
pub struct Worker(mpsc::Sender<Message>);

/// When and where a request is answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// The user has asked for it.
    Always,
    /// The editor asks again after each edit, so it is dropped if one is waiting.
    UnlessStale,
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
        let (sender, inbox) = mpsc::channel();
        let worker = Worker(sender);
        worker.change(version, vec![TextDocumentContentChangeEvent { range: None, range_length: None, text }]);
        spawn(move || {
            session.load_dialects(Some(&uri));
            Open { document: Document::new(""), uri, version, session, inbox, waiting: RefCell::default() }.run()
        });
        worker
    }

    fn send(&self, message: Message) {
        if self.0.send(message).is_err() {
            tracing::error!("a document's thread has ended");
        }
    }

    pub fn change(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.send(Message::Change(version, changes));
    }

    /// Withdraws the diagnostics.
    pub fn close(self) {
        self.send(Message::Request(Box::new(|open| open.publish(Vec::new(), None))));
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
            Urgency::UnlessStale if open.is_outdated() => drop(reply.send(Err(Error::content_modified()))),
            Urgency::Aside => {
                let (text, uri, version, session) =
                    (open.document.snapshot(), open.uri.clone(), open.version, open.session.clone());
                spawn(move || {
                    let read = || {
                        Ok(Open {
                            document: text.read(),
                            uri,
                            version,
                            session,
                            inbox: mpsc::channel().1,
                            waiting: RefCell::default(),
                        })
                    };
                    let copy = guarded(read);
                    if !reply.is_closed() {
                        drop(reply.send(copy.and_then(|copy| guarded(|| answer(&copy)))));
                    }
                });
            }
            Urgency::Always | Urgency::UnlessStale => drop(reply.send(guarded(|| answer(open)))),
        })));
        async { replied.await.unwrap_or_else(|_| Err(Error::internal_error())) }
    }
}

impl Open {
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
                self.publish(guarded(|| Ok(self.diagnostics())).unwrap_or_default(), Some(self.version));
            }
        }
    }

    /// Whether an edit is waiting.
    fn is_outdated(&self) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        waiting.extend(self.inbox.try_iter());
        waiting.iter().any(|message| matches!(message, Message::Change(..)))
    }

    /// For long work to call now and then. It answers the requests that have come since, and fails if an edit has.
    pub fn give_way(&self) -> Result<()> {
        let next_request = || self.waiting.borrow_mut().pop_front_if(|message| matches!(message, Message::Request(_)));
        while !self.is_outdated() {
            let Some(Message::Request(answer)) = next_request() else { return Ok(()) };
            answer(self);
        }
        Err(Error::content_modified())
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

    fn publish(&self, diagnostics: Vec<tower_lsp_server::ls_types::Diagnostic>, version: Option<i32>) {
        // Nobody listens once the server exits.
        drop(self.session.diagnostics.send(PublishDiagnosticsParams { uri: self.uri.clone(), diagnostics, version }));
    }
}
