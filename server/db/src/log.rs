//! A pass log: its dumps, and how each differs from what the log last said of the same function or module.
//!
//! Nothing here parses IR. The printer writes one op to a line and indents regions, and that is all the index needs.

mod boundary;
mod fingerprint;
mod header;
mod history;
mod identity;
mod message;
mod scan;
mod storage;
mod tree;

pub(crate) use boundary::ir_length;
pub use fingerprint::without_implied_name;
pub use header::Header;
pub(crate) use header::header_starts;
pub use message::Message;
pub use tree::{files_of_log, tree_root};

use crate::TextRange;
use history::History;
use ropey::Rope;
use scan::Scan;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use storage::{Segment, Storage};

/// The dumps that start within one such stretch of a file are read together.
const BATCH_BYTES: usize = 1 << 20;

pub struct Log {
    files: Vec<Storage>,
    /// In the order in which the passes ran.
    pub dumps: Vec<Dump>,
    /// The first error that the compiler printed.
    pub first_complaint: Option<Complaint>,
}

/// A line of one of the log's files. Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Place {
    pub file: usize,
    pub line: usize,
}

pub struct Complaint {
    pub place: Place,
    pub text: String,
    /// The number of dumps above it.
    pub dumps_before: usize,
}

pub struct Dump {
    pub header: Header,
    /// Where the header stands. The lines of a dump count from there.
    pub place: Place,
    /// Through the last line of IR.
    pub line_count: usize,
    /// From the header to the next, so with any messages after the IR.
    bytes: TextRange,
    /// The dumped op first, then the functions and modules in it.
    pub parts: Vec<Part>,
    /// Terminators that the printer leaves out are not counted.
    pub op_count: usize,
    /// The same function or module as the log last showed it. Empty if it has not been shown yet.
    pub baseline: Vec<Excerpt>,
    pub change: Change,
}

/// An op that a pass can run on, and so may be dumped on its own.
pub struct Part {
    /// `@name`, or for an op without a symbol the op's name.
    pub name: String,
    /// The op's name without its dialect, which a lowering may change.
    kind: String,
    pub lines: Range<usize>,
    /// The index after that of the last part in it.
    end: usize,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Excerpt {
    pub dump: usize,
    pub lines: Range<usize>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Change {
    /// There is nothing to compare the dump with.
    First,
    Unchanged,
    /// How many more ops of each name there are, the largest difference first. Empty if ops changed only in place.
    Ops(Vec<(String, isize)>),
}

impl Dump {
    /// What the pass ran on.
    pub fn subject(&self) -> &str {
        let dumped = self.parts.first().map(|part| part.name.as_str());
        self.header.anchor.as_deref().or(dumped).unwrap_or_default()
    }
}

impl Log {
    pub fn of_text(text: Rope) -> Log {
        Log::index(vec![Storage::Text(text)]).expect("text in memory can be read")
    }

    /// Keeps none of the text, so a log may be of any size.
    pub fn of_files(paths: Vec<PathBuf>) -> io::Result<Log> {
        Log::index(paths.into_iter().map(Storage::File).collect())
    }

    fn index(files: Vec<Storage>) -> io::Result<Log> {
        let mut segments = Vec::new();
        for (index, file) in files.iter().enumerate() {
            segments.extend(file.segments(index)?);
        }

        let batch_of = |segment: &Segment| (segment.place.file, segment.bytes.start / BATCH_BYTES);
        let batches: Vec<&[Segment]> = segments.chunk_by(|one, next| batch_of(one) == batch_of(next)).collect();
        let scanned = threads::map(&batches, |batch| scan_batch(&files[batch[0].place.file], batch));
        let scans = scanned.into_iter().collect::<io::Result<Vec<_>>>()?;

        let mut history = History::default();
        let mut first_complaint = None;
        for (segment, mut scan) in segments.into_iter().zip(scans.into_iter().flatten()) {
            let complaint = scan.complaint.take();
            let place = segment.place;
            history.add(segment, scan);

            if let (None, Some((line, text))) = (&first_complaint, complaint) {
                let place = Place { line: place.line + line, ..place };
                first_complaint = Some(Complaint { place, text, dumps_before: history.dumps.len() });
            }
        }

        Ok(Log { files, dumps: history.dumps, first_complaint })
    }

    /// `None` for a log that is held in memory.
    pub fn path(&self, file: usize) -> Option<&Path> {
        self.files[file].path()
    }

    /// The index of one of the log's files. A log of one file answers to any path.
    pub fn file_index(&self, path: &Path) -> Option<usize> {
        if self.files.len() == 1 {
            return Some(0);
        }

        let absolute = std::path::absolute(path).ok()?;
        self.files.iter().position(|file| file.path().is_some_and(|own| own == path || own == absolute))
    }

    /// The last dump whose header stands at or above the place.
    pub fn dump_at(&self, place: Place) -> Option<usize> {
        self.dumps.iter().rposition(|dump| dump.place.file == place.file && dump.place.line <= place.line)
    }

    /// The header and the IR.
    pub fn text(&self, dump: usize) -> io::Result<String> {
        let dump = &self.dumps[dump];
        let bytes = self.files[dump.place.file].read(dump.bytes.clone())?;

        let text = storage::decoded(&bytes);
        Ok(format!("{}\n", text[..ir_length(&text)].trim_end()))
    }
}

fn scan_batch(file: &Storage, batch: &[Segment]) -> io::Result<Vec<Scan>> {
    let start = batch[0].bytes.start;
    let bytes = file.read(start..batch[batch.len() - 1].bytes.end)?;

    let text_of = |segment: &Segment| storage::decoded(&bytes[segment.bytes.start - start..segment.bytes.end - start]);
    Ok(batch.iter().map(|segment| Scan::of(&text_of(segment))).collect())
}
