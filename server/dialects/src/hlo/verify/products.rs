//! Products, convolutions, linear algebra, Fourier transforms and batch normalization.

use super::elements::part;
use super::*;
use crate::hlo::records::{Record, SIDES, case};
use crate::hlo::shapes::paired_dims;

pub const RULES: &[(&str, Rule)] = &[
    ("dot dot_general convolution dynamic_conv ragged_dot", precisions),
    ("dot", dot),
    ("dot_general", |h| {
        Record::of(h.v, h.op, "dot_dimension_numbers").map_or(Ok(()), |numbers| contraction(h, numbers))
    }),
    ("dot_general", algorithm),
    ("ragged_dot", ragged),
    ("convolution dynamic_conv", convolution),
    ("cholesky triangular_solve", square),
    ("triangular_solve", solve),
    ("fft", fft),
    ("batch_norm_inference batch_norm_training batch_norm_grad", batch_norm),
];

fn precision_list<'a>(h: &'a Hlo) -> &'a [Attr] {
    h.v.attr(h.op, "precision_config").and_then(Attr::as_array).unwrap_or_default()
}

fn precisions(h: &Hlo) -> Check {
    let is_precision = |case: &Attr| {
        case.as_dialect().map_or(h.v.kind(h.op).dialect() == "mhlo", |item| item.name.ends_with(".precision"))
    };
    let holds = precision_list(h).len() <= 2 && precision_list(h).iter().all(is_precision);
    require!(holds, h.op => Anchor::Attr("precision_config"), InvalidAttribute, "`precision_config` must have at most one precision for each operand");
    Ok(())
}

fn algorithm(h: &Hlo) -> Check {
    let Some(algorithm) = Record::of(h.v, h.op, "algorithm") else { return Ok(()) };
    for name in ["lhs_component_count", "rhs_component_count", "num_primitive_operations"] {
        require!(algorithm.number(name) > 0, h.op => Anchor::Attr("algorithm"), InvalidAttribute, "`{name}` must be positive");
    }
    let is_default = precision_list(h).iter().all(|case| case.as_enum() == Some("DEFAULT"));
    require!(is_default, h.op, InvalidAttribute, "with an algorithm, each precision must be `DEFAULT`");
    Ok(())
}

fn dot(h: &Hlo) -> Check {
    let (lhs, rhs) = (h.input(0), h.input(1));
    require!(
        [lhs, rhs].iter().all(|&ty| matches!(dims(ty).len(), 1 | 2)),
        h.op,
        ShapeMismatch,
        "both operands must have rank 1 or 2"
    );
    h.same_size((lhs, dims(lhs).len() as i64 - 1), (rhs, 0))
}

fn contraction(h: &Hlo, numbers: Record) -> Check {
    for role in ["batching", "contracting"] {
        let [lhs, rhs] = ["lhs", "rhs"].map(|side| numbers.list(&format!("{side}_{role}_dimensions")).len());
        require!(
            lhs == rhs,
            h.op,
            ShapeMismatch,
            "the operands must have as many {role} dims as each other, not {lhs} and {rhs}"
        );
    }
    let [lhs, rhs] = ["lhs", "rhs"].map(|side| paired_dims(numbers, side));
    h.dims_below("the list of the left operand's dims", &lhs, dims(h.input(0)).len())?;
    let with_groups = [&rhs[..], &numbers.list("rhs_group_dimensions")].concat();
    h.dims_below("the list of the right operand's dims", &with_groups, dims(h.input(1)).len())?;
    lhs.into_iter().zip(rhs).try_for_each(|(a, b)| h.same_size((h.input(0), a), (h.input(1), b)))
}

fn ragged(h: &Hlo) -> Check {
    let numbers = Record::of(h.v, h.op, "ragged_dot_dimension_numbers").filter(|_| h.v.is(h.op, "chlo.ragged_dot"));
    let Some(numbers) = numbers else { return Ok(()) };
    contraction(h, numbers)?;
    let (lhs, sizes, ragged, groups) =
        (h.input(0), h.input(2), numbers.list("lhs_ragged_dimensions"), numbers.list("rhs_group_dimensions"));
    h.count("`lhs_ragged_dimensions`", ragged.len(), 1)?;
    h.dims_below("`lhs_ragged_dimensions`", &ragged, dims(lhs).len())?;
    let paired = paired_dims(numbers, "lhs");
    let is_free = !paired.contains(&ragged[0]);
    h.count("`rhs_group_dimensions`", groups.len(), is_free.into())?;
    if dims(sizes).len() != 1 {
        let free = (0..dims(lhs).len() as i64).filter(|dim| !paired.contains(dim));
        let order: Vec<i64> = if is_free {
            numbers.list("lhs_batching_dimensions").into_iter().chain(free).collect()
        } else {
            paired.clone()
        };
        let before = order.into_iter().take_while(|&dim| dim != ragged[0]).map(|dim| size(lhs, dim));
        h.has_dims(sizes, Some(fixed(&before.chain([DYNAMIC]).collect::<Vec<_>>())), "`group_sizes`")?;
    }
    groups.into_iter().try_for_each(|dim| h.same_size((h.input(1), dim), (sizes, dims(sizes).len() as i64 - 1)))
}

