//! Guesses by indentation where the ops of a block start.

use crate::{Input, Span};

/// Long enough to be worth a task, and short enough that its ops are still in a cache when they are merged. A debug
/// build cuts after a few lines, so that the small files of the tests are read in pieces too.
pub(super) const PIECE_BYTES: usize = if cfg!(debug_assertions) { 128 } else { 32 << 10 };
/// An op that is longer has long blocks of its own, and is better shared out from inside.
const LONGEST_PIECE_BYTES: usize = 16 * PIECE_BYTES;

/// The first op of the block that starts a piece's length after `start` or later.
fn next_cut(text: &[u8], start: usize, indent: usize) -> Option<usize> {
    let from = start + PIECE_BYTES;
    let searched = text.get(from..text.len().min(start + LONGEST_PIECE_BYTES))?;

    for line_end in memchr::memchr_iter(b'\n', searched) {
        let line_start = from + line_end + 1;
        let blanks = text[line_start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();

        match text.get(line_start + blanks)? {
            b'%' | b'"' | b'a'..=b'z' if blanks == indent => return Some(line_start + blanks),
            b'}' if blanks < indent => return None,
            _ => {}
        }
    }
    None
}

/// The pieces from the op at `start` on, whose line is indented by `indent`. They stop short of the block's end.
pub(super) fn pieces<'a>(input: &Input<'a>, start: u32, indent: u32) -> impl Iterator<Item = Span> + use<'a> {
    let Input { text, base, .. } = *input;
    let mut start = (start - base) as usize;

    std::iter::from_fn(move || {
        let end = next_cut(text.as_bytes(), start, indent as usize)?;
        let piece = Span { start: start as u32, end: end as u32 };

        start = end;
        Some(piece.after(base))
    })
}
