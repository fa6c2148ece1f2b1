//! Removes and inserts lines of a test, and keeps each `expected-error @+2` pointing at its op.

use crate::lines::comment_start;
use crate::{Target, Test, TextRange};
use std::collections::BTreeMap;

pub struct Rewrite<'a> {
    test: &'a Test,
    /// The new text of each line that changes. `None` removes the line.
    changed: BTreeMap<usize, Option<String>>,
    /// What goes above each line.
    inserted: BTreeMap<usize, Vec<String>>,
}

/// Where a line of the new text comes from.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Origin {
    Kept(usize),
    InsertedAbove(usize),
}

impl<'a> Rewrite<'a> {
    pub fn new(test: &'a Test) -> Rewrite<'a> {
        Rewrite { test, changed: BTreeMap::new(), inserted: BTreeMap::new() }
    }

    /// `line` may be the number of lines.
    pub fn insert_above(&mut self, line: usize, texts: impl IntoIterator<Item = String>) {
        self.inserted.entry(line).or_default().extend(texts);
    }

    /// `range` lies within one line.
    pub fn replace(&mut self, range: &TextRange, new: &str) {
        let line = self.test.lines.line_of(range.start);
        let whole = self.test.lines.range(line);
        let text = &self.test.text;

        self.changed.insert(line, Some([&text[whole.start..range.start], new, &text[range.end..whole.end]].concat()));
    }

    /// Removes the rest of a comment from `offset` on. The IR and the prose before it stay.
    pub fn remove_from(&mut self, offset: usize) {
        let line = self.test.lines.line_of(offset);
        let before = &self.test.text[self.test.lines.range(line).start..offset];
        let Some(comment) = comment_start(before) else { return };

        let has_prose = before[comment..].contains(char::is_alphanumeric);
        let kept = if has_prose { before } else { &before[..comment] }.trim_end();
        self.changed.insert(line, (!kept.is_empty()).then(|| kept.to_owned()));
    }

    /// The origin of each line of the new text.
    fn origins(&self) -> Vec<Origin> {
        let mut origins = Vec::new();
        let mut follows_blank = false;
        let mut follows_removal = false;

        for line in 0..=self.test.lines.count() {
            if let Some(texts) = self.inserted.get(&line).filter(|texts| !texts.is_empty()) {
                origins.extend(texts.iter().map(|_| Origin::InsertedAbove(line)));
                follows_blank = false;
            }
            if line == self.test.lines.count() {
                break;
            }

            let is_removed = self.changed.get(&line) == Some(&None);
            let is_blank = self.test.line_text(line).trim().is_empty();
            let is_last = line + 1 == self.test.lines.count();

            // Two blank lines would meet where a paragraph of checks is gone.
            let is_surplus = is_blank && follows_blank && follows_removal;
            if is_surplus && is_last {
                origins.pop();
            }
            if !is_removed && (!is_surplus || is_last) {
                origins.push(Origin::Kept(line));
                follows_blank = is_blank;
            }
            follows_removal = is_removed;
        }
        origins
    }

    fn correct_distances(&mut self, origins: &[Origin]) {
        let mut new_lines = vec![None; self.test.lines.count()];
        for (new_line, origin) in origins.iter().enumerate() {
            if let Origin::Kept(line) = *origin {
                new_lines[line] = Some(new_line as isize);
            }
        }

        for expectation in &self.test.expectations {
            let (Some(written), Target::Line(target)) = (&expectation.distance, expectation.target) else { continue };
            let (Some(from), Some(to)) = (new_lines[expectation.line], new_lines[target]) else { continue };
            if to - from == target as isize - expectation.line as isize {
                continue;
            }

            // The distance stands before whatever else has changed in the line.
            let start = self.test.lines.range(expectation.line).start;
            let text = self
                .changed
                .entry(expectation.line)
                .or_insert_with(|| Some(self.test.line_text(expectation.line).into()));
            if let Some(text) = text.as_mut().filter(|text| text.len() >= written.end - start) {
                text.replace_range(written.start - start..written.end - start, &format!("{:+}", to - from));
            }
        }
    }

    /// The new text, and the origin of each of its lines.
    pub fn finish(mut self) -> (String, Vec<Origin>) {
        let origins = self.origins();
        self.correct_distances(&origins);

        let Test { text, lines, .. } = self.test;
        let usual_ending = if text[lines.range(0).end..].starts_with("\r\n") { "\r\n" } else { "\n" };
        let mut inserted = self.inserted.values().flatten();
        let mut new_text = text[..lines.range(0).start].to_owned();

        for (index, origin) in origins.iter().enumerate() {
            let mut ending = usual_ending;
            match *origin {
                Origin::InsertedAbove(_) => new_text.extend(inserted.next().map(String::as_str)),
                Origin::Kept(line) => {
                    new_text += self.changed.get(&line).and_then(Option::as_deref).unwrap_or(self.test.line_text(line));
                    if line + 1 < lines.count() {
                        ending = &text[lines.range(line).end..lines.range(line + 1).start];
                    }
                }
            }

            if index + 1 < origins.len() {
                new_text += ending;
            }
        }
        (new_text, origins)
    }
}
