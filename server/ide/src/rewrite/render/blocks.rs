//! Writes the labels and ops of a copied region, with the comments and blank lines between them.

use super::{Indent, Renderer};
use asm::{Lexer, Printer, Span, TokenKind};
use ir::{Block, Op, Region};
use rustc_hash::FxHashMap;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The region that is being written.
#[derive(Clone, Copy)]
struct Body<'a> {
    /// Its old text, without the braces.
    inside: Span,
    /// The indentation of the op that holds it.
    outer: Indent<'a>,
    /// The new indentation of its ops.
    indent: &'a str,
    default_dialect: &'static str,
}

/// A block's label in the old text.
#[derive(Clone, Copy)]
struct OldLabel {
    block: Block,
    span: Span,
    /// Where the block before it ends.
    after: u32,
}

impl Renderer<'_> {
    /// Writes what stands between the braces of a region whose old text is `inside`.
    pub(super) fn blocks(&self, out: &mut String, region: Region, old_region: Region, inside: Span, outer: Indent) {
        let source = &self.unit.ir;
        let old_blocks = source.blocks(old_region);
        let indent = &self.inner_indent(old_blocks, outer);
        let body = Body { inside, outer, indent, default_dialect: self.unit.default_dialect(old_region) };

        let positions: FxHashMap<Block, usize> = old_blocks.iter().copied().zip(0..).collect();
        let end_before = |position: usize| match old_blocks[..position].last() {
            Some(&previous) => self.written_end(previous, source.last_op(previous), inside),
            None => inside.start,
        };
        let entry_has_label = old_blocks.first().is_some_and(|&entry| source.block_name(entry).is_some());

        self.copy(out, self.rest_of_line(inside.start, inside.end), outer);

        for (index, &block) in self.ir.blocks(region).iter().enumerate() {
            let old_block = self.origins.blocks.get(&block).copied().filter(|old| positions.contains_key(old));

            if index > 0 || entry_has_label {
                let old_label = old_block.and_then(|block| {
                    Some(OldLabel { block, span: self.unit.label_span(block)?, after: end_before(positions[&block]) })
                });
                self.label(out, block, old_label, body);
            }
            for op in self.ir.ops(block) {
                self.line(out, op, old_block, body);
            }
        }

        self.flush(out, inside.end, indent);
        self.lead_in(out, end_before(old_blocks.len()), inside.end, outer);
    }

    /// As much deeper than the op around as the region's first op was.
    fn inner_indent(&self, old_blocks: &[Block], outer: Indent) -> String {
        let mut first_ops = old_blocks.iter().filter_map(|&block| self.unit.ir.first_op(block));
        let first = first_ops.find(|&op| self.unit.is_written(op));
        let old_indent = first.map(|op| self.view.indent_at(self.unit.span(op).start));

        let deeper = old_indent.as_deref().and_then(|indent| indent.strip_prefix(outer.old)).unwrap_or(&self.step);
        format!("{}{deeper}", outer.new)
    }

    fn label(&self, out: &mut String, block: Block, old: Option<OldLabel>, body: Body) {
        let Some(old) = old else {
            self.start_line(out, body.outer.new);
            return self.print_label(out, block);
        };

        self.flush(out, old.span.start, body.outer.new);
        self.lead_in(out, old.after, old.span.start, body.outer);

        if self.has_same_label(block, old.block) {
            self.copy(out, old.span, body.outer);
        } else {
            self.print_label(out, block);
        }
        self.copy(out, self.rest_of_line(old.span.end, body.inside.end), body.outer);
    }

    fn has_same_label(&self, block: Block, old: Block) -> bool {
        let source = &self.unit.ir;
        let now = self.ir.args(block).iter().map(|&argument| (self.names.value(argument), self.ir.ty(argument)));
        let before = source.args(old).iter().map(|&argument| (source.value_name(argument), source.ty(argument)));

        self.names.block(block) == source.block_name(old) && now.eq(before)
    }

    fn print_label(&self, out: &mut String, block: Block) {
        let mut printer = Printer::new(self.ir, &pipelines::registry().syntax, &self.names);
        printer.label(block);
        out.push_str(&printer.finish());
    }

    /// Writes an op of a copied region, with the comments above it and after it.
    fn line(&self, out: &mut String, op: Op, old_block: Option<Block>, body: Body) {
        let is_in_place = old_block.is_some() && self.origins.in_place.contains(&op);
        if is_in_place && self.is_still_implied(op) {
            return;
        }

        self.flush(out, self.comment_boundary(op), body.indent);
        match (self.origin(op), old_block) {
            (Some(old), Some(old_block)) if is_in_place => self.line_in_place(out, op, old, old_block, body),
            _ => {
                self.start_line(out, body.indent);
                self.op(out, op, body.indent, body.default_dialect);
                self.trailing_comment(out, op);
            }
        }
    }

    /// Whether the op is a terminator that the text left out, and still can.
    fn is_still_implied(&self, op: Op) -> bool {
        let Some(&old) = self.origins.ops.get(&op) else { return false };
        !self.unit.is_written(old) && self.ir.next(op).is_none() && self.has_same_operands(op, old)
    }

    fn line_in_place(&self, out: &mut String, op: Op, old: Op, old_block: Block, body: Body) {
        let span = self.unit.span(old);
        let previous_end = self.written_end(old_block, self.unit.ir.previous(old), body.inside);
        self.lead_in(out, previous_end, span.start, body.outer);

        // With no space before it, the op would run into the last word of a new neighbour.
        let has_no_space = previous_end == span.start && !out.ends_with(char::is_whitespace);
        if has_no_space && self.follows_new_neighbour(op, old) {
            self.start_line(out, body.indent);
        }

        let old_indent = self.view.indent_at(span.start);
        let indent = match old_indent.strip_prefix(body.outer.old) {
            Some(deeper) => format!("{}{deeper}", body.outer.new),
            None => old_indent,
        };
        self.op(out, op, &indent, body.default_dialect);

        self.copy(out, self.rest_of_line(span.end, body.inside.end), body.outer);
    }

    /// Whether the op comes after other text than that of the op before `old`.
    fn follows_new_neighbour(&self, op: Op, old: Op) -> bool {
        let Some(neighbour) = self.ir.previous(op) else { return false };
        let Some(old_neighbour) = self.unit.ir.previous(old) else { return true };

        self.reusable(neighbour) != Some(old_neighbour)
    }

    /// Writes the comment that ended the op's old line, for an op whose surroundings are not copied.
    pub(super) fn trailing_comment(&self, out: &mut String, op: Op) {
        let Some(old) = self.origin(op) else { return };
        let scope_end = self.view.scope_span(self.excerpt.original).end;
        let rest = self.rest_of_line(self.unit.span(old).end, scope_end);

        if self.old.slice(rest).contains("//") {
            self.copy(out, rest, Indent::UNCHANGED);
        }
    }

    /// The white space and comment after `offset`, up to the end of its line. Empty if a token follows on the line.
    fn rest_of_line(&self, offset: u32, limit: u32) -> Span {
        let rest = self.old.slice(Span { start: offset, end: limit });
        let after_blanks = rest.trim_start_matches([' ', '\t', '\u{feff}']);

        let length = if after_blanks.starts_with("//") {
            rest.find(LINE_ENDS).unwrap_or(rest.len())
        } else if after_blanks.starts_with(LINE_ENDS) || offset == 0 {
            rest.len() - after_blanks.len()
        } else {
            0
        };
        Span::at(offset, length)
    }

    /// Where the old block's text ends, up to and including its op `last`: after an op, the label or the brace.
    fn written_end(&self, block: Block, last: Option<Op>, inside: Span) -> u32 {
        let mut backward = std::iter::successors(last, |&op| self.unit.ir.previous(op));
        let written = backward.find(|&op| self.unit.is_written(op)).map(|op| self.unit.span(op));

        written.or(self.unit.label_span(block)).map_or(inside.start, |span| span.end)
    }

    fn ends_in_comment(&self, out: &str) -> bool {
        // Lexing the last line each time would be quadratic in a file that has only one.
        let tail = &out[out.floor_char_boundary(out.len().saturating_sub(self.longest_comment))..];
        if !tail.contains("//") {
            return false;
        }

        let last_line = out.rsplit('\n').next().unwrap_or_default();
        Lexer::new(last_line, 0).last().is_some_and(|last| last.kind == TokenKind::Comment)
    }

    /// Writes the old lines between `after` and `item`, and leaves `out` where the item starts.
    fn lead_in(&self, out: &mut String, after: u32, item: u32, indent: Indent) {
        let gap = Span { start: self.rest_of_line(after, item).end, end: item };

        // The item once shared a line with what came before it, or began the text. It no longer can.
        let is_no_longer_first = after == 0 && !out.trim_start_matches('\u{feff}').is_empty();
        if !self.old.slice(gap).starts_with(LINE_ENDS) && (is_no_longer_first || self.ends_in_comment(out)) {
            self.start_line(out, indent.new);
        }

        self.copy(out, gap, indent);
    }
}
