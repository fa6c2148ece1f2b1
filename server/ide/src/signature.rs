//! The syntax of the op at the cursor, with the part that is being typed.

use crate::{Document, TextRange};
use asm::TokenKind;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Signature {
    pub label: String,
    /// The parts of the label that the user fills in.
    pub parameters: Vec<TextRange>,
    pub active: usize,
}

impl Document {
    pub fn signature(&self, offset: usize) -> Option<Signature> {
        let (view, offset) = self.view_at(offset);

        // The name under the cursor belongs to the active part, so it does not count as typed yet.
        let name = view.pieces_through(offset).pop().filter(|token| token.kind != TokenKind::Punctuation);
        let typed = view.typed_op(name.map_or(offset, |name| name.span.start))?;
        let template = typed.template.as_ref()?;

        let label = template.label();
        let last = label.holes.len().saturating_sub(1);
        let active = template.active_hole(&template.matched(&typed.tokens)).map_or(last, |index| index.min(last));
        Some(Signature { label: label.text, parameters: label.holes, active })
    }
}
