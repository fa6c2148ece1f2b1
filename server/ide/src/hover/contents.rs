//! What a function or a constant holds.

use super::constant;
use super::types::extent;
use crate::document::ChunkView;
use crate::markdown::code;
use crate::weights::elements_attrs;
use asm::Span;
use ir::{Attr, AttrKind, Op};

fn described(elements: &Attr) -> Vec<String> {
    let size = elements.ty().and_then(|ty| extent(ty.dims()?, ty.element()));

    let value = match elements.kind() {
        _ if elements.is_elided() => "The compiler has left the elements out.".into(),
        AttrKind::DenseResource(key, ..) if elements.resource_elements().is_none() => {
            format!("The file has no blob {} that fits the type.", code(key))
        }
        _ => format!("**Value:** {}", constant::detailed(elements)),
    };
    [value].into_iter().chain(size.map(|size| format!("**Size:** {size}"))).collect()
}

impl ChunkView<'_> {
    /// A function's statistics, or the elements of a constant or a global.
    pub(super) fn contents_hover(&self, op: Op) -> Vec<String> {
        let ir = self.ir();
        if self.is_function_with_body(op) {
            return self.function_statistics(op).map(|statistics| statistics.markdown()).into_iter().collect();
        }

        let holds_data = ir.operands(op).is_empty();
        elements_attrs(ir, op).next().filter(|_| holds_data).map(described).unwrap_or_default()
    }

    /// On a `dense<…>` or a `dense_resource<…>`.
    pub(super) fn elements_hover(&self, offset: u32) -> Option<(Vec<String>, Span)> {
        let (elements, span) = self.elements_at(offset)?;
        Some((described(elements), span))
    }
}
