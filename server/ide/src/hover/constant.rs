//! Shows a constant: integers with their hex form, floats with their bits, large tensors in summary.

use crate::markdown::{code, shortened};
use ir::{Attr, AttrKind, Dense, Scalar, Type, join};
use std::cmp::Ordering;

/// A tensor with more elements than this is summarized.
const SHOWN_ELEMENTS: usize = 16;

fn number(scalar: &Scalar, ty: Type) -> String {
    match scalar {
        Scalar::Float(float) if ty == Type::f32() => format!("{:?}", float.to_f64() as f32),
        Scalar::Float(float) if float.convert_exactly(ir::FloatFormat::F64).is_some() || !float.is_finite() => {
            format!("{:?}", float.to_f64())
        }
        _ => scalar.literal(ty),
    }
}

fn with_bits(scalar: &Scalar, ty: Type) -> String {
    let bits = match scalar {
        Scalar::Int(int) if int.width() > 1 => {
            format!(" ({})", code(shortened(&format!("0x{:X}", int.unsigned()), 200)))
        }
        Scalar::Float(float) => format!(" (bits {})", code(float.hex())),
        _ => String::new(),
    };
    code(shortened(&number(scalar, ty), 200)) + &bits
}

fn first_elements(dense: &Dense, count: usize) -> String {
    let elements = (0..dense.len().min(count))
        .filter_map(|index| dense.get(index))
        .map(|element| number(&element, dense.ty().element()));
    format!("[{}{}]", join(elements, ", "), if dense.len() > count { ", …" } else { "" })
}

/// The least and greatest element. NaNs are left out.
fn bounds(dense: &Dense) -> Option<(Scalar, Scalar)> {
    let is_unsigned = dense.ty().element().is_unsigned_int() || dense.ty().element() == Type::i1();
    let compare = |a: &Scalar, b: &Scalar| match (a, b) {
        (Scalar::Int(a), Scalar::Int(b)) => Some(if is_unsigned { a.cmp_unsigned(b) } else { a.cmp_signed(b) }),
        _ => a.as_float()?.compare(b.as_float()?),
    };
    let ordered = dense.elements()?.filter(|element| compare(element, element).is_some());
    ordered.map(|element| (element.clone(), element)).reduce(|(least, greatest), (next, _)| {
        let pick =
            |kept: Scalar, beyond: Ordering| if compare(&next, &kept) == Some(beyond) { next.clone() } else { kept };
        (pick(least, Ordering::Less), pick(greatest, Ordering::Greater))
    })
}

fn as_scalar(constant: &Attr) -> Option<(Scalar, Type)> {
    Some((constant.as_uniform()?, constant.ty()?.element()))
}

/// Plain text for a hint.
pub fn brief(constant: &Attr) -> String {
    match (constant.as_dense(), as_scalar(constant)) {
        (None, Some((scalar, ty))) => number(&scalar, ty),
        (Some(_), Some((scalar, ty))) => format!("all {}", number(&scalar, ty)),
        (Some(dense), None) => first_elements(dense, 6),
        (None, None) => constant.untyped(),
    }
}

/// Markdown for a hover.
pub fn detailed(constant: &Attr) -> String {
    match (constant.kind(), as_scalar(constant)) {
        (AttrKind::Dense(_), Some((scalar, ty))) => format!("every element is {}", with_bits(&scalar, ty)),
        (_, Some((scalar, ty))) => with_bits(&scalar, ty),
        (AttrKind::Dense(dense), None) if dense.len() > SHOWN_ELEMENTS => {
            let (shape, element) = (join(dense.ty().dims().unwrap_or_default(), " × "), dense.ty().element());
            let range = bounds(dense).map(|(least, greatest)| {
                format!(", minimum {}, maximum {}", code(number(&least, element)), code(number(&greatest, element)))
            });
            format!("{shape} elements {}{}", code(shortened(&first_elements(dense, 8), 400)), range.unwrap_or_default())
        }
        (AttrKind::Dense(dense), None) => code(shortened(&dense.to_string(), 800)),
        _ => code(shortened(&constant.untyped(), 800)),
    }
}
