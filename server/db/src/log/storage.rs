//! Where the text of a log is kept, and how it is cut at its headers without being held whole.

use super::{Place, header_starts};
use crate::TextRange;
use ropey::Rope;
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Small enough to stay in the processor's cache while it is searched twice.
const BLOCK_BYTES: usize = 256 << 10;

pub enum Storage {
    Text(Rope),
    File(PathBuf),
}

/// From a header, or the start of a file, to the next header.
pub struct Segment {
    pub place: Place,
    pub bytes: TextRange,
}

/// A log may hold any program's output, so bytes that are not UTF-8 are no reason to refuse it.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    // This check is several times faster than the lossy conversion.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

impl Storage {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Storage::Text(_) => None,
            Storage::File(path) => Some(path),
        }
    }

    /// Up to `length` bytes. There are fewer only at the end.
    fn read_at_most(&self, start: usize, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);

        match self {
            Storage::Text(rope) => {
                let (pieces, first_start, ..) = rope.chunks_at_byte(start);
                let mut skipped = start - first_start;

                for piece in pieces {
                    let piece = &piece.as_bytes()[std::mem::take(&mut skipped)..];
                    bytes.extend_from_slice(&piece[..piece.len().min(length - bytes.len())]);
                    if bytes.len() == length {
                        break;
                    }
                }
            }
            Storage::File(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(start as u64))?;
                file.take(length as u64).read_to_end(&mut bytes)?;
            }
        }
        Ok(bytes)
    }

    pub fn read(&self, range: TextRange) -> io::Result<Vec<u8>> {
        let bytes = self.read_at_most(range.start, range.len())?;
        if bytes.len() < range.len() {
            return Err(io::Error::other("the log has become shorter while it was read"));
        }
        Ok(bytes)
    }

    /// None if the file has no header.
    pub fn segments(&self, file: usize) -> io::Result<Vec<Segment>> {
        let mut starts = vec![(0, 0)];
        let mut position = 0;
        let mut line = 0;

        loop {
            let mut block = self.read_at_most(position, BLOCK_BYTES)?;
            let is_last = block.len() < BLOCK_BYTES;
            if !is_last && let Some(last_line_end) = memchr::memrchr(b'\n', &block) {
                block.truncate(last_line_end + 1);
            }

            let mut counted = 0;
            for header in header_starts(&block) {
                line += memchr::memchr_iter(b'\n', &block[counted..header]).count();
                counted = header;
                starts.push((position + header, line));
            }
            line += memchr::memchr_iter(b'\n', &block[counted..]).count();
            position += block.len();

            if is_last {
                break;
            }
        }

        if starts.len() == 1 {
            return Ok(Vec::new());
        }
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([position]);
        let segment = |(&(start, line), end)| Segment { place: Place { file, line }, bytes: start..end };
        Ok(starts.iter().zip(ends).map(segment).collect())
    }
}
