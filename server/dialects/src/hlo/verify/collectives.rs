//! Ops through which processes communicate.

use super::*;
use crate::hlo::records::Record;

pub const RULES: &[(&str, Rule)] = &[
    ("all_gather all_reduce all_to_all reduce_scatter", replica_groups),
    ("all_gather", all_gather),
    ("all_reduce", |h| {
        pairs(h)?.try_for_each(|(input, output)| h.reduces(0, &[input], &[scalar(input)], &[], &[output]))
    }),
    ("all_to_all", all_to_all),
    ("reduce_scatter", reduce_scatter),
    // A last operand without a result names the source.
    ("collective_broadcast", |h| {
        h.group("inputs")
            .into_iter()
            .zip(h.outputs())
            .try_for_each(|(input, output)| h.fit(output, input, "the result"))
    }),
    ("collective_permute", permute),
    ("send", |h| channel(h, 2)),
    ("recv", |h| channel(h, 3)),
    ("recv infeed", received),
    ("async_start", async_start),
    ("async_done", |h| {
        future_values(h, h.v.operand_types(h.op).first().copied())
            .map_or(Ok(()), |types| h.fit_each(&h.outputs(), &types, "the results"))
    }),
];

/// Each operand with its result.
fn pairs(h: &Hlo) -> Checked<impl Iterator<Item = (Type, Type)>> {
    let (inputs, outputs) = (h.v.operand_types(h.op), h.outputs());
    require!(inputs.len() == outputs.len(), h.op, Arity, "`{}` has a result for each operand", h.v.name(h.op));
    Ok(inputs.into_iter().zip(outputs))
}

fn replica_groups(h: &Hlo) -> Check {
    let (anchor, is_global) = (Anchor::Attr("replica_groups"), h.flag("use_global_device_ids"));
    if is_global && h.v.kind(h.op).dialect() == "stablehlo" {
        let handle = Record::of(h.v, h.op, "channel_handle").map_or(0, |channel| channel.number("handle"));
        let least = i64::from(mnemonic(h.v, h.op) != "all_gather");
        require!(
            handle >= least,
            h.op,
            InvalidAttribute,
            "`use_global_device_ids` needs a channel whose handle is at least {least}"
        );
    }
    let Some((ty, mut ids)) = h.v.attr(h.op, "replica_groups").and_then(Attr::ty).zip(h.list("replica_groups")) else {
        return Ok(());
    };
    let is_matrix = dims(ty).len() == 2 && ty.element() == Type::i64();
    require!(is_matrix, h.op => anchor, InvalidAttribute, "`replica_groups` must be a tensor of `i64` with rank 2");
    require!(!is_global || !ids.is_empty(), h.op => anchor, InvalidAttribute, "`use_global_device_ids` needs replica groups");
    // Only a reduction may have groups of different sizes, padded with -1.
    ids.retain(|&id| id != -1 || mnemonic(h.v, h.op) != "all_reduce");
    ids.sort_unstable();
    require!(ids.iter().copied().eq(0..ids.len() as i64), h.op => anchor, InvalidAttribute, "`replica_groups` must have each id from 0 to {} once", ids.len().saturating_sub(1));
    Ok(())
}

/// `whole` must be `piece`, repeated along the dim in attribute `axis`.
fn is_multiple(h: &Hlo, whole: Type, piece: Type, axis: &str) -> Check {
    let (axis, mut sizes) = (h.axis(axis, piece)?, fixed(dims(piece)));
    sizes[axis as usize] = None;
    h.has_dims(whole, Some(sizes), &format!("what is made of `{piece}`"))?;
    let (total, each) = (size(whole, axis), size(piece, axis));
    let holds = total != 0 && each != 0 && (total == DYNAMIC || each == DYNAMIC || total % each == 0);
    require!(holds, h.op, ShapeMismatch, "dim {axis} of `{whole}` must be a positive multiple of that of `{piece}`");
    Ok(())
}

fn all_gather(h: &Hlo) -> Check {
    pairs(h)?.try_for_each(|(input, output)| {
        is_multiple(h, output, input, "all_gather_dim").and_then(|()| h.same_elements(&[input, output]))
    })
}

