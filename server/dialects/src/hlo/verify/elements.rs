//! Ops that work element by element, constants and random numbers.

use super::*;
use analysis::verify::broadcast_dims;

pub const RULES: &[(&str, Rule)] = &[
    ("constant", |h| h.v.attr(h.op, "value").and_then(Attr::ty).map_or(Ok(()), |ty| constant(h, ty))),
    ("constant_like", |h| {
        h.same_elements(&[h.v.attr(h.op, "value").and_then(Attr::ty).unwrap_or(h.output()), h.output()])
    }),
    ("abs real imag", |h| h.same_elements(&[part(h.input(0)), h.output()])),
    ("complex", |h| h.same_elements(&[h.input(0), part(h.output())])),
    ("compare", |h| h.same_elements(&[h.input(0), h.input(1)])),
    ("select", select),
    ("clamp", clamp),
    ("bitcast_convert", bitcast),
    ("cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh", accuracy),
    ("rng", |h| h.same_elements(&[h.input(0), h.input(1), h.output()])),
    ("rng_bit_generator", |h| h.same_shapes(&[h.input(0), h.output()])),
];

/// The real part of a complex number, or the number itself.
pub fn part(ty: Type) -> Type {
    ty.element().complex_element().unwrap_or(ty.element())
}

fn constant(h: &Hlo, ty: Type) -> Check {
    h.fit(h.output(), ty, "the result")
}

/// The operand must be a scalar or have the shape of `whole`.
fn scalar_or_like(h: &Hlo, operand: usize, whole: Type) -> Check {
    if dims(h.input(operand)).is_empty() { Ok(()) } else { h.same_shapes(&[h.input(operand), whole]) }
}

fn select(h: &Hlo) -> Check {
    h.all_fit(&[h.v.operand(h.op, 1), h.v.operand(h.op, 2), h.v.result(h.op)])?;
    scalar_or_like(h, 0, h.input(1))
}

fn clamp(h: &Hlo) -> Check {
    h.same_elements(&[h.input(0), h.input(1), h.input(2), h.output()])?;
    [0, 2].into_iter().try_for_each(|bound| scalar_or_like(h, bound, h.input(1)))
}

fn bitcast(h: &Hlo) -> Check {
    let is_complex = |ty: Type| ty.element().complex_element().is_some();
    let mut sides = [h.input(0), h.output()];
    require!(
        is_complex(sides[0]) == is_complex(sides[1]),
        h.op,
        TypeMismatch,
        "complex and real numbers cannot be bitcast to each other"
    );
    sides.sort_by_key(|&ty| part(ty).width());
    let [narrow, wide] = sides;
    let Some((small, large)) = part(narrow).width().zip(part(wide).width()).filter(|&(small, _)| small > 0) else {
        return Ok(());
    };
    require!(large % small == 0, h.op, TypeMismatch, "{large} bits cannot be divided into elements of {small}");
    let pieces = (small < large).then_some(i64::from(large / small));
    let wanted: Vec<i64> = dims(wide).iter().copied().chain(pieces).collect();
    h.has_dims(narrow, Some(fixed(&wanted)), &format!("what is bitcast to or from `{wide}`"))
}

fn accuracy(h: &Hlo) -> Check {
    let Some(item) = h.v.attr(h.op, "result_accuracy").and_then(Attr::as_dialect) else { return Ok(()) };
    let is_set = |name| {
        item.params.get(name).is_some_and(|value| {
            value.as_i64().is_some_and(|ulps| ulps != 0) || value.as_float().is_some_and(|bound| !bound.is_zero())
        })
    };
    let mode = item.params.get("mode").and_then(Attr::as_enum).unwrap_or("TOLERANCE");
    require!(mode == "TOLERANCE" || !["atol", "rtol", "ulps"].into_iter().any(is_set), h.op => Anchor::Attr("result_accuracy"), InvalidAttribute, "the mode `{mode}` takes no tolerances");
    Ok(())
}

/// CHLO's ops that broadcast their operands.
pub fn broadcasting(h: &Hlo) -> Check {
    let (types, name) = (h.v.operand_types(h.op), mnemonic(h.v, h.op));
    let values = &types[usize::from(name == "broadcast_select")..];
    h.same_elements(values)?;
    match name {
        "broadcast_compare" => h.same_elements(&[Type::i1(), h.output()]),
        "broadcast_complex" => h.same_elements(&[values[0], part(h.output())]),
        _ => h.same_elements(&[values[0], h.output()]),
    }?;
    if !h.is_judged() || h.v.attr(h.op, "broadcast_dimensions").is_some() {
        return Ok(());
    }
    let shape = types.iter().try_fold(Vec::new(), |shape, &ty| broadcast_dims(&shape, dims(ty)));
    require!(shape.is_some(), h.op, ShapeMismatch, "({}) do not broadcast to one shape", join(&types, ", "));
    h.has_dims(h.output(), shape.as_deref().map(fixed), "the result")
}
