//! Copies an op's text with the names of its values and successors replaced.

use super::{Indent, Renderer};
use asm::{Lexer, Span, TokenKind};
use ir::{Op, Traits, Value};
use ods::Ir;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Renames {
    /// Definitions, successors and the op's own name, by their offsets.
    tokens: FxHashMap<u32, String>,
    /// Each operand, with its new `%name#member` if that changes.
    uses: FxHashMap<u32, Option<String>>,
    /// By old name, for a syntax that names one operand several times, as affine indices do.
    repeats: FxHashMap<String, String>,
}

/// The values that the op's own text may name as it defines them.
fn defined_values(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    let entries = ir.regions(op).iter().filter_map(|&region| ir.entry(region));
    ir.results(op).iter().chain(entries.flat_map(|entry| ir.args(entry))).copied()
}

impl Renderer<'_> {
    /// `dialect` is the one whose prefix is left out where the op now stands.
    pub(super) fn renames(&self, op: Op, old: Op, dialect: &str) -> Renames {
        let ir = self.ir;
        let mut renames = Renames::default();
        self.rename_operands(op, old, &mut renames);
        if let Some((inner, old_inner)) = ir.children(op).next().zip(self.unit.wrapped_op(old)) {
            self.rename_operands(inner, old_inner, &mut renames);
        }

        for (value, old_value) in defined_values(ir, op).zip(defined_values(&self.unit.ir, old)) {
            if let Some((span, name)) = self.unit.definition_span(old_value).zip(self.names.value(value)) {
                renames.tokens.insert(span.start, format!("%{}", name.name));
            }
        }

        if !ir.has(op, Traits::OPAQUE) {
            for ((span, _), &block) in self.unit.successor_targets(old).zip(ir.successors(op)) {
                renames.tokens.extend(self.names.block(block).map(|name| (span.start, format!("^{name}"))));
            }
        }

        if !ir.has(op, Traits::UNKNOWN) && self.needs_full_name(old, dialect) {
            let span = self.unit.name_span(old);
            let quote = if self.old.slice(span).starts_with('"') { "\"" } else { "" };
            renames.tokens.insert(span.start, format!("{quote}{}{quote}", ir.name(op)));
        }

        renames
    }

    fn rename_operands(&self, op: Op, old: Op, renames: &mut Renames) {
        let source = &self.unit.ir;

        for (index, &operand) in self.ir.operands(op).iter().enumerate() {
            let Some(span) = self.unit.operand_span(old, index) else { continue };
            let Some(name) = self.names.value(self.ir.origin(operand)) else { continue };
            let Some(before) = source.value_name(source.origin(source.operand(old, index))) else { continue };

            if name == before {
                renames.uses.insert(span.start, None);
            } else {
                renames.uses.insert(span.start, Some(name.to_string()));
                renames.repeats.insert(before.to_string(), name.to_string());
            }
        }
    }

    /// Whether the name in the old text is one of an earlier release, or lacks a prefix that is no longer implied.
    fn needs_full_name(&self, old: Op, dialect: &str) -> bool {
        if let Some(dated) = self.unit.dated(old) {
            return self.spelling.is_none() && !dated.form.name.is_empty();
        }
        if self.spelling.is_some() && self.unit.is_in_older_function(old) {
            return false;
        }

        let has_moved = self.unit.ir.region_of(old).is_some_and(|region| self.unit.default_dialect(region) != dialect);
        has_moved && !self.old.slice(self.unit.name_span(old)).contains('.')
    }

    pub(super) fn copy_renamed(&self, out: &mut String, span: Span, renames: &Renames, indent: Indent) {
        let mut tokens = Lexer::new(self.old.slice(span), span.start).peekable();
        let mut copied = span.start;

        while let Some(token) = tokens.next() {
            let mut replaced = token.span();
            let mut replacement = renames.tokens.get(&token.start);

            if replacement.is_none() && token.kind == TokenKind::Value {
                if let Some(member) = tokens.next_if(|next| next.kind == TokenKind::Hash) {
                    replaced.end = member.end();
                }
                replacement = match renames.uses.get(&token.start) {
                    Some(new_name) => new_name.as_ref(),
                    None => renames.repeats.get(self.old.slice(replaced)),
                };
            }

            if let Some(replacement) = replacement {
                self.copy(out, Span { start: copied, end: replaced.start }, indent);
                out.push_str(replacement);
                copied = replaced.end;
            }
        }

        self.copy(out, Span { start: copied, end: span.end }, indent);
    }
}
