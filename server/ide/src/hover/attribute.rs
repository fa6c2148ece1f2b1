//! What an op's attribute is for, at its name or value in a dictionary and at its keyword in the op's own syntax.

use crate::document::ChunkView;
use crate::documentation::{attribute_kind, attribute_presence, prose};
use crate::markdown::code;
use crate::template::{Role, Spelling, attribute_values};
use crate::tokens::Piece;
use crate::typed_op::TypedOp;
use asm::{Span, TokenKind};
use ods::{AttrDef, Defined, DialectSet};

/// The attribute that `token`, the first after those typed, is a part of.
fn attribute_of(dialects: DialectSet, typed: &TypedOp, token: &Piece) -> Option<&'static AttrDef> {
    if let Some(entry) = typed.dictionary_entry() {
        let name = entry.tokens.first().unwrap_or(token);
        return typed.definition?.attr(&name.text);
    }

    let matched = typed.template.as_ref()?.matched(&typed.tokens);
    let mut attrs = matched.holes().filter_map(|(hole, _)| match hole.role {
        Role::Attribute(attr) => Some(attr),
        _ => None,
    });
    attrs
        .find(|attr| attribute_values(dialects, attr, Spelling::Format).iter().any(|value| value.keyword == token.text))
}

impl ChunkView<'_> {
    pub(super) fn attribute_hover(&self, offset: u32) -> Option<(Vec<String>, Span)> {
        if let Some(elements) = self.elements_hover(offset) {
            return Some(elements);
        }

        let token = self.pieces_through(offset).pop()?;
        if matches!(token.kind, TokenKind::Punctuation | TokenKind::Comment) {
            return None;
        }

        let typed = self.typed_op(token.span.start)?;
        let attr = attribute_of(self.dialects(), &typed, &token)?;

        let presence = prose(&attribute_presence(attr));
        let mut paragraphs = vec![
            format!("{}, an attribute of {} ({presence})", code(&attr.name), code(typed.name)),
            format!("It is {}.", prose(&attribute_kind(self.dialects(), attr))),
        ];

        // A dictionary may give an enum as a bare number.
        if let Some(keywords) = self.ir().enum_keywords(typed.op, &attr.name) {
            paragraphs.push(format!("Here it is {}.", code(keywords)));
        }

        Some((paragraphs, token.span))
    }
}
