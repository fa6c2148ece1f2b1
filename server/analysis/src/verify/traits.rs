//! The traits that say what an op's operand and result types have in common.

use super::{Anchor, Check, Finding, Verifier};
use crate::require;
use ir::{Code, DYNAMIC, Op, Type, compatible_dims, join};
use ods::{Aspect, OpDef};

/// What two types must have in common, and the word for it.
type Agreement = (fn(Type, Type) -> bool, &'static str);

const TYPE: Agreement = (Type::may_equal, "type");
/// Despite the name of the trait that asks for it, shapes only have to be compatible.
const COMPATIBLE_TYPE: Agreement = (compatible_type, "type");
const ELEMENT: Agreement = (same_element, "element type");
const SHAPE: Agreement = (compatible_shape, "shape");
const RANK: Agreement = (same_rank, "rank");

#[derive(Clone, Copy, PartialEq)]
enum Among {
    Operands,
    OperandsAndResults,
}

pub fn check(verifier: &Verifier, op: Op, definition: &OpDef) -> Check {
    let agree = |among, agreement| check_agreement(verifier, op, among, agreement);

    for name in &definition.traits {
        match name.as_str() {
            "Elementwise" => check_elementwise(verifier, op)?,
            "ResultsBroadcastableShape" => check_broadcast(verifier, op)?,
            "SameTypeOperands" => agree(Among::Operands, TYPE)?,
            "SameOperandsElementType" => agree(Among::Operands, ELEMENT)?,
            "SameOperandsShape" => agree(Among::Operands, SHAPE)?,
            "SameOperandsAndResultType" => agree(Among::OperandsAndResults, COMPATIBLE_TYPE)?,
            "SameOperandsAndResultElementType" => agree(Among::OperandsAndResults, ELEMENT)?,
            "SameOperandsAndResultShape" => agree(Among::OperandsAndResults, SHAPE)?,
            "SameOperandsAndResultRank" => agree(Among::OperandsAndResults, RANK)?,
            _ => {}
        }
    }
    Ok(())
}

fn same_element(first: Type, second: Type) -> bool {
    !Aspect::Element.differs(first, second)
}

fn same_rank(first: Type, second: Type) -> bool {
    !Aspect::Rank.differs(first, second)
}

fn compatible_shape(first: Type, second: Type) -> bool {
    first.as_dialect().is_some() || second.as_dialect().is_some() || first.has_compatible_shape(second)
}

fn compatible_type(first: Type, second: Type) -> bool {
    if first.may_equal(second) {
        return true;
    }

    let encoding = |ty: Type| if ty.is_tensor() { ty.layout() } else { None };
    let shows_encoding = |ty: Type| ty.is_exact() && ty.rank().is_some();
    let encodings_differ = shows_encoding(first) && shows_encoding(second) && encoding(first) != encoding(second);

    first.shaped().is_some() && first.has_compatible_shape(second) && same_element(first, second) && !encodings_differ
}

fn check_agreement(verifier: &Verifier, op: Op, among: Among, (agree, noun): Agreement) -> Check {
    let (results, parts) = match among {
        Among::Operands => (&[][..], "operands"),
        Among::OperandsAndResults => (verifier.results(op), "operands and results"),
    };

    let mut values = verifier.operands(op).iter().chain(results);
    let Some(mut most_static) = values.next().map(|&value| verifier.ty(value)) else { return Ok(()) };

    for &value in values {
        let ty = verifier.ty(value);
        require!(
            agree(most_static, ty),
            op => Anchor::Use(value),
            TypeMismatch,
            "all {parts} must have the same {noun}, but `{most_static}` and `{ty}` differ"
        );

        // Compatibility is not transitive, so the rest are compared with the type that says most.
        let has_fewer_dynamic_dims = ty.rank().is_some() && ty.dynamic_dim_count() < most_static.dynamic_dim_count();
        if most_static.is_unranked() || has_fewer_dynamic_dims {
            most_static = ty;
        }
    }
    Ok(())
}

fn check_elementwise(verifier: &Verifier, op: Op) -> Check {
    let has_elements = |ty: &Type| ty.is_tensor() || ty.is_vector();
    let operands = verifier.operand_types(op);
    let results = verifier.result_types(op);

    let mut shaped = operands.iter().chain(&results).copied().filter(has_elements);
    let Some(first) = shaped.next() else { return Ok(()) };

    let fits = operands.iter().any(has_elements) && results.iter().all(has_elements);
    require!(fits, op, ShapeMismatch, "an elementwise op has shaped results exactly if it has a shaped operand");

    let kind = |ty: Type| (ty.container(), ty.is_unranked(), ty.scalable_dims());
    for ty in shaped {
        let is_alike = kind(ty) == kind(first) && ty.has_compatible_shape(first);
        require!(is_alike, op, ShapeMismatch, "an elementwise op cannot mix `{first}` and `{ty}`");
    }
    Ok(())
}

/// The shape to which two shapes broadcast, aligned at their last dims; `None` if they certainly do not.
pub fn broadcast_dims(first: &[i64], second: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if first.len() >= second.len() { (first, second) } else { (second, first) };
    let padded = std::iter::repeat_n(&1, long.len() - short.len()).chain(short);

    let combine = |(&one, &other): (&i64, &i64)| match (one, other) {
        (1, size) | (size, 1) => Some(size),
        (DYNAMIC, size) | (size, DYNAMIC) => Some(size),
        _ => (one == other).then_some(one),
    };
    long.iter().zip(padded).map(combine).collect()
}

fn check_broadcast(verifier: &Verifier, op: Op) -> Check {
    let operands = verifier.operand_types(op);
    let listed = || join(operands.iter().map(|ty| format!("`{ty}`")), " and ");

    let mut shapes = operands.iter().filter_map(|ty| ty.dims());
    let Some(first) = shapes.next() else { return Ok(()) };
    let Some(shape) = shapes.try_fold(first.to_vec(), |shape, dims| broadcast_dims(&shape, dims)) else {
        return Err(Finding::new(op, Code::ShapeMismatch, format!("{} do not broadcast to one shape", listed())));
    };

    for ty in verifier.result_types(op) {
        // An unranked operand may give the result further leading dims.
        let Some(dims) = ty.dims() else { continue };
        let trailing = &dims[dims.len().saturating_sub(shape.len())..];
        require!(compatible_dims(trailing, &shape), op, ShapeMismatch, "{} do not broadcast to `{ty}`", listed());
    }
    Ok(())
}
