//! The structure of MLIR text, found without knowing any dialect, and kept up to date through edits.

mod marks;

pub use marks::{Mark, MarkKind};

use std::ops::{ControlFlow, Range};
use tree_sitter::{InputEdit, Language, ParseOptions, Parser, Point, Tree};
use tree_sitter_language::LanguageFn;

unsafe extern "C" {
    fn tree_sitter_mlir() -> *const ();
}

pub fn language() -> Language {
    // SAFETY: the function is the generated parser's, which `build.rs` links in.
    unsafe { LanguageFn::from_raw(tree_sitter_mlir) }.into()
}

/// Gives the text from an offset on, in pieces of any length; nothing at the end.
pub trait Text<'t>: Fn(usize) -> &'t [u8] {}

impl<'t, F: Fn(usize) -> &'t [u8]> Text<'t> for F {}

/// The syntax tree of one text.
#[derive(Clone)]
pub struct Structure {
    tree: Tree,
}

/// Nothing here asks for rows or columns, so the whole text counts as one row.
fn point(offset: usize) -> Point {
    Point::new(0, offset)
}

fn parse<'t>(
    text: impl Text<'t>,
    skipped: &[Range<usize>],
    old: Option<&Tree>,
    is_wanted: &mut dyn FnMut() -> bool,
) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language()).expect("the generated parser fits the library");
    let starts = [0].into_iter().chain(skipped.iter().map(|range| range.end));
    let ends = skipped.iter().map(|range| range.start).chain([u32::MAX as usize]);
    let included = starts.zip(ends).map(|(start_byte, end_byte)| tree_sitter::Range {
        start_byte,
        end_byte,
        start_point: point(start_byte),
        end_point: point(end_byte),
    });
    parser.set_included_ranges(&included.collect::<Vec<_>>()).expect("skipped ranges are in order");
    let mut progress = |_: &_| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    parser.parse_with_options(
        &mut |offset, _| text(offset),
        old,
        Some(ParseOptions::new().progress_callback(&mut progress)),
    )
}

#[derive(Debug)]
pub struct Cancelled;

impl Structure {
    /// `skipped` lists, in order, the insides of long strings, which say nothing about structure.
    pub fn new<'t>(text: impl Text<'t>, skipped: &[Range<usize>]) -> Structure {
        Structure::unless_cancelled(text, skipped, &mut || true).expect("nothing cancels the parse")
    }

    /// Asks `is_wanted` now and then whether to go on.
    pub fn unless_cancelled<'t>(
        text: impl Text<'t>,
        skipped: &[Range<usize>],
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Option<Structure> {
        parse(text, skipped, None, is_wanted).map(|tree| Structure { tree })
    }

    /// Follows the replacement of `old` by `length` bytes. Gives the range in which marks came or went, if any did.
    /// Once `is_wanted` has said no, the tree is of no more use.
    pub fn edit<'t>(
        &mut self,
        old: Range<usize>,
        length: usize,
        text: impl Text<'t>,
        skipped: &[Range<usize>],
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Range<usize>>, Cancelled> {
        self.tree.edit(&InputEdit {
            start_byte: old.start,
            old_end_byte: old.end,
            new_end_byte: old.start + length,
            start_position: point(old.start),
            old_end_position: point(old.end),
            new_end_position: point(old.start + length),
        });
        let tree = parse(text, skipped, Some(&self.tree), is_wanted).ok_or(Cancelled)?;
        let changed = self.tree.changed_ranges(&tree).map(|range| range.start_byte..range.end_byte);
        let changed = changed.reduce(|first, last| first.start..last.end);
        let old = std::mem::replace(&mut self.tree, tree);
        Ok(changed.and_then(|changed| marks::changed(&old, &self.tree, changed)))
    }

    /// The marks in `range`, in order.
    pub fn marks(&self, range: Range<usize>) -> Vec<Mark> {
        marks::within(&self.tree, range)
    }

    /// The tree as an S-expression.
    pub fn to_sexp(&self) -> String {
        self.tree.root_node().to_sexp()
    }
}
