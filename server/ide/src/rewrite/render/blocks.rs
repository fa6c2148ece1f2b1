//! Writes the labels and ops of a copied region, with the comments and blank lines between them.

use super::{Indent, Renderer};
use asm::{Lexer, Printer, Span, TokenKind};
use ir::{Block, Op, Region};
use rustc_hash::FxHashMap;

impl Renderer<'_> {
    /// The white space and comments after `offset`, up to the end of its line or to the next token.
    fn rest_of_line(&self, offset: u32, limit: u32) -> Span {
        let rest = self.old.slice(Span { start: offset, end: limit });
        let blank = rest.len() - rest.trim_start_matches([' ', '\t', '\u{feff}']).len();
        match rest[blank..].starts_with("//") {
            true => Span::at(offset, rest.find(['\r', '\n']).unwrap_or(rest.len())),
            false => Span::at(offset, if rest[blank..].starts_with(['\r', '\n']) || offset == 0 { blank } else { 0 }),
        }
    }

    /// Writes the comment that ended the op's old line, for an op whose surroundings are not copied.
    pub(super) fn trailing_comment(&self, out: &mut String, op: Op) {
        let Some(old) = self.origin(op) else { return };
        let scope_end = self.view.scope_span(self.excerpt.original).end;
        let rest = self.rest_of_line(self.unit.span(old).end, scope_end);

        if self.old.slice(rest).contains("//") {
            self.copy(out, rest, Indent { old: "", new: "" });
        }
    }

    /// The end of the op, label or brace that comes before the old block, or before its op `op`.
    fn previous_end(&self, block: Block, op: Option<Op>, inside: Span) -> u32 {
        let source = &self.unit.ir;
        let earlier = std::iter::successors(op.map_or(source.last_op(block), |op| source.previous(op)), |&op| {
            source.previous(op)
        });
        let written = earlier.into_iter().find(|&op| self.unit.is_written(op)).map(|op| self.unit.span(op));
        written.or(self.unit.label_span(block)).map_or(inside.start, |span| span.end)
    }

    /// Writes the old lines between `after` and `item`, and leaves `out` where the item starts.
    fn lead_in(&self, out: &mut String, after: u32, item: u32, indent: Indent) {
        let gap = Span { start: self.rest_of_line(after, item).end, end: item };
        let ends_in_comment = Lexer::new(out.rsplit('\n').next().unwrap_or_default(), 0)
            .last()
            .is_some_and(|last| last.kind == TokenKind::Comment);
        let starts_line = self.old.slice(gap).starts_with(['\r', '\n']);
        if !starts_line && (ends_in_comment || after == 0 && !out.trim_start_matches('\u{feff}').is_empty()) {
            self.start_line(out, indent.new);
        }
        self.copy(out, gap, indent);
    }

    /// Writes what stands between the braces of a region whose old text is `inside`.
    pub(super) fn blocks(&self, out: &mut String, region: Region, old_region: Region, inside: Span, outer: Indent) {
        let (ir, source) = (self.ir, &self.unit.ir);
        let old_blocks = source.blocks(old_region);
        let first_old =
            old_blocks.iter().find_map(|&block| source.first_op(block).filter(|&op| self.unit.is_written(op)));
        let first_indent = first_old.map(|op| self.view.indent_at(self.unit.span(op).start));
        let deeper = first_indent.as_deref().and_then(|indent| indent.strip_prefix(outer.old)).unwrap_or(&self.step);
        let indent = format!("{}{deeper}", outer.new);
        let end_of = |index: usize| {
            index.checked_sub(1).map_or(inside.start, |index| self.previous_end(old_blocks[index], None, inside))
        };
        let positions: FxHashMap<Block, usize> = old_blocks.iter().copied().zip(0..).collect();
        self.copy(out, self.rest_of_line(inside.start, inside.end), outer);
        for (index, &block) in ir.blocks(region).iter().enumerate() {
            let old = self.origins.blocks.get(&block).and_then(|old| Some((*old, *positions.get(old)?)));
            let entry_has_label = old_blocks.first().is_some_and(|&entry| source.block_name(entry).is_some());
            if index > 0 || entry_has_label {
                self.label(out, block, old.map(|(old, position)| (old, end_of(position))), inside, outer);
            }
            for op in ir.ops(block) {
                self.line(
                    out,
                    op,
                    old.map(|(old, _)| old),
                    inside,
                    outer,
                    &indent,
                    self.unit.default_dialect(old_region),
                );
            }
        }
        self.flush(out, inside.end, &indent);
        self.lead_in(out, end_of(old_blocks.len()), inside.end, outer);
    }

    fn label(&self, out: &mut String, block: Block, old: Option<(Block, u32)>, inside: Span, outer: Indent) {
        let source = &self.unit.ir;
        let written = old.and_then(|(old, after)| Some((old, after, self.unit.label_span(old)?)));
        match written {
            Some((_, after, span)) => {
                self.flush(out, span.start, outer.new);
                self.lead_in(out, after, span.start, outer);
            }
            None => self.start_line(out, outer.new),
        }
        let now = self.ir.args(block).iter().map(|&arg| (self.names.value(arg), self.ir.ty(arg)));
        let is_same = |&(old, ..): &(Block, u32, Span)| {
            self.names.block(block) == source.block_name(old)
                && now.eq(source.args(old).iter().map(|&arg| (source.value_name(arg), source.ty(arg))))
        };
        match written.filter(is_same) {
            Some((.., span)) => self.copy(out, span, outer),
            None => {
                let mut printer = Printer::new(self.ir, &pipelines::registry().syntax, &self.names);
                printer.label(block);
                out.push_str(&printer.finish());
            }
        }
        written.iter().for_each(|(.., span)| self.copy(out, self.rest_of_line(span.end, inside.end), outer));
    }

    /// Writes an op of a copied region, with the comments above it and after it.
    #[expect(clippy::too_many_arguments, reason = "the context of one region")]
    fn line(
        &self,
        out: &mut String,
        op: Op,
        old_block: Option<Block>,
        inside: Span,
        outer: Indent,
        indent: &str,
        dialect: &'static str,
    ) {
        let is_in_place = self.origins.in_place.contains(&op) && old_block.is_some();
        let is_still_implied =
            |&old: &Op| !self.unit.is_written(old) && self.ir.next(op).is_none() && self.has_same_operands(op, old);
        if is_in_place && self.origins.ops.get(&op).is_some_and(is_still_implied) {
            return;
        }
        self.flush(out, self.comment_boundary(op), indent);
        let Some((old, block)) = self.origin(op).zip(old_block).filter(|_| is_in_place) else {
            self.start_line(out, indent);
            self.op(out, op, indent, dialect);
            self.trailing_comment(out, op);
            return;
        };

        let span = self.unit.span(old);
        self.lead_in(out, self.previous_end(block, Some(old), inside), span.start, outer);
        let own_indent = self.view.indent_at(span.start);
        let own_indent =
            own_indent.strip_prefix(outer.old).map_or(own_indent.clone(), |deeper| format!("{}{deeper}", outer.new));
        self.op(out, op, &own_indent, dialect);
        self.copy(out, self.rest_of_line(span.end, inside.end), outer);
    }
}
