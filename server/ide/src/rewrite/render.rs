//! Writes a rewritten excerpt as text. An op that is still what it was is copied, with only its names replaced.
//!
//! No comment is lost: a first run finds the comments that no copied text carries, and a second writes each of those on
//! a line of its own, as near as it can to where it stood.

mod blocks;
mod renames;

use super::Excerpt;
use super::naming::{self, Origins};
use crate::PassFailure;
use crate::document::ChunkView;
use asm::{Lexer, Names, Printer, Span, TokenKind, Unit};
use ir::{Op, Region, Traits};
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
    newline: &'static str,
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

pub fn render(view: &ChunkView, excerpt: &Excerpt, old: &str, base: u32) -> Result<String, PassFailure> {
    let (unit, scope) = (view.unit(), excerpt.scope);
    let origins = Origins::new(unit, excerpt);
    let names = naming::names(unit, excerpt, &origins);
    let step = old
        .lines()
        .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
        .find(|step| !step.is_empty());
    let indent = view.indent_at(base);
    let step = step
        .and_then(|step| step.strip_prefix(indent.as_str()))
        .filter(|step| !step.is_empty())
        .unwrap_or("  ")
        .to_owned();
    let (old, newline, (copied, loose)) = (Lexer::new(old, base), view.newline(), Default::default());
    let spelling = unit.spelling(&pipelines::registry().syntax).filter(|_| !excerpt.is_upgraded);
    let renderer =
        Renderer { view, unit, spelling, ir: &excerpt.ir, excerpt, origins, names, old, newline, step, copied, loose };
    if let Some(op) =
        excerpt.ir.walk(scope).find(|&op| excerpt.ir.has(op, Traits::OPAQUE) && !renderer.keeps_opaque(op))
    {
        return Err(PassFailure::Refused(format!(
            "the rewrite would change `{}`, whose syntax is unknown",
            excerpt.ir.name(op)
        )));
    }
    let first = renderer.scope(&indent);
    let comments = renderer.old.clone().filter(|token| token.kind == TokenKind::Comment).map(|token| token.span());
    let mut kept: Vec<Span> =
        comments.chain(unit.top_level_spans().into_iter().filter(|_| excerpt.original == unit.root)).collect();
    kept.sort();
    kept.dedup_by(|inner, outer| inner.end <= outer.end);
    let mut copied = renderer.copied.take();
    copied.sort();
    kept.retain(|span| {
        copied[..copied.partition_point(|part| part.start <= span.start)]
            .last()
            .is_none_or(|part| part.end <= span.start)
    });
    if kept.is_empty() {
        return Ok(first);
    }
    renderer.loose.replace(kept.into());
    let second = renderer.scope(&indent);
    if renderer.loose.borrow().is_empty() {
        Ok(second)
    } else {
        Err(PassFailure::Refused("a comment would be lost".into()))
    }
}

