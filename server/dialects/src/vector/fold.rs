//! The folds of `vector` that give a constant or a value that is already there.

pub mod constants;

use crate::support::index_list::{Mixed, mixed};
use crate::support::rewriting::*;
use crate::ub::fold::{self as ub, is_poison, poison};

/// The position or shuffle index that stands for poison.
pub const POISON_INDEX: i64 = -1;

pub fn register(registry: &mut Registry) {
    let ops = &mut registry.hooks.folders.ops;
    ops.add(
        "vector.bitcast vector.broadcast vector.shape_cast vector.extract_strided_slice vector.insert_strided_slice",
        same_type,
    );
    ops.add("vector.extract vector.insert", |f, op| {
        let position = position(f, op)?;
        if position.contains(&Mixed::Static(POISON_INDEX)) {
            return Some(Fold::constant(poison(), "the position is poison"));
        }
        position.is_empty().then(|| same_type(f, op))?
    });
    ops.add("vector.extract", |f, op| is_poison(f, f.operand(op, 0)).then(|| ub::propagate(f, op))?);
    ops.add("vector.broadcast vector.shape_cast vector.transpose", ub::propagate);
    ops.add("vector.bitcast vector.shape_cast", involution);
    ops.add("vector.transpose", |f, op| keeps_order(f, op).then(|| same_type(f, op))?);
    ops.add("vector.shuffle", |f, op| {
        let ((a, b), mask) = (sides(f, op), f.ints_attr(op, "mask")?);
        if is_poison(f, a) && is_poison(f, b) {
            return ub::propagate(f, op);
        }
        let takes = |start: i64| mask.iter().zip(start..).all(|(&index, wanted)| index == wanted);
        let whole = if takes(0) { a } else { takes(*f.ty(a).dims()?.first()?).then_some(b)? };
        Some(Fold::value(whole, "the shuffle takes one operand as it is"))
    });
    ops.add("vector.from_elements", |f, op| {
        let inner = f.producer(op, 0, "vector.to_elements").filter(|&inner| f.results(inner) == f.operands(op))?;
        Some(Fold::value(f.operand(inner, 0), "the elements come from one vector"))
    });
    ops.add("vector.to_elements", |f, op| {
        let vector = f.operand(op, 0);
        let elements = match f.defined_by(vector, "vector.from_elements") {
            Some(inner) => f.operands(inner).to_vec(),
            None => vec![splat_source(f, vector)?; f.results(op).len()],
        };
        Some(Fold::values(&elements, "the vector was made from these elements"))
    });
    ops.add("vector.insert_strided_slice", |f, op| {
        let (part, whole) = sides(f, op);
        let is_own_part = f
            .defined_by(part, "vector.extract_strided_slice")
            .is_some_and(|slice| f.operand(slice, 0) == whole && f.attr(slice, "offsets") == f.attr(op, "offsets"));
        let is_same_splat = splat_source(f, part).is_some_and(|scalar| splat_source(f, whole) == Some(scalar));
        (is_own_part || is_same_splat).then(|| Fold::value(whole, "it inserts what is already there"))
    });
    constants::register(registry);
}

/// The position of a `vector.extract` or `vector.insert`.
pub fn position(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    mixed(ir, op, "static_position", "dynamic_position")
}

/// The same, if it is static and not poison.
pub fn static_position(ir: &Ir, op: Op) -> Option<&[i64]> {
    ir.attr(op, "static_position")?.as_dense_array().filter(|position| position.iter().all(|&index| index >= 0))
}

/// The scalar that a broadcast spreads over the vector.
pub fn splat_source(ir: &Ir, vector: Value) -> Option<Value> {
    source_of(ir, vector, "vector.broadcast").filter(|&source| !ir.ty(source).is_vector())
}

/// Each dim with whether it is scalable; none for a scalar.
pub fn extents(ty: Type) -> Vec<(i64, bool)> {
    ty.dims().unwrap_or_default().iter().copied().zip(ty.scalable_dims().iter().copied()).collect()
}

pub const UNIT: (i64, bool) = (1, false);

pub fn vector_of(extents: &[(i64, bool)], element: Type) -> Type {
    let (dims, scalable): (Vec<i64>, Vec<bool>) = extents.iter().copied().unzip();
    Type::vector(&dims, &scalable, element)
}

/// Whether a `vector.transpose` moves only dims of size one.
pub fn keeps_order(ir: &Ir, op: Op) -> bool {
    let (extents, order) = (extents(ir.operand_type(op, 0)), ir.ints_attr(op, "permutation").unwrap_or_default());
    order.iter().filter(|&&dim| extents.get(dim as usize) != Some(&UNIT)).is_sorted()
}

/// Whether two vector types hold equally many elements, whatever `vscale` is.
pub fn have_same_length(first: Type, second: Type) -> bool {
    let scalable_count = |ty: Type| ty.scalable_dims().iter().filter(|&&is_scalable| is_scalable).count();

    first.is_vector()
        && second.is_vector()
        && first.element_count() == second.element_count()
        && scalable_count(first) == scalable_count(second)
}

pub fn broadcasts_to(from: Type, to: Type) -> bool {
    let (from, to) = (extents(from), extents(to));
    from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(from, to)| from == to || *from == UNIT)
}

/// The `arith` op that a reduction of that kind applies.
pub fn combiner(ir: &Ir, op: Op) -> Option<String> {
    let (kind, is_float) = (ir.enum_keywords(op, "kind")?, ir.result_type(op).element().is_float());
    // `arith` has no signed or unsigned integers.
    let element = ir.result_type(op).element();
    ensure(!element.is_int() || element.is_signless_int())?;
    Some(match kind.as_str() {
        "add" | "mul" | "and" | "or" | "xor" => format!("{kind}{}", if is_float { 'f' } else { 'i' }),
        _ => kind,
    })
}
