//! Writes a rewritten excerpt as text. An op that is still what it was is copied, with only its names replaced.
//!
//! No comment is lost: a first run finds the comments that no copied text carries, and a second writes each of those on
//! a line of its own, as near as it can to where it stood.

mod blocks;
mod renames;
mod reuse;

use super::Excerpt;
use super::naming;
use super::origins::Origins;
use crate::PassFailure;
use crate::document::ChunkView;
use asm::{Lexer, Names, Printer, Span, TokenKind, Unit};
use ir::{Op, Traits};
use ods::Ir;
use std::cell::RefCell;
use std::collections::VecDeque;

struct Renderer<'a> {
    view: &'a ChunkView<'a>,
    unit: &'a Unit,
    ir: &'a Ir,
    excerpt: &'a Excerpt<'a>,
    origins: Origins,
    names: Names,
    spelling: Option<asm::Spelling>,
    /// The scope's old text, and its offset in the chunk.
    old: Lexer<'a>,
    /// Where the comments of the old text stand, and how long the longest is.
    comments: Vec<Span>,
    longest_comment: usize,
    newline: &'static str,
    /// One level of indentation.
    step: String,
    /// The parts of the old text that were copied.
    copied: RefCell<Vec<Span>>,
    /// The comments and alias definitions that are still to be written.
    loose: RefCell<VecDeque<Span>>,
}

/// The indentation that an op had, and the one it gets.
#[derive(Clone, Copy)]
struct Indent<'a> {
    old: &'a str,
    new: &'a str,
}

impl Indent<'_> {
    /// For text that is copied as it is.
    const UNCHANGED: Indent<'static> = Indent { old: "", new: "" };
}

pub fn render(view: &ChunkView, excerpt: &Excerpt, old: &str, base: u32) -> Result<String, PassFailure> {
    let unit = view.unit();
    let indent = view.indent_at(base);
    let origins = Origins::new(unit, excerpt);

    let comments = Lexer::new(old, base).filter(|token| token.kind == TokenKind::Comment);
    let comments: Vec<Span> = comments.map(|token| token.span()).collect();

    let renderer = Renderer {
        view,
        unit,
        ir: &excerpt.ir,
        excerpt,
        names: naming::names(unit, excerpt, &origins),
        origins,
        spelling: if excerpt.is_upgraded { None } else { unit.spelling(&pipelines::registry().syntax) },
        old: Lexer::new(old, base),
        longest_comment: comments.iter().map(|comment| comment.range().len()).max().unwrap_or(0),
        comments,
        newline: view.newline(),
        step: indentation_step(old, &indent).to_owned(),
        copied: RefCell::default(),
        loose: RefCell::default(),
    };
    renderer.check_opaque_ops()?;

    let first_attempt = renderer.scope(&indent);
    let loose = renderer.uncopied_comments();
    if loose.is_empty() {
        return Ok(first_attempt);
    }

    renderer.loose.replace(loose.into());
    let second_attempt = renderer.scope(&indent);
    if !renderer.loose.borrow().is_empty() {
        return Err(PassFailure::Withheld("a comment would be lost".into()));
    }
    Ok(second_attempt)
}

/// By how much the text's first indented line goes beyond `outer`, or else two spaces.
fn indentation_step<'a>(text: &'a str, outer: &str) -> &'a str {
    let mut indents = text.lines().map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let step = indents.find(|indent| !indent.is_empty()).and_then(|indent| indent.strip_prefix(outer));

    step.filter(|step| !step.is_empty()).unwrap_or("  ")
}