impl Renderer<'_> {
    fn scope(&self, indent: &str) -> String {
        let (mut out, scope, original) = (String::new(), self.excerpt.scope, self.excerpt.original);
        match self.unit.ir.region_of(original) {
            Some(region) => self.op(&mut out, scope, indent, self.unit.default_dialect(region)),
            None => {
                let (region, old) = (self.ir.regions(scope)[0], self.unit.ir.regions(original)[0]);
                self.blocks(&mut out, region, old, self.view.scope_span(original), Indent { old: "", new: "" });
            }
        }
        out
    }

    fn copy(&self, out: &mut String, span: Span, indent: Indent) {
        self.copied.borrow_mut().extend((span.start < span.end).then_some(span));
        let text = self.old.slice(span);
        match indent.old == indent.new {
            true => out.push_str(text),
            false => out.push_str(&text.replace(&format!("\n{}", indent.old), &format!("\n{}", indent.new))),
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
        let (mut loose, length) = (self.loose.borrow_mut(), out.len());
        while let Some(span) = loose.pop_front_if(|span| span.start < offset) {
            self.start_line(out, indent);
            out.push_str(self.old.slice(span));
        }
        out.len() > length
    }

    fn origin(&self, op: Op) -> Option<Op> {
        self.origins
            .ops
            .get(&op)
            .or_else(|| self.origins.replaced.get(&op))
            .copied()
            .filter(|&old| self.unit.is_written(old))
    }

    fn has_same_operands(&self, op: Op, old: Op) -> bool {
        let copy_of = |&operand: &ir::Value| self.excerpt.mapping.values.get(&self.unit.ir.origin(operand)).copied();
        let now = self.ir.operands(op).iter().map(|&operand| self.ir.origin(operand));
        now.len() == self.unit.ir.operands(old).len()
            && self
                .unit
                .ir
                .operands(old)
                .iter()
                .map(copy_of)
                .zip(now)
                .all(|(before, now)| before.is_none_or(|before| before == now))
    }

    /// A name in the text of an opaque op with regions may be a definition, so it cannot be replaced.
    fn keeps_opaque(&self, op: Op) -> bool {
        self.reusable(op).is_some_and(|old| {
            let keeps_name = |&operand: &ir::Value| {
                self.names.value(self.ir.origin(operand)) == self.ir.value_name(self.ir.origin(operand))
            };
            self.ir.regions(op).is_empty()
                || self.has_same_operands(op, old) && self.ir.operands(op).iter().all(keeps_name)
        })
    }

    /// The op whose text can stand for this one.
    fn reusable(&self, op: Op) -> Option<Op> {
        let (ir, source) = (self.ir, &self.unit.ir);
        let old = self.origins.ops.get(&op).copied().filter(|&old| self.unit.is_written(old))?;
        let entry_types = |ir: &Ir, region: Region| ir.entry(region).map(|entry| ir.types(ir.args(entry)));
        let same_entry = |(&new, &old): (&Region, &Region)| entry_types(ir, new) == entry_types(source, old);
        let is_outdated = self.excerpt.is_upgraded
            && self.unit.dated(old).is_some_and(|dated| !dated.is_name_only && !dated.form.is_kept);
        let syntax = &pipelines::registry().syntax;
        let same = std::ptr::eq(ir.kind(op), source.kind(old))
            && (!syntax.needs_generic_form(ir, op, |value| self.names.value(value))
                || syntax.needs_generic_form(source, old, |value| source.value_name(value)))
            && !is_outdated
            && ir.attrs(op) == source.attrs(old)
            && (ir.has(op, Traits::OPAQUE) || ir.operand_types(op) == source.operand_types(old))
            && ir.result_types(op) == source.result_types(old)
            && ir
                .results(op)
                .iter()
                .zip(source.results(old))
                .all(|(&new, &old)| self.names.value(new).is_some() == source.value_name(old).is_some())
            && ir.successors(op).len() == source.successors(old).len()
            && ir.regions(op).len() == source.regions(old).len()
            && ir.regions(op).iter().zip(source.regions(old)).all(same_entry);
        same.then_some(old)
    }

    fn op(&self, out: &mut String, op: Op, indent: &str, dialect: &'static str) {
        let Some(old) = self.reusable(op) else { return self.print(out, op, indent, dialect) };
        let (span, old_indent) = (self.unit.span(old), self.view.indent_at(self.unit.span(old).start));
        let indent = Indent { old: &old_indent, new: indent };
        let regions = self.ir.regions(op).iter().zip(self.unit.ir.regions(old));
        let mut regions: Vec<_> =
            regions.filter_map(|(&new, &old)| Some((self.unit.region_span(old)?, new, old))).collect();
        regions.sort();
        let (renames, mut copied) = (self.renames(op, old, dialect), span.start);
        for (region_span, new, old) in regions {
            self.copy_renamed(out, Span { start: copied, end: region_span.start + 1 }, &renames, indent);
            self.blocks(out, new, old, Span { start: region_span.start + 1, end: region_span.end - 1 }, indent);
            copied = region_span.end - 1;
        }
        self.copy_renamed(out, Span { start: copied, end: span.end }, &renames, indent);
    }

    fn print(&self, out: &mut String, op: Op, indent: &str, dialect: &'static str) {
        let nested = |inner: Op, indent: &str, dialect: &'static str| {
            let mut text = String::new();
            if self.flush(&mut text, self.comment_boundary(inner), indent) {
                self.start_line(&mut text, indent);
            }
            self.op(&mut text, inner, indent, dialect);
            self.trailing_comment(&mut text, inner);
            text.replace(self.newline, "\n")
        };
        let mut printer = Printer::new(self.ir, &pipelines::registry().syntax, &self.names);
        (printer.indent, printer.indent_step, printer.default_dialect) = (indent.to_owned(), &self.step, dialect);
        printer.delegate = Some(&nested);
        printer.spelling = self.spelling.as_ref();
        printer.op(op);
        out.push_str(&printer.finish().replace('\n', self.newline));
        let Some(old) = self.origin(op) else { return };
        let regions = self.unit.ir.regions(old).iter().filter_map(|&region| self.unit.region_span(region));
        let tail = Span {
            start: regions.map(|span| span.end).fold(self.unit.name_span(old).end, u32::max),
            end: self.unit.span(old).end,
        };
        if let Some(location) = trailing_location(Lexer::new(self.old.slice(tail), tail.start)) {
            out.push(' ');
            self.copy(out, Span { start: location, end: tail.end }, Indent { old: "", new: "" });
        }
    }

    /// The loose comments before this offset belong before the op.
    fn comment_boundary(&self, op: Op) -> u32 {
        let is_hoisted = self.ir.has(op, Traits::CONSTANT) && !self.origins.in_place.contains(&op);
        self.origin(op).filter(|_| !is_hoisted).map_or(0, |old| self.unit.span(old).start)
    }
}

/// Where the `loc(…)` that ends the tokens starts.
fn trailing_location(tokens: Lexer) -> Option<u32> {
    let (mut depth, mut location) = (0, None);
    for token in tokens {
        match (token.text, depth) {
            ("(", _) => depth += 1,
            (")", _) => depth -= 1,
            (text, 0) => location = (text == "loc").then_some(token.start),
            _ => {}
        }
    }
    location
}
