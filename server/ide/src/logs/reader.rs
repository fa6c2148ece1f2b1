//! Parses the dumps of a log as they are needed.

use super::comparison::{Comparison, Diff};
use super::listing::{Line, listing};
use crate::{Document, Encoding};
use db::log::{Change, Excerpt, Log, Place};
use ir::Severity;
use ods::DialectSet;
use rustc_hash::FxHashMap;
use std::io;
use std::ops::Range;
use std::rc::Rc;

/// The listings of this much text are kept. Each dump is needed again as the baseline of a later one.
const CACHED_BYTES: usize = 64 << 20;

pub struct Reader<'a> {
    pub(super) log: &'a Log,
    /// The dialects that a text is to be read with.
    dialects: &'a dyn Fn(&str) -> DialectSet,
    listings: FxHashMap<usize, Rc<[Line]>>,
    cached_bytes: usize,
}

/// Runs of lines, from the listings of one or more dumps.
pub(super) struct Passage(Vec<(Rc<[Line]>, Range<usize>)>);

impl Passage {
    pub fn lines(&self) -> Vec<&Line> {
        self.0.iter().flat_map(|(listing, range)| &listing[range.clone()]).collect()
    }
}

pub struct FirstError {
    /// The dump that shows the error, or that of the pass which reports it.
    pub dump: Option<usize>,
    pub place: Place,
    pub message: String,
}

impl<'a> Reader<'a> {
    pub fn new(log: &'a Log, dialects: &'a dyn Fn(&str) -> DialectSet) -> Reader<'a> {
        Reader { log, dialects, listings: FxHashMap::default(), cached_bytes: 0 }
    }

    fn document(&self, dump: usize) -> io::Result<Document> {
        let text = self.log.text(dump)?;
        Ok(Document::with_dialects(&text, (self.dialects)(&text)))
    }

    fn listing(&mut self, dump: usize) -> io::Result<Rc<[Line]>> {
        if let Some(cached) = self.listings.get(&dump) {
            return Ok(cached.clone());
        }
        if self.cached_bytes > CACHED_BYTES {
            self.listings.clear();
            self.cached_bytes = 0;
        }

        let document = self.document(dump)?;
        self.cached_bytes += document.len_bytes();
        Ok(self.listings.entry(dump).or_insert(listing(&document, dump).into()).clone())
    }

    pub(super) fn passage(&mut self, excerpts: &[Excerpt]) -> io::Result<Passage> {
        let mut runs = Vec::new();

        for Excerpt { dump, lines } in excerpts {
            let listing = self.listing(*dump)?;
            let index_of = |number: usize| listing.partition_point(|line| line.number < number);
            let range = index_of(lines.start)..index_of(lines.end);
            runs.push((listing, range));
        }
        Ok(Passage(runs))
    }

    /// The dumped op, or the function or module in it that is `named`.
    fn excerpt(&self, dump: usize, named: Option<&str>) -> Vec<Excerpt> {
        let parts = &self.log.dumps[dump].parts;
        let part = parts.iter().find(|part| Some(&*part.name) == named).or(parts.first());

        part.map(|part| Excerpt { dump, lines: part.lines.clone() }).into_iter().collect()
    }

    /// What the dump is compared with, and the dump itself.
    pub(super) fn sides(&mut self, dump: usize) -> io::Result<[Passage; 2]> {
        Ok([self.passage(&self.log.dumps[dump].baseline)?, self.passage(&self.excerpt(dump, None))?])
    }

    /// What has changed since the log last showed the same function or module. A first dump is compared with itself.
    pub fn changes(&mut self, dump: usize) -> io::Result<Diff> {
        if self.log.dumps[dump].change == Change::First {
            return self.diff(dump, dump);
        }

        let [old, new] = self.sides(dump)?;
        Ok(Comparison::new(old.lines(), new.lines()).diff())
    }

    /// If one dump shows a function and the other its module, only that function is compared.
    pub fn diff(&mut self, old: usize, new: usize) -> io::Result<Diff> {
        let dumped = |dump: usize| self.log.dumps[dump].parts.first().map(|part| part.name.as_str());

        let old_passage = self.passage(&self.excerpt(old, dumped(new)))?;
        let new_passage = self.passage(&self.excerpt(new, dumped(old)))?;
        Ok(Comparison::new(old_passage.lines(), new_passage.lines()).diff())
    }

    /// The first sign of trouble: an error in a dump, an error that the compiler printed, or a failed pass.
    pub fn first_error(&self) -> io::Result<Option<FirstError>> {
        let complaint = self.log.first_complaint.as_ref();
        let dumps_before = complaint.map_or(self.log.dumps.len(), |complaint| complaint.dumps_before);

        for (index, dump) in self.log.dumps[..dumps_before].iter().enumerate() {
            if dump.change != Change::Unchanged
                && let Some(error) = self.error_in(index)?
            {
                return Ok(Some(error));
            }
            if dump.header.has_failed {
                return Ok(Some(FirstError {
                    dump: Some(index),
                    place: dump.place,
                    message: "the pass failed".into(),
                }));
            }
        }

        // A pass reports its errors before its dump is printed.
        let reporter = self.log.dumps.get(dumps_before).filter(|dump| dump.header.has_failed).map(|_| dumps_before);
        Ok(complaint.map(|complaint| FirstError {
            dump: reporter,
            place: complaint.place,
            message: complaint.text.clone(),
        }))
    }

    fn error_in(&self, dump: usize) -> io::Result<Option<FirstError>> {
        let document = self.document(dump)?;
        let error = document.diagnostics().into_iter().find(|found| found.severity == Severity::Error);

        Ok(error.map(|error| {
            let header = self.log.dumps[dump].place;
            let line = header.line + document.position(error.range.start, Encoding::Utf8).line as usize;
            FirstError { dump: Some(dump), place: Place { line, ..header }, message: error.message }
        }))
    }
}
