//! The folds of `shape`. A known shape is a tensor of indices, and a known witness is a boolean.

use crate::support::rewriting::*;

pub fn register(registry: &mut Registry) {
    let folders = &mut registry.hooks.folders;
    folders.materializers.insert("shape", materialize);
    let ops = &mut folders.ops;
    ops.add("shape.add shape.mul shape.div", arithmetic);
    ops.add("shape.add shape.mul", crate::ub::fold::propagate);
    ops.add("shape.max shape.min", |f, op| {
        let (a, b) = sides(f, op);
        (a == b).then(|| Fold::value(a, "both operands are the same"))
    });
    ops.add("shape.any", |f, op| known_shape(&f.ints(*f.operands(op).last()?)?));
    ops.add("shape.concat", |f, op| known_shape(&all_extents(f, op)?.concat()));
    ops.add("shape.to_extent_tensor", |f, op| known_shape(&f.ints(f.operand(op, 0))?));
    ops.add("shape.from_extents", |f, op| {
        known_shape(&f.operands(op).iter().map(|&size| f.index(size)).collect::<Option<Vec<_>>>()?)
    });
    ops.add("shape.broadcast", |f, op| match *f.operands(op) {
        [only] => Some(Fold::value(only, "there is one shape")),
        _ => known_shape(&broadcast(&all_extents(f, op)?)?),
    });
    ops.add("shape.split_at", |f, op| {
        let (extents, at) = (f.ints(f.operand(op, 0))?, f.index(f.operand(op, 1))?);
        let (head, tail) =
            extents.split_at_checked(usize::try_from(if at < 0 { at + extents.len() as i64 } else { at }).ok()?)?;
        let outcomes = [head, tail].into_iter().map(|part| Outcome::Constant(extent_tensor(part))).collect();
        Some(Fold { outcomes, rule: "its operands are known" })
    });
    ops.add("shape.dim", |f, op| known_size(*f.operand_type(op, 0).dims()?.get(f.index(f.operand(op, 1))? as usize)?));
    ops.add("shape.get_extent", |f, op| {
        known_size(*f.ints(f.operand(op, 0))?.get(f.index(f.operand(op, 1))? as usize)?)
    });
    ops.add("shape.num_elements", |f, op| {
        known_size(f.ints(f.operand(op, 0))?.into_iter().try_fold(1, i64::checked_mul)?)
    });
    ops.add("shape.rank", |f, op| known_size(extents(f, f.operand(op, 0))?.len() as i64));
    ops.add("shape.index_to_size shape.size_to_index", |f, op| {
        let inverse = if f.is(op, "shape.index_to_size") { "shape.size_to_index" } else { "shape.index_to_size" };
        let undone =
            source_of(f, f.operand(op, 0), inverse).map(|source| Fold::value(source, "the casts undo each other"));
        undone.or_else(|| known_size(f.index(f.operand(op, 0))?))
    });
    ops.add("shape.size_to_index shape.to_extent_tensor", same_type);
    ops.add("shape.shape_eq", |f, op| known_truth(all_extents(f, op)?.windows(2).all(|pair| pair[0] == pair[1])));
    ops.add("shape.is_broadcastable", |f, op| (f.operands(op).len() < 2).then(|| known_truth(true))?);
    ops.add("shape.cstr_require", |f, op| known_truth(f.constant(f.operand(op, 0))?.as_bool()?));
    // A constraint that fails stays, since it reports the failure at run time.
    ops.add("shape.cstr_eq", |f, op| {
        let are_equal = || all_extents(f, op).is_some_and(|all| all.windows(2).all(|pair| pair[0] == pair[1]));
        (has_one_operand_value(f, op) || are_equal()).then(|| known_truth(true))?
    });
    ops.add("shape.cstr_broadcastable", |f, op| always_broadcasts(f, op).then(|| known_truth(true))?);
    ops.add("shape.assuming_all", |f, op| {
        let truths: Vec<Option<bool>> = f.operands(op).iter().map(|&witness| f.constant(witness)?.as_bool()).collect();
        match (f.operands(op), truths.iter().rfind(|truth| **truth != Some(true))) {
            (_, None) => known_truth(true),
            (_, Some(Some(_))) => known_truth(false),
            (&[only], _) => Some(Fold::value(only, "there is one witness")),
            _ => None,
        }
    });
    folders.evaluators.add("shape.shape_of", |f, op| {
        known_shape(f.operand_type(op, 0).dims().filter(|dims| !dims.contains(&DYNAMIC))?)
    });
    folders.evaluators.add("shape.from_extent_tensor", |f, op| known_shape(&f.ints(f.operand(op, 0))?));
    folders.evaluators.add("shape.is_broadcastable", |f, op| known_truth(broadcast(&all_extents(f, op)?).is_some()));
}

