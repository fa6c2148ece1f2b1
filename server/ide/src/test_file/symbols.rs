//! Where a test's checks name the symbols of its IR.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::{Document, TextEdit, TextRange};
use filecheck::{Kind, Test, touches};
use ir::{Identifier, Name, Op};

fn is_name_part(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_.$".contains(letter)
}

/// A name in a check or in an expected message.
struct Written {
    /// With any `@` and quotes.
    range: TextRange,
    name: String,
    form: Form,
    /// Whether it ends a label, which then also matches longer names.
    may_be_cut_short: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Reference,
    /// As in `sym_name = "f"`.
    String,
    /// As in `CHECK-LABEL: f`.
    Bare,
}

/// The name that starts at `start`, and where it ends.
fn name_at(text: &str, start: usize, end: usize) -> (&str, usize) {
    let rest = &text[start..end];

    match rest.strip_prefix('"').and_then(|inside| inside.split_once('"')) {
        Some((quoted, _)) => (quoted, start + quoted.len() + 2),
        None => {
            let length = rest.len() - rest.trim_start_matches(is_name_part).len();
            (&rest[..length], start + length)
        }
    }
}

fn names_in(text: &str, range: &TextRange, is_label: bool, all: &mut Vec<Written>) {
    let pattern = &text[range.clone()];
    let mut add = |start: usize, name_start: usize, form: Form| {
        let (name, end) = name_at(text, name_start, range.end);
        let is_builtin_variable = text[..start].ends_with("[[") || text[..start].ends_with("[[#");

        if !name.is_empty() && !is_builtin_variable {
            all.push(Written {
                range: start..end,
                name: name.to_owned(),
                form,
                may_be_cut_short: is_label && end == range.end,
            });
        }
    };

    for (at, _) in pattern.match_indices('@') {
        add(range.start + at, range.start + at + 1, Form::Reference);
    }
    for (at, key) in pattern.match_indices("sym_name = \"") {
        let quote = range.start + at + key.len() - 1;
        add(quote, quote, Form::String);
    }

    // The last word of `func f(`, or the only one.
    if is_label && !pattern.contains(['@', '"']) {
        let words = pattern.split('(').next().unwrap_or(pattern).trim_end();
        let start = range.start + words.trim_end_matches(is_name_part).len();
        add(start, start, Form::Bare);
    }
}

/// In text order.
fn written_names(test: &Test) -> Vec<Written> {
    let mut all = Vec::new();
    for directive in &test.directives {
        names_in(&test.text, &directive.pattern.range, directive.kind == Kind::Label, &mut all);
    }
    for expectation in &test.expectations {
        names_in(&test.text, &expectation.message, false, &mut all);
    }

    all.sort_by_key(|written| written.range.start);
    all.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    all
}

impl ChunkView<'_> {
    /// In text order.
    fn symbols(&self) -> Vec<(Name, Op)> {
        let ir = self.ir();
        ir.walk(self.unit().root).filter_map(|op| Some((ir.symbol_name(op)?, op))).collect()
    }

    /// Of the ops that the name may mean, the one that a check at `offset` is about.
    fn meant_symbol(&self, symbols: &[(Name, Op)], written: &Written) -> Option<Op> {
        let named = |fits: &dyn Fn(&str) -> bool| {
            Vec::from_iter(symbols.iter().filter(|(name, _)| fits(name)).map(|&(_, op)| op))
        };

        let mut candidates = named(&|name| name == written.name);
        if candidates.is_empty() && written.may_be_cut_short && written.form == Form::Reference {
            candidates = named(&|name| name.starts_with(&written.name));
        }

        // Checks stand above or inside what they check, unless nothing follows.
        let follows = |&op: &Op| self.range(self.unit().span(op)).end > written.range.start;
        candidates.iter().copied().find(follows).or(candidates.last().copied())
    }
}

impl Document {
    /// The definition of the symbol that a check names at the offset.
    pub(crate) fn checked_symbol(&self, offset: usize) -> Option<TextRange> {
        let written =
            written_names(self.test_at(offset)?).into_iter().find(|written| touches(&written.range, offset))?;
        let (view, _) = self.view_at(offset);

        let op = view.meant_symbol(&view.symbols(), &written)?;
        Some(view.range(view.definition_of(Target::Symbol(op))?))
    }

    /// The edits that make the checks follow when the symbol `op` of the view gets a new name.
    pub(crate) fn rename_in_checks(&self, view: &ChunkView, op: Op, new_name: &str) -> Vec<TextEdit> {
        let (Some(test), Some(old_name)) = (self.test(), view.ir().symbol_name(op)) else { return Vec::new() };
        let own_range = view.range(view.whole());
        let symbols = view.symbols();

        // Some tests have all of their checks at the top.
        let mut others = self.views().filter(|other| other.start != view.start);
        let is_unique = others.all(|other| other.symbols().iter().all(|(name, _)| *name != old_name));

        let means_it = |written: &Written| match own_range.contains(&written.range.start) {
            true => old_name.starts_with(&written.name) && view.meant_symbol(&symbols, written) == Some(op),
            false => is_unique && written.name == *old_name && !self.may_mean_another(written),
        };
        let edit = |written: Written| {
            let text = match written.form {
                Form::Reference => format!("@{}", Identifier(new_name)),
                Form::String => ir::Quoted(new_name.as_bytes()).to_string(),
                Form::Bare => new_name.to_owned(),
            };
            TextEdit { range: written.range, text }
        };
        written_names(test).into_iter().filter(means_it).map(edit).collect()
    }

    /// Whether the name is about a symbol of its own chunk, or one that a pass makes there.
    fn may_mean_another(&self, written: &Written) -> bool {
        let (view, _) = self.view_at(written.range.start);
        view.start > 0 || view.meant_symbol(&view.symbols(), written).is_some()
    }
}