fn reduce_scatter(h: &Hlo) -> Check {
    h.reduces(0, &[h.input(0)], &[scalar(h.input(0))], &[], &h.outputs())?;
    is_multiple(h, h.input(0), h.output(), "scatter_dimension")
}

fn all_to_all(h: &Hlo) -> Check {
    let Some(count) = h.v.int_attr(h.op, "split_count") else { return Ok(()) };
    let group_size =
        h.v.attr(h.op, "replica_groups")
            .and_then(Attr::ty)
            .filter(|ty| ty.element_count() > Some(0))
            .map_or(count, |ty| size(ty, 1));
    require!(
        group_size == count,
        h.op,
        InvalidAttribute,
        "each replica group must have {}",
        counted(count as usize, "member")
    );
    pairs(h)?.try_for_each(|(input, output)| {
        let split = size(input, h.axis("split_dimension", input)?);
        h.axis("concat_dimension", input)?;
        require!(
            split == DYNAMIC || split % count == 0,
            h.op,
            ShapeMismatch,
            "a dim of size {split} cannot be split into {count} parts"
        );
        h.same_elements(&[input, output])
    })
}

fn permute(h: &Hlo) -> Check {
    let anchor = Anchor::Attr("source_target_pairs");
    let is_pairs =
        h.v.attr(h.op, "source_target_pairs").and_then(Attr::ty).is_some_and(|ty| matches!(dims(ty), [_, 2]));
    require!(is_pairs, h.op => anchor, InvalidAttribute, "`source_target_pairs` must have the shape [n, 2]");
    let (ids, mut seen) = (h.list("source_target_pairs").unwrap_or_default(), rustc_hash::FxHashSet::default());
    for (id, role) in ids.into_iter().zip(["source", "target"].into_iter().cycle()) {
        require!(id >= 0, h.op => anchor, InvalidAttribute, "{id} is no replica id");
        require!(seen.insert((id, role)), h.op => anchor, InvalidAttribute, "{id} is a {role} twice");
    }
    Ok(())
}

/// A channel between devices has type 1.
fn channel(h: &Hlo, with_host: i64) -> Check {
    let Some(channel) = Record::of(h.v, h.op, "channel_handle").filter(|_| h.v.kind(h.op).dialect() == "stablehlo")
    else {
        return Ok(());
    };
    let (wanted, peer) = if h.flag("is_host_transfer") { (with_host, "the host") } else { (1, "a device") };
    require!(channel.number("type") == wanted, h.op => Anchor::Attr("channel_handle"), InvalidAttribute, "a transfer with {peer} needs a channel of type {wanted}");
    Ok(())
}

fn received(h: &Hlo) -> Check {
    let (results, token) = (h.outputs(), h.input(0));
    if results.iter().any(|&ty| members(ty).is_some()) && h.v.kind(h.op).dialect() == "mhlo" {
        return Ok(());
    }
    let holds =
        results.split_last().is_some_and(|(last, data)| last.may_equal(token) && data.iter().all(|ty| ty.is_tensor()));
    require!(holds, h.op, TypeConstraint, "the results must be tensors and then a `{token}`");
    let Some(layouts) = h.v.attr(h.op, "layout").and_then(Attr::as_array) else { return Ok(()) };
    h.count("`layout`", layouts.len(), results.len() - 1)?;
    let is_list = |layout: &Attr| layout.as_array().is_some_and(|dims| dims.iter().all(|dim| dim.as_int().is_some()));
    require!(layouts.iter().all(is_list), h.op => Anchor::Attr("layout"), InvalidAttribute, "each layout must be a list of integers");
    Ok(())
}

fn future_values(h: &Hlo, future: Option<Type>) -> Option<Vec<Type>> {
    let future = future.filter(|ty| ty.is("stablehlo.future") && h.v.kind(h.op).dialect() == "stablehlo")?;
    future.param("types")?.as_array()?.iter().map(Attr::as_type).collect()
}

fn async_start(h: &Hlo) -> Check {
    let Some(promised) = future_values(h, h.outputs().first().copied()) else { return Ok(()) };
    h.fit_each(&h.taken(0), &h.group("inputs"), "the region's arguments")?;
    h.returned(0).map_or(Ok(()), |found| h.fit_each(&found, &promised, "what the region returns"))
}