fn materialize(value: &Attr, ty: Type) -> Option<OpState> {
    if ty.is("shape.size") {
        return value.as_int().map(|_| constant_op("shape.const_size", "value", value, ty));
    }
    if ty.is("shape.witness") {
        return value.as_bool().map(|_| constant_op("shape.const_witness", "passing", value, ty));
    }

    let exact_type = value.as_dense()?.ty();
    if ty.is("shape.shape") {
        return Some(constant_op("shape.const_shape", "shape", value, ty));
    }

    // `shape.const_shape` cannot have a `?` in its type, so the rewriter casts it where one is wanted.
    let fits = ty.element().is_index() && ty.rank() == Some(1) && exact_type.has_compatible_shape(ty);
    fits.then(|| constant_op("shape.const_shape", "shape", value, exact_type))
}

pub fn extent_tensor(extents: &[i64]) -> Attr {
    Attr::dense(Dense::from_ints(Type::tensor(&[extents.len() as i64], Type::index()), extents))
}

fn known_shape(extents: &[i64]) -> Option<Fold> {
    Some(Fold::computed(extent_tensor(extents)))
}

fn known_size(size: i64) -> Option<Fold> {
    (size != DYNAMIC).then(|| Fold::computed(Attr::index(size)))
}

fn known_truth(truth: bool) -> Option<Fold> {
    Some(Fold::computed(Attr::bool(truth)))
}

fn all_extents(f: &Folder, op: Op) -> Option<Vec<Vec<i64>>> {
    f.operands(op).iter().map(|&shape| f.ints(shape)).collect()
}

/// The extents of a constant, or those that the type of a `shape.shape_of` operand states.
fn extents(f: &Folder, shape: Value) -> Option<Vec<i64>> {
    f.ints(shape).or_else(|| Some(f.ty(source_of(f, shape, "shape.shape_of")?).dims()?.to_vec()))
}

fn has_one_operand_value(ir: &Ir, op: Op) -> bool {
    ir.operands(op).windows(2).all(|pair| pair[0] == pair[1])
}

/// `None` unless the shapes broadcast whatever their dynamic extents are.
pub fn broadcast(shapes: &[Vec<i64>]) -> Option<Vec<i64>> {
    let mut result = vec![1; shapes.iter().map(Vec::len).max()?];
    for (dim, &extent) in
        shapes.iter().flat_map(|shape| (0..result.len()).rev().zip(shape.iter().rev())).collect::<Vec<_>>()
    {
        if extent != 1 {
            ensure(result[dim] == 1 || result[dim] == extent && extent != DYNAMIC)?;
            result[dim] = extent;
        }
    }
    Some(result)
}

fn always_broadcasts(f: &Folder, op: Op) -> bool {
    let shapes: Vec<Option<Vec<i64>>> = f.operands(op).iter().map(|&shape| extents(f, shape)).collect();
    has_one_operand_value(f, op)
        || shapes.iter().filter(|shape| !shape.as_ref().is_some_and(Vec::is_empty)).count() < 2
        || shapes.into_iter().collect::<Option<Vec<_>>>().is_some_and(|shapes| broadcast(&shapes).is_some())
}

fn arithmetic(f: &Folder, op: Op) -> Option<Fold> {
    let ((x, right), name) = (sides(f, op), mnemonic(f, op));
    let b = f.index(right)?;
    let Some(a) = f.index(x) else { return (name == "add" && b == 0).then(|| Fold::value(x, "x + 0 = x")) };
    known_size(match name {
        "add" => a.checked_add(b)?,
        "mul" => a.checked_mul(b)?,
        _ => a.checked_div(b).map(|_| num_integer::Integer::div_floor(&a, &b))?,
    })
}
