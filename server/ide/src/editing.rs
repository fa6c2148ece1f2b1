//! Applies an editor's changes to a document, with as little parsing as they allow.

use crate::{Document, Encoding, ParseBudget, Position, TextRange};
use db::{File, Replacement, whole_lines};
use ropey::Rope;
use std::ops::Range;

/// Following one change costs about as much as parsing this much text.
const BYTES_PER_CHANGE: usize = 16 << 10;

/// One of the changes of a message. Its positions count in the text that those before it have left.
pub struct Change {
    /// `None` for the whole text.
    pub range: Option<Range<Position>>,
    pub text: String,
}

/// Changes with their places resolved.
pub enum Edits {
    /// Each with the text that it leaves.
    Steps(Vec<(Rope, Replacement)>),
    NewText(String),
}

/// The chunks that `Document::reread` is to parse.
pub struct Rereading(Vec<usize>);

fn apply_change(rope: &mut Rope, change: &Change, encoding: Encoding) -> Replacement {
    let Some(positions) = &change.range else {
        let differing = Replacement::between(rope, &change.text);
        return Replacement::apply(&differing.range, &change.text[differing.new_range()], rope);
    };

    // A range that ends before it starts is empty.
    let start = encoding.offset(rope, positions.start);
    let end = if positions.end == positions.start { start } else { encoding.offset(rope, positions.end).max(start) };
    Replacement::apply(&(start..end), &change.text, rope)
}

impl Document {
    /// Replaces `range`, whose ends lie between characters, by `text`, and reads all that this changes.
    pub fn edit(&mut self, range: TextRange, text: &str) {
        let mut rope = self.file.rope().clone();
        let replacement = Replacement::apply(&range, text, &mut rope);

        self.apply(&Edits::Steps(vec![(rope, replacement)]), ParseBudget::UNLIMITED);
    }

    /// Changes that are many, or close together, become one that spans them all.
    pub fn resolve(&self, mut changes: Vec<Change>, encoding: Encoding) -> Edits {
        let is_new_text = |change: &mut Change| {
            change.range.is_none()
                && self.file.is_mostly_replaced_by(&Replacement::between(self.file.rope(), &change.text))
        };
        if let Some(last) = changes.pop_if(is_new_text) {
            return Edits::NewText(last.text);
        }

        let are_few = changes.len() <= self.len_bytes() / BYTES_PER_CHANGE;
        let mut rope = self.file.rope().clone();
        let mut steps = Vec::new();
        let mut span: Option<Replacement> = None;

        for change in &changes {
            let replacement = apply_change(&mut rope, change, encoding);
            span = Some(span.map_or(replacement.clone(), |span| span.then(&replacement)));
            if are_few {
                steps.push((rope.clone(), replacement));
            }
        }

        match span {
            Some(span) if !are_few || span.size() <= changes.len() * BYTES_PER_CHANGE => {
                Edits::Steps(vec![(rope, span)])
            }
            _ => Edits::Steps(steps),
        }
    }

    /// An edit that is small itself, but has far-reaching effects, may be left unread if it exceeds the budget.
    pub fn apply(&mut self, edits: &Edits, budget: ParseBudget) {
        self.test.take();

        match edits {
            Edits::NewText(text) => {
                self.verdict = None;
                self.edited = Some(Replacement { range: 0..0, length: text.len() });
                self.file.replace_text(text);
            }
            Edits::Steps(steps) => {
                for (rope, replacement) in steps {
                    // A paste or a Replace All is no key of a half-typed line, so nothing is gained by waiting.
                    let budget = if replacement.size() > budget.0 { ParseBudget::UNLIMITED } else { budget };

                    self.edited = Some(self.edited.take().map_or(replacement.clone(), |all| all.then(replacement)));
                    self.follow_edit_in_verdict(&replacement.range, replacement.length);
                    self.file.edit(rope.clone(), replacement.clone(), budget);
                }
            }
        }
    }

    /// The lines from the first to the last that was edited since the last call, up to about `limit` bytes of them.
    pub fn take_edited_lines(&mut self, limit: usize) -> String {
        let Some(edited) = self.edited.take() else { return String::new() };

        let rope = self.file.rope();
        let lines = whole_lines(rope.slice(..), &edited.new_range());
        let end = lines.end.min(lines.start + limit);

        rope.slice(rope.byte_to_char(lines.start)..rope.byte_to_char(end)).into()
    }

    /// The text that the edits leave, with nothing known of it, as is needed after a panic in `apply`.
    pub fn unparsed_after(&self, edits: &Edits) -> Document {
        let rope = match edits {
            Edits::NewText(text) => Rope::from_str(text),
            Edits::Steps(steps) => steps.last().map_or(self.file.rope(), |(rope, _)| rope).clone(),
        };
        Document::of(File::unparsed(rope, self.dialects()))
    }

    /// Until it is, diagnostics leave out the lines that are unread, and other answers are those for the earlier text.
    pub fn is_read(&self) -> bool {
        self.file.is_read()
    }

    pub fn catch_up(&mut self, budget: ParseBudget) {
        self.file.catch_up(budget);
    }

    /// For a snapshot. It lets go of the chunks that lag behind, so that the document need not copy them to edit them.
    pub fn begin_rereading(&mut self) -> Rereading {
        Rereading(self.file.forget_unread())
    }

    pub fn reread(&self, rereading: Rereading) {
        for index in rereading.0 {
            self.file.chunk(index);
        }
    }

    /// `other` has the same text.
    pub fn take_model_of(&mut self, other: &Document) {
        self.file = other.file.clone();
    }
}