impl Renderer<'_> {
    /// An op whose syntax is unknown cannot be printed, so its old text has to do.
    fn check_opaque_ops(&self) -> Result<(), PassFailure> {
        let mut opaque_ops = self.ir.walk(self.excerpt.scope).filter(|&op| self.ir.has(op, Traits::OPAQUE));
        let Some(changed) = opaque_ops.find(|&op| !self.keeps_opaque(op)) else { return Ok(()) };

        let name = self.ir.name(changed);
        Err(PassFailure::Refused(format!("the rewrite would change `{name}`, whose syntax is unknown")))
    }

    /// The comments, and at the top level the alias definitions, that no text copied so far holds.
    fn uncopied_comments(&self) -> Vec<Span> {
        let mut spans = self.comments.clone();
        if self.excerpt.original == self.unit.root {
            spans.extend(self.unit.top_level_spans());
        }

        // A comment inside a definition goes with it.
        spans.sort();
        spans.dedup_by(|inner, outer| inner.end <= outer.end);

        let mut copied = self.copied.take();
        copied.sort();
        spans.retain(|span| {
            let starting_before = &copied[..copied.partition_point(|part| part.start <= span.start)];
            starting_before.last().is_none_or(|part| part.end <= span.start)
        });
        spans
    }

    fn scope(&self, indent: &str) -> String {
        let Excerpt { scope, original, .. } = *self.excerpt;
        let mut out = String::new();

        match self.unit.ir.region_of(original) {
            Some(region) => self.op(&mut out, scope, indent, self.unit.default_dialect(region)),
            // The chunk's root has no text of its own.
            None => {
                let region = self.ir.regions(scope)[0];
                let old_region = self.unit.ir.regions(original)[0];
                self.blocks(&mut out, region, old_region, self.view.scope_span(original), Indent::UNCHANGED);
            }
        }
        out
    }

    fn copy(&self, out: &mut String, span: Span, indent: Indent) {
        if span.start < span.end {
            self.copied.borrow_mut().push(span);
        }

        let text = self.old.slice(span);
        if indent.old == indent.new {
            out.push_str(text);
        } else {
            out.push_str(&text.replace(&format!("\n{}", indent.old), &format!("\n{}", indent.new)));
        }
    }

    fn start_line(&self, out: &mut String, indent: &str) {
        // Only the top level can start with nothing before it.
        if !out.trim_start_matches('\u{feff}').is_empty() {
            out.extend([self.newline, indent]);
        }
    }

    /// Writes the loose comments that stood before `offset`, and gives whether there were any.
    fn flush(&self, out: &mut String, offset: u32, indent: &str) -> bool {
        let mut loose = self.loose.borrow_mut();
        let length = out.len();

        while let Some(span) = loose.pop_front_if(|span| span.start < offset) {
            self.start_line(out, indent);
            out.push_str(self.old.slice(span));
        }
        out.len() > length
    }

    /// `dialect` is the one whose prefix is left out where the op stands.
    fn op(&self, out: &mut String, op: Op, indent: &str, dialect: &'static str) {
        let Some(old) = self.reusable(op) else { return self.print(out, op, indent, dialect) };

        let span = self.unit.span(old);
        let old_indent = self.view.indent_at(span.start);
        let indent = Indent { old: &old_indent, new: indent };
        let renames = self.renames(op, old, dialect);

        // In the order of the text, which need not be that of the op's regions.
        let pairs = self.ir.regions(op).iter().zip(self.unit.ir.regions(old));
        let mut regions: Vec<_> =
            pairs.filter_map(|(&new, &old)| Some((self.unit.region_span(old)?, new, old))).collect();
        regions.sort();

        let mut copied = span.start;
        for (with_braces, region, old_region) in regions {
            let inside = Span { start: with_braces.start + 1, end: with_braces.end - 1 };
            self.copy_renamed(out, Span { start: copied, end: inside.start }, &renames, indent);
            self.blocks(out, region, old_region, inside, indent);
            copied = inside.end;
        }
        self.copy_renamed(out, Span { start: copied, end: span.end }, &renames, indent);
    }

    /// Prints the op afresh. The ops inside it may still be copied.
    fn print(&self, out: &mut String, op: Op, indent: &str, dialect: &'static str) {
        let nested = |inner: Op, indent: &str, dialect: &'static str| {
            let mut text = String::new();
            if self.flush(&mut text, self.comment_boundary(inner), indent) {
                self.start_line(&mut text, indent);
            }
            self.op(&mut text, inner, indent, dialect);
            self.trailing_comment(&mut text, inner);
            if let Some(end) = self.body_end_after(inner) {
                self.flush(&mut text, end, indent);
            }
            text.replace(self.newline, "\n")
        };

        let mut printer = Printer::new(self.ir, &pipelines::registry().syntax, &self.names);
        printer.indent = indent.to_owned();
        printer.indent_step = &self.step;
        printer.default_dialect = dialect;
        printer.delegate = Some(&nested);
        printer.spelling = self.spelling.as_ref();
        printer.is_newer = self.unit.is_newer();
        printer.op(op);
        out.push_str(&printer.finish().replace('\n', self.newline));

        if let Some(location) = self.origin(op).and_then(|old| self.location_of(old)) {
            out.push(' ');
            self.copy(out, location, Indent::UNCHANGED);
        }
    }

    /// For the last op of a lone region: where that region ended in the old text. Checks often stand before there.
    fn body_end_after(&self, op: Op) -> Option<u32> {
        let ir = self.ir;
        let parent = ir.parent(op)?;
        let &[region] = ir.regions(parent) else { return None };
        let &[old_region] = self.unit.ir.regions(self.origin(parent)?) else { return None };

        if ir.last_op(*ir.blocks(region).last()?) != Some(op) {
            return None;
        }
        Some(self.unit.region_span(old_region)?.end)
    }

    /// The `loc(…)` that ends the old op's text.
    fn location_of(&self, old: Op) -> Option<Span> {
        let region_ends =
            self.unit.ir.regions(old).iter().filter_map(|&region| Some(self.unit.region_span(region)?.end));
        let tail =
            Span { start: region_ends.fold(self.unit.name_span(old).end, u32::max), end: self.unit.span(old).end };

        let mut depth = 0;
        let mut start = None;
        for token in Lexer::new(self.old.slice(tail), tail.start) {
            match token.text {
                "(" => depth += 1,
                ")" => depth -= 1,
                text if depth == 0 => start = (text == "loc").then_some(token.start),
                _ => {}
            }
        }

        Some(Span { start: start?, end: tail.end })
    }

    /// The loose comments before this offset belong before the op.
    fn comment_boundary(&self, op: Op) -> u32 {
        // A constant that moves to the top leaves the comments that it passes where they are.
        let is_hoisted = self.ir.has(op, Traits::CONSTANT) && !self.origins.in_place.contains(&op);

        match self.origin(op) {
            Some(old) if !is_hoisted => self.unit.span(old).start,
            _ => 0,
        }
    }
}
