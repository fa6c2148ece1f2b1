//! What the parser knows about the text that the formatter needs: where items start, and what is not understood.

use super::{STEP, width};
use crate::document::ChunkView;
use asm::Span;
use ir::{Op, Region, Traits};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Layout {
    /// The depth of each op, label, alias definition and region's end, by its offset.
    pub depths: FxHashMap<u32, usize>,
    /// The depth of a comment on the line before an offset, where that is not the depth of what starts there.
    pub comment_depths: FxHashMap<u32, usize>,
    /// The `{` and `}` of regions.
    pub braces: FxHashSet<u32>,
    /// In order, and without overlaps: text whose spacing stays.
    unread: Vec<Span>,
}

/// A region that opens on a later line of its op may stand under that line, as MLIR prints that of `linalg.reduce`.
fn extra_depth(view: &ChunkView, op: Op, region: Span) -> usize {
    let indent_at = |offset: u32| width(&view.indent_at(offset));
    let brace_indent = indent_at(region.start);

    let stands_under_brace = brace_indent == indent_at(region.end - 1);
    let is_one_step_in = brace_indent == indent_at(view.unit().span(op).start) + STEP;
    usize::from(stands_under_brace && is_one_step_in)
}

impl Layout {
    /// `None` if a region lacks its end, so that no depth is certain.
    pub fn of(view: &ChunkView) -> Option<Layout> {
        if !view.chunk.is_balanced() {
            return None;
        }

        let unit = view.unit();
        let ir = view.ir();
        let mut layout = Layout::default();

        layout.depths.extend(unit.top_level_spans().into_iter().map(|span| (span.start, 0)));
        layout.unread.extend(&unit.metadata);
        for alias in unit.aliases.values().filter(|alias| alias.value.as_type().is_some_and(|ty| ty.is_unknown())) {
            layout.unread.push(Span { start: alias.name.start, end: alias.end });
        }

        let mut worklist: Vec<(Op, usize)> = ir.children(unit.root).map(|op| (op, 0)).collect();
        while let Some((op, depth)) = worklist.pop() {
            if !unit.is_written(op) {
                continue;
            }

            layout.depths.insert(unit.span(op).start, depth);
            if ir.has(op, Traits::OPAQUE) {
                layout.unread.extend(view.own_spans(op));
            }

            for &region in ir.regions(op) {
                let Some(span) = unit.region_span(region) else { continue };
                let depth = depth + extra_depth(view, op, span);
                layout.add_region(view, region, span, depth)?;

                let ops = ir.blocks(region).iter().flat_map(|&block| ir.ops(block));
                worklist.extend(ops.map(|inner| (inner, depth + 1)));
            }
        }

        layout.unread.sort();
        Some(layout)
    }

    /// `depth` is that of the region's braces. `None` if the region is not closed.
    fn add_region(&mut self, view: &ChunkView, region: Region, span: Span, depth: usize) -> Option<()> {
        let closing_brace = span.end - 1;
        if view.text.byte(closing_brace as usize) != b'}' {
            return None;
        }

        let labels = view.ir().blocks(region).iter().filter_map(|&block| view.unit().label_span(block));
        self.depths.extend(labels.map(|label| (label.start, depth)));
        self.depths.insert(closing_brace, depth);
        self.comment_depths.insert(closing_brace, depth + 1);
        self.braces.extend([span.start, closing_brace]);
        Some(())
    }

    pub fn is_unread(&self, offset: u32) -> bool {
        let starting_before = &self.unread[..self.unread.partition_point(|span| span.start < offset)];
        starting_before.last().is_some_and(|span| offset < span.end)
    }
}
