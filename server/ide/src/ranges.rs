//! What an editor can fold, and how a selection grows.

use crate::document::ChunkView;
use crate::tokens::{is_closing, is_opening};
use crate::{Document, TextRange};
use asm::Span;
use ir::Op;
use ropey::RopeSlice;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FoldableKind {
    Chunk,
    /// A dump of a log in which the pass has changed nothing.
    UnchangedDump,
    Code,
    Comment,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Foldable {
    pub lines: RangeInclusive<usize>,
    pub kind: FoldableKind,
}

fn is_comment(line: RopeSlice) -> bool {
    line.bytes().skip_while(|byte| matches!(byte, b' ' | b'\t')).take(2).eq(*b"//")
}

impl ChunkView<'_> {
    /// Counted in the file.
    fn line_numbers(&self, span: Span) -> RangeInclusive<usize> {
        let range = self.range(span);
        self.file.byte_to_line(range.start)..=self.file.byte_to_line(range.end)
    }

    fn foldable_code(&self) -> Vec<RangeInclusive<usize>> {
        let unit = self.unit();
        let ir = self.ir();
        let mut foldable: Vec<_> = unit.top_level_spans().into_iter().map(|span| self.line_numbers(span)).collect();

        for &region in ir.walk(unit.root).flat_map(|op| ir.regions(op)) {
            // The line of the `}` stays in sight, since it may open the next region.
            if let Some(span) = unit.region_span(region) {
                let (first, last) = self.line_numbers(span).into_inner();
                foldable.push(first..=last.saturating_sub(1));
            }

            if ir.blocks(region).len() > 1 {
                let span_of = |&block| {
                    Some(Span { start: unit.label_span(block)?.start, end: unit.span(ir.last_op(block)?).end })
                };
                foldable.extend(ir.blocks(region).iter().filter_map(span_of).map(|span| self.line_numbers(span)));
            }
        }
        foldable
    }

    fn foldable_comments(&self) -> Vec<RangeInclusive<usize>> {
        let mut lines = (self.file.byte_to_line(self.start)..).zip(self.text.lines());

        // The separator that starts a chunk belongs to no comment.
        if self.start > 0 {
            lines.next();
        }

        let comments: Vec<usize> = lines.filter(|&(_, text)| is_comment(text)).map(|(number, _)| number).collect();
        comments.chunk_by(|line, next| line + 1 == *next).map(|run| run[0]..=run[run.len() - 1]).collect()
    }

    /// The brackets around the offset in the op's own text, innermost first.
    fn brackets_around(&self, op: Op, offset: u32) -> Vec<Span> {
        let mut open = Vec::new();
        let mut pairs = Vec::new();

        for piece in self.own_pieces(op) {
            if is_opening(&piece.text) {
                open.push(piece.span.start);
            } else if is_closing(&piece.text) {
                pairs.extend(open.pop().map(|start| Span { start, end: piece.span.end }));
            }
        }

        pairs.retain(|span| span.touches(offset));
        pairs
    }
}

impl Document {
    fn foldable_chunks(&self) -> Vec<Foldable> {
        let rope = self.file.rope();
        let whole = |index: usize| {
            let range = self.file.chunk_range(index);
            let last_byte = range.end.saturating_sub(1).max(range.start);
            Foldable { lines: rope.byte_to_line(range.start)..=rope.byte_to_line(last_byte), kind: FoldableKind::Chunk }
        };

        let mut chunks: Vec<Foldable> = (0..self.file.chunk_count()).map(whole).collect();
        for (index, _) in self.dumps().filter(|(_, dump)| crate::logs::is_uneventful(dump)) {
            chunks[index].kind = FoldableKind::UnchangedDump;
        }
        chunks
    }

    pub fn foldables(&self) -> Vec<Foldable> {
        let mut all = if self.file.chunk_count() > 1 { self.foldable_chunks() } else { Vec::new() };

        for view in self.views() {
            all.extend(view.foldable_code().into_iter().map(|lines| Foldable { lines, kind: FoldableKind::Code }));
            all.extend(
                view.foldable_comments().into_iter().map(|lines| Foldable { lines, kind: FoldableKind::Comment }),
            );
        }

        all.retain(|foldable| foldable.lines.start() < foldable.lines.end());
        all.sort_by_key(|foldable| (*foldable.lines.start(), Reverse(*foldable.lines.end())));
        all
    }

    /// Ever larger ranges around the offset. Each holds the one before.
    pub fn selections(&self, offset: usize) -> Vec<TextRange> {
        let (view, offset) = self.view_at(offset);
        let unit = view.unit();
        let mut spans = Vec::from_iter(view.pieces_through(offset).last().map(|token| token.span));

        if let Some(innermost) = unit.op_at(offset) {
            spans.extend(view.brackets_around(innermost, offset));

            for op in unit.ir.ancestors(innermost).filter(|&op| unit.is_written(op)) {
                let regions = unit.ir.regions(op).iter().filter_map(|&region| unit.region_span(region));
                spans.extend(regions.filter(|span| span.touches(offset)));
                spans.push(unit.span(op));
            }
        }
        spans.push(view.whole());

        spans.dedup_by(|outer, inner| outer == inner || outer.start > inner.start || outer.end < inner.end);
        spans.into_iter().map(|span| view.range(span)).collect()
    }
}
