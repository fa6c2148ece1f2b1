//! Copies an op's text with the names of its values and successors replaced.

use super::{Indent, Renderer};
use asm::{Lexer, Span, TokenKind};
use ir::{Op, Traits};
use ods::Ir;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Renames {
    tokens: FxHashMap<u32, String>,
    /// Each operand, with its new `%name#member` if that changes.
    uses: FxHashMap<u32, Option<String>>,
    /// By old name, for a syntax that names one operand several times, as affine indices do.
    repeats: FxHashMap<String, String>,
}

impl Renderer<'_> {
    /// The new text of the tokens that change, by their offsets.
    pub(super) fn renames(&self, op: Op, old: Op, dialect: &str) -> Renames {
        let (ir, source, mut renames) = (self.ir, &self.unit.ir, Renames::default());
        for (index, &operand) in ir.operands(op).iter().enumerate() {
            let before = source.value_name(source.origin(source.operand(old, index)));
            if let (Some(span), Some(name), Some(before)) =
                (self.unit.operand_span(old, index), self.names.value(ir.origin(operand)), before)
            {
                renames.uses.insert(span.start, (name != before).then(|| name.to_string()));
                renames.repeats.extend((name != before).then(|| (before.to_string(), name.to_string())));
            }
        }
        let entry_args = |ir: &Ir, op: Op| {
            ir.regions(op)
                .iter()
                .filter_map(|&region| ir.entry(region))
                .flat_map(|entry| ir.args(entry))
                .copied()
                .collect::<Vec<_>>()
        };
        let defined = ir.results(op).iter().copied().chain(entry_args(ir, op));
        for (new, old) in defined.zip(source.results(old).iter().copied().chain(entry_args(source, old))) {
            if let Some((span, name)) = self.unit.definition_span(old).zip(self.names.value(new)) {
                renames.tokens.insert(span.start, format!("%{}", name.name));
            }
        }
        for ((_, span), &block) in
            self.unit.successor_sites(old).zip(ir.successors(op)).filter(|_| !ir.has(op, Traits::OPAQUE))
        {
            renames.tokens.extend(self.names.block(block).map(|name| (span.start, format!("^{name}"))));
        }
        let name = self.unit.name_span(old);
        let has_moved = source.region_of(old).is_some_and(|region| self.unit.default_dialect(region) != dialect);
        let is_renamed = match self.spelling {
            None if self.unit.dated(old).is_some_and(|dated| !dated.form.name.is_empty()) => true,
            _ => {
                has_moved
                    && !self.old.slice(name).contains('.')
                    && !(self.spelling.is_some() && self.unit.is_in_older_function(old))
                    && self.unit.dated(old).is_none()
            }
        };
        if is_renamed && !ir.has(op, Traits::UNKNOWN) {
            let quote = if self.old.slice(name).starts_with('"') { "\"" } else { "" };
            renames.tokens.insert(name.start, format!("{quote}{}{quote}", ir.name(op)));
        }
        renames
    }

    pub(super) fn copy_renamed(&self, out: &mut String, span: Span, renames: &Renames, indent: Indent) {
        let (mut tokens, mut copied) = (Lexer::new(self.old.slice(span), span.start).peekable(), span.start);
        while let Some(token) = tokens.next() {
            let mut whole = token.span();
            let text = renames.tokens.get(&token.start).or_else(|| {
                (token.kind == TokenKind::Value).then_some(())?;
                whole.end =
                    tokens.next_if(|next| next.kind == TokenKind::Hash).map_or(whole.end, |member| member.end());
                renames
                    .uses
                    .get(&token.start)
                    .map_or_else(|| renames.repeats.get(self.old.slice(whole)), Option::as_ref)
            });
            if let Some(text) = text {
                self.copy(out, Span { start: copied, end: whole.start }, indent);
                out.push_str(text);
                copied = whole.end;
            }
        }
        self.copy(out, Span { start: copied, end: span.end }, indent);
    }
}
