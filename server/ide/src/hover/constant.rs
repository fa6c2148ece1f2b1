//! Shows a constant: integers with their hex form, floats with their bits, large tensors in summary.

use super::spread::Spread;
use crate::markdown::{code, shortened};
use ir::{Attr, AttrKind, Dense, Scalar, Type, counted, join};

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

/// The range, the mean and the counts of special values, as a clause that continues a sentence.
fn statistics(dense: &Dense) -> String {
    let Some(spread) = Spread::of(dense) else { return String::new() };
    let element = dense.ty().element();
    let shown = |index: usize| dense.get(index).map(|scalar| code(shortened(&number(&scalar, element), NUMBER_BYTES)));

    let mut facts = Vec::new();
    facts.extend(spread.least.and_then(shown).map(|least| format!("minimum {least}")));
    facts.extend(spread.greatest.and_then(shown).map(|greatest| format!("maximum {greatest}")));
    facts.extend(spread.mean.map(|mean| format!("mean {}", code(significant_digits(mean)))));

    facts.push(counted(spread.zeros, "zero"));
    if element.is_float() {
        facts.push(counted(spread.nans, "NaN"));
        facts.push(format!("{} infinit{}", spread.infinities, if spread.infinities == 1 { "y" } else { "ies" }));
    }
    format!(", {}", facts.join(", "))
}

/// Six of them, which is what a mean of rounded numbers is worth.
fn significant_digits(number: f64) -> String {
    format!("{:?}", format!("{number:.5e}").parse().unwrap_or(number))
}

fn listed(dense: &Dense) -> String {
    code(shortened(&dense.to_string(), ATTRIBUTE_BYTES))
}

fn summary(dense: &Dense) -> String {
    let shape = join(dense.ty().dims().unwrap_or_default(), " × ");
    let start = shortened(&first_elements(dense, SUMMARY_ELEMENTS), LIST_BYTES);

    format!("{shape} elements {}{}", code(start), statistics(dense))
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
    if let Some(elements) = constant.resource_elements() {
        return brief(&Attr::dense(elements));
    }

    match (constant.as_dense(), as_scalar(constant)) {
        (None, Some((scalar, ty))) => number(&scalar, ty),
        (Some(_), Some((scalar, ty))) => format!("all {}", number(&scalar, ty)),
        (Some(dense), None) => first_elements(dense, HINT_ELEMENTS),
        (None, None) => constant.untyped(),
    }
}

/// Markdown for a hover.
pub fn detailed(constant: &Attr) -> String {
    if let Some(elements) = constant.resource_elements() {
        return detailed(&Attr::dense(elements));
    }

    match (constant.kind(), as_scalar(constant)) {
        (AttrKind::Dense(_), Some((scalar, ty))) => format!("every element is {}", with_bits(&scalar, ty)),
        (_, Some((scalar, ty))) => with_bits(&scalar, ty),
        (AttrKind::Dense(dense), None) if dense.len() > SHOWN_ELEMENTS => summary(dense),
        (AttrKind::Dense(dense), None) if dense.ty().element().is_index() => listed(dense),
        (AttrKind::Dense(dense), None) => listed(dense) + &statistics(dense),
        _ => code(shortened(&constant.untyped(), ATTRIBUTE_BYTES)),
    }
}