fn convolution(h: &Hlo) -> Check {
    let (lhs, rhs, rank) = (h.input(0), h.input(1), dims(h.input(0)).len());
    h.count("the kernel's shape", dims(rhs).len(), rank)?;
    let is_small_float = |ty: Type| ty.element().is_float() && ty.element().width().is_some_and(|width| width <= 8);
    if !is_small_float(lhs) || !is_small_float(rhs) {
        h.same_elements(&[lhs, rhs])?;
    }
    let Some(numbers) = Record::of(h.v, h.op, "dimension_numbers").filter(|numbers| !numbers.0.is_empty()) else {
        return Ok(());
    };
    let layouts = SIDES.each_ref().map(|side| numbers.layout(side));
    for (layout, name) in layouts.iter().zip(["the input's layout", "the kernel's layout", "the output's layout"]) {
        h.count(name, layout.len(), rank)?;
        h.dims_below(name, layout, rank)?;
    }
    let ([input, kernel, _], features, batches) = (layouts, h.int("feature_group_count"), h.int("batch_group_count"));
    require!(
        features == 1 || batches == 1,
        h.op,
        InvalidAttribute,
        "only one of `feature_group_count` and `batch_group_count` may exceed 1"
    );
    for (ty, dim, groups) in
        [(lhs, input[0], batches), (lhs, input[1], features), (rhs, kernel[0], features.max(batches))]
    {
        require!(
            size(ty, dim) == DYNAMIC || size(ty, dim) % groups == 0,
            h.op,
            ShapeMismatch,
            "dim {dim} of `{ty}` cannot be divided into {groups} groups"
        );
    }
    let (given, taken) = (size(lhs, input[1]), size(rhs, kernel[1]));
    let holds = given == DYNAMIC || compatible_dim(given / features, taken);
    require!(
        holds,
        h.op,
        ShapeMismatch,
        "the input has {} in each group, but the kernel takes {taken}",
        counted((given / features) as usize, "feature")
    );
    require!(
        kernel[2..].iter().all(|&dim| size(rhs, dim) != 0),
        h.op,
        ShapeMismatch,
        "a spatial dim of the kernel `{rhs}` is empty"
    );
    h.window(rank - 2)
}

fn square(h: &Hlo) -> Check {
    let (matrix, rank) = (h.input(0), dims(h.input(0)).len() as i64);
    require!(rank >= 2, h.op, ShapeMismatch, "`{matrix}` must have at least rank 2");
    h.same_size((matrix, rank - 2), (matrix, rank - 1))
}

fn solve(h: &Hlo) -> Check {
    let (a, b, rank) = (h.input(0), h.input(1), dims(h.input(0)).len() as i64);
    h.count("the shape of `b`", dims(b).len(), rank as usize)?;
    (0..rank - 2).try_for_each(|dim| h.same_size((a, dim), (b, dim)))?;
    h.same_size((a, rank - 1), (b, rank - if h.flag("left_side") { 2 } else { 1 }))?;
    require!(case(h.v, h.op, "transpose_a") != Some("TRANSPOSE_INVALID"), h.op => Anchor::Attr("transpose_a"), InvalidAttribute, "`transpose_a` must say how to use `a`");
    h.same_elements(&[a, b, h.output()])
}

fn fft(h: &Hlo) -> Check {
    let (input, output, mut lengths) = (h.input(0), h.output(), h.list("fft_length").unwrap_or_default());
    let Some(kind) = case(h.v, h.op, "fft_type") else { return Ok(()) };
    let leading = dims(input).len().checked_sub(lengths.len()).filter(|_| (1..=3).contains(&lengths.len()));
    require!(
        leading.is_some(),
        h.op,
        ShapeMismatch,
        "`fft_length` must have from 1 to 3 elements, and no more than `{input}` has dims"
    );
    for (ty, is_real) in [(input, kind == "RFFT"), (output, kind == "IRFFT")] {
        let noun = if is_real { "real" } else { "complex" };
        let holds = ty.element().is_float() == is_real && matches!(part(ty).width(), Some(32 | 64));
        require!(holds, h.op, TypeConstraint, "`{kind}` needs {noun} numbers of `f32` or `f64` in the place of `{ty}`");
    }
    h.same_elements(&[part(input), part(output)])?;
    match (kind, lengths.last_mut()) {
        ("IRFFT", Some(last)) => *last = *last / 2 + i64::from(*last > 0),
        ("RFFT", _) => {}
        _ => return Ok(()),
    }
    h.has_dims(input, Some(fixed(&[vec![DYNAMIC; leading.unwrap_or(0)], lengths].concat())), "the operand")
}

fn batch_norm(h: &Hlo) -> Check {
    let (whole, types) = (h.input(0), [h.v.operand_types(h.op).into_vec(), h.outputs()].concat());
    let feature = h.axis("feature_index", whole)?;
    h.same_elements(&types)?;
    let gradient = h.v.named(h.op, "grad_output");
    h.v.operands(h.op)[1..].iter().try_for_each(|&value| match h.v.ty(value) {
        ty if Some(value) == gradient && dims(ty).len() != 1 => h.same_shapes(&[whole, ty]),
        ty => h.same_size((whole, feature), (ty, 0)),
    })
}
