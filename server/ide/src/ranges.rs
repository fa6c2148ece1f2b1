//! What an editor can fold, and how a selection grows.

use crate::document::ChunkView;
use crate::{Document, TextRange};
use asm::Span;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FoldableKind {
    Chunk,
    Code,
    Comment,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Foldable {
    pub lines: RangeInclusive<usize>,
    pub kind: FoldableKind,
}

impl ChunkView<'_> {
    /// Each ends before the line of its `}`, which may open the next region.
    fn foldable_spans(&self) -> Vec<(Span, usize)> {
        let (unit, ir) = (self.unit(), self.ir());
        let mut spans: Vec<_> = unit.top_level_spans().into_iter().map(|span| (span, 0)).collect();
        for &region in ir.walk(unit.root).flat_map(|op| ir.regions(op)) {
            spans.extend(unit.region_span(region).map(|span| (span, 1)));
            let blocks = ir.blocks(region).iter().filter(|_| ir.blocks(region).len() > 1);
            let whole =
                |&block| Some(Span { start: unit.label_span(block)?.start, end: unit.span(ir.last_op(block)?).end });
            spans.extend(blocks.filter_map(whole).map(|span| (span, 0)));
        }
        spans
    }

    /// The brackets around the offset in the op's own text, innermost first.
    fn brackets_around(&self, op: ir::Op, offset: u32) -> Vec<Span> {
        let (mut open, mut around) = (Vec::new(), Vec::new());
        for piece in self.own_pieces(op) {
            match piece.text.as_str() {
                "(" | "[" | "{" | "<" => open.push(piece.span.start),
                ")" | "]" | "}" | ">" => around.extend(open.pop().map(|start| Span { start, end: piece.span.end })),
                _ => {}
            }
        }
        around.retain(|span| span.touches(offset));
        around
    }
}

impl Document {
    pub fn foldables(&self) -> Vec<Foldable> {
        let line = |offset: usize| self.file.rope().byte_to_line(offset);
        let mut all = Vec::new();
        for view in self.views() {
            let whole = view.range(Span::at(0, view.text.len_bytes().saturating_sub(1)));
            all.extend(
                (self.file.chunk_count() > 1)
                    .then(|| Foldable { lines: line(whole.start)..=line(whole.end), kind: FoldableKind::Chunk }),
            );
            all.extend(view.foldable_spans().into_iter().map(|(span, kept)| {
                let range = view.range(span);
                Foldable { lines: line(range.start)..=line(range.end).saturating_sub(kept), kind: FoldableKind::Code }
            }));
            let first = line(view.start);
            let is_comment = |text: ropey::RopeSlice| {
                text.bytes().skip_while(|byte| matches!(byte, b' ' | b'\t')).take(2).eq(*b"//")
            };
            let comments = (first..)
                .zip(view.text.lines())
                .skip(usize::from(view.start > 0))
                .filter(|&(_, text)| is_comment(text));
            let comments: Vec<usize> = comments.map(|(number, _)| number).collect();
            let runs = comments.chunk_by(|a, b| a + 1 == *b);
            all.extend(runs.map(|run| Foldable { lines: run[0]..=run[run.len() - 1], kind: FoldableKind::Comment }));
        }
        all.retain(|foldable| foldable.lines.start() < foldable.lines.end());
        all.sort_by_key(|foldable| (*foldable.lines.start(), std::cmp::Reverse(*foldable.lines.end())));
        all
    }

    /// Ever larger ranges around the offset. Each holds the one before.
    pub fn selections(&self, offset: usize) -> Vec<TextRange> {
        let (view, offset) = self.view_at(offset);
        let (unit, innermost) = (view.unit(), view.unit().op_at(offset));
        let mut spans: Vec<Span> = view.pieces_through(offset).last().map(|piece| piece.span).into_iter().collect();
        spans.extend(innermost.into_iter().flat_map(|op| view.brackets_around(op, offset)));
        for op in innermost.into_iter().flat_map(|op| unit.ir.ancestors(op)).filter(|&op| unit.is_written(op)) {
            spans.extend(
                unit.ir
                    .regions(op)
                    .iter()
                    .filter_map(|&region| unit.region_span(region))
                    .filter(|span| span.touches(offset)),
            );
            spans.push(unit.span(op));
        }
        spans.push(Span::at(0, view.text.len_bytes()));
        spans.dedup_by(|outer, inner| outer == inner || outer.start > inner.start || outer.end < inner.end);
        spans.into_iter().map(|span| view.range(span)).collect()
    }
}
