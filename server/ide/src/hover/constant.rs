//! Shows a constant: integers with their hex form, floats with their bits, large tensors in summary.

use crate::markdown::{code, shortened};
use ir::{Attr, AttrKind, Dense, Scalar, Type, join};
use std::cmp::Ordering;

/// A tensor with more elements than this is summarized.
const SHOWN_ELEMENTS: usize = 16;
/// How many of its first elements stand in a hint, and in a summary.
const HINT_ELEMENTS: usize = 6;
const SUMMARY_ELEMENTS: usize = 8;
/// An integer can have millions of digits, and an attribute any length.
const NUMBER_BYTES: usize = 200;
const LIST_BYTES: usize = 400;
const ATTRIBUTE_BYTES: usize = 800;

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
            format!(" ({})", code(shortened(&format!("0x{:X}", int.unsigned()), NUMBER_BYTES)))
        }
        Scalar::Float(float) => format!(" (bits {})", code(float.hex())),
        _ => String::new(),
    };
    code(shortened(&number(scalar, ty), NUMBER_BYTES)) + &bits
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
    let compare = |left: &Scalar, right: &Scalar| match (left, right) {
        (Scalar::Int(left), Scalar::Int(right)) if is_unsigned => Some(left.cmp_unsigned(right)),
        (Scalar::Int(left), Scalar::Int(right)) => Some(left.cmp_signed(right)),
        _ => left.as_float()?.compare(right.as_float()?),
    };

    let mut ordered = dense.elements()?.filter(|element| compare(element, element).is_some());
    let mut least = ordered.next()?;
    let mut greatest = least.clone();

    for element in ordered {
        if compare(&element, &least) == Some(Ordering::Less) {
            least = element;
        } else if compare(&element, &greatest) == Some(Ordering::Greater) {
            greatest = element;
        }
    }
    Some((least, greatest))
}

fn summary(dense: &Dense) -> String {
    let shape = join(dense.ty().dims().unwrap_or_default(), " × ");
    let start = shortened(&first_elements(dense, SUMMARY_ELEMENTS), LIST_BYTES);
    let mut summary = format!("{shape} elements {}", code(start));

    if let Some((least, greatest)) = bounds(dense) {
        let element = dense.ty().element();
        summary +=
            &format!(", minimum {}, maximum {}", code(number(&least, element)), code(number(&greatest, element)));
    }
    summary
}

/// The one number that stands for the whole constant. A shape has none: its type may not even tell its length.
fn as_scalar(constant: &Attr) -> Option<(Scalar, Type)> {
    let ty = constant.ty()?;
    if ty.is_tensor() && ty.rank() == Some(1) && ty.element().is_index() {
        return None;
    }
    Some((constant.as_uniform()?, ty.element()))
}

/// Plain text for a hint.
pub fn brief(constant: &Attr) -> String {
    match (constant.as_dense(), as_scalar(constant)) {
        (None, Some((scalar, ty))) => number(&scalar, ty),
        (Some(_), Some((scalar, ty))) => format!("all {}", number(&scalar, ty)),
        (Some(dense), None) => first_elements(dense, HINT_ELEMENTS),
        (None, None) => constant.untyped(),
    }
}

/// Markdown for a hover.
pub fn detailed(constant: &Attr) -> String {
    match (constant.kind(), as_scalar(constant)) {
        (AttrKind::Dense(_), Some((scalar, ty))) => format!("every element is {}", with_bits(&scalar, ty)),
        (_, Some((scalar, ty))) => with_bits(&scalar, ty),
        (AttrKind::Dense(dense), None) if dense.len() > SHOWN_ELEMENTS => summary(dense),
        (AttrKind::Dense(dense), None) => code(shortened(&dense.to_string(), ATTRIBUTE_BYTES)),
        _ => code(shortened(&constant.untyped(), ATTRIBUTE_BYTES)),
    }
}
