//! What an open document does with each of its messages.

use super::{Message, Open, guarded, in_new_scope};
use crate::lsp::pool;
use ide::{Change, Document, ParseBudget};
use ods::UserTables;
use project::mentioned_dialects;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use tokio::task::AbortHandle;

/// So much of what was edited is searched for the names of dialects in a pause, which takes a few milliseconds.
const SCANNED_BYTES: usize = 1 << 20;

impl Open {
    /// Does `work` on another thread, with a snapshot that has read all of its text.
    pub(super) fn on_snapshot(&self, work: impl FnOnce(Open) + Send + 'static) {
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
    pub(super) fn run(mut self: Box<Self>) {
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
