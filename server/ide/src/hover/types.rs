//! What a type holds, and how large that is.

use super::quoted;
use crate::document::ChunkView;
use crate::stats::byte_size;
use asm::Span;
pub use dialects::support::cost::dialect_shape;
use dialects::support::function::signature;
use indexmap::IndexSet;
use ir::{Dense, Op, Signedness, Type, TypeKind, counted};

/// How many elements and bytes these dims hold.
pub fn extent(dims: &[i64], element: Type) -> Option<String> {
    if dims.iter().any(|&dim| dim < 0) {
        return None;
    }

    let count = dims.iter().try_fold(1i64, |count, &dim| count.checked_mul(dim))?;
    let elements = counted(count as usize, "element");
    Some(match Dense::element_bytes(element).and_then(|bytes| count.checked_mul(bytes as i64)) {
        Some(bytes) => format!("{elements}, {}", byte_size(bytes)),
        None => elements,
    })
}

fn rank_and_size(dims: &[i64], size: Option<String>) -> String {
    format!("Rank {}, {}.", dims.len(), size.unwrap_or_else(|| "sized at run time".into()))
}

pub fn type_facts(ty: Type) -> Option<String> {
    Some(match ty.kind() {
        TypeKind::Int(width, Signedness::Signless) => {
            format!("A {width}-bit integer. Each op says whether it reads a sign.")
        }
        TypeKind::Int(width, Signedness::Signed) => format!("A signed {width}-bit integer."),
        TypeKind::Int(width, Signedness::Unsigned) => format!("An unsigned {width}-bit integer."),
        TypeKind::Index => "An integer as wide as the target's addresses.".into(),
        TypeKind::Float(format) => format!(
            "A {}-bit float. Its largest finite value is {}.",
            ty.width()?,
            ir::Float::largest(*format, false).to_f64()
        ),
        TypeKind::Shaped(shaped) => match &shaped.dims {
            None => "The rank is unknown.".into(),
            Some(dims) if ty.is_scalable() => rank_and_size(dims, None),
            Some(dims) => rank_and_size(dims, extent(dims, shaped.element)),
        },
        TypeKind::Dialect(_) => {
            let (dims, element) = dialect_shape(ty)?;
            rank_and_size(dims, extent(dims, element))
        }
        _ => return None,
    })
}

impl ChunkView<'_> {
    /// The types that the op's text may spell, and their element types.
    fn types_of(&self, op: Op) -> IndexSet<Type> {
        let ir = self.ir();
        let values = ir.operands(op).iter().chain(ir.results(op)).copied().chain(self.entry_arguments(op));

        let mut types: Vec<Type> = values.map(|value| ir.ty(value)).collect();
        if let Some((inputs, results)) = signature(ir, op) {
            types.extend(inputs.iter().chain(results));
        }
        types.into_iter().flat_map(|ty| [ty, ty.element()]).collect()
    }

    /// The innermost of the op's types whose spelling stands at the offset.
    fn type_at(&self, offset: u32) -> Option<(Type, Span)> {
        let op = self.unit().op_at(offset)?;
        let line = self.lines(Span::at(offset, 0));
        let text = self.slice(line);

        let mut found = Vec::new();
        for ty in self.types_of(op) {
            for (start, spelling) in text.match_indices(&ty.to_string()) {
                let span = Span::at(line.start + start as u32, spelling.len());

                // `i1` is not the start of `i16`.
                let is_whole = !text[start + spelling.len()..].starts_with(char::is_alphanumeric);
                if span.touches(offset) && is_whole {
                    found.push((ty, span));
                }
            }
        }
        found.into_iter().min_by_key(|(_, span)| span.range().len())
    }

    pub(super) fn type_hover(&self, offset: u32) -> Option<(Vec<String>, Span)> {
        let (ty, span) = self.type_at(offset)?;

        let mut paragraphs = vec![quoted(&ty.to_string())];
        paragraphs.extend(type_facts(ty));
        Some((paragraphs, span))
    }
}
