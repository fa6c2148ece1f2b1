//! Ops in which all processes of a group take part.

use super::Rules;
use super::reductions::Reduction;
use super::subject::Subject;
use crate::hlo::records::Record;
use crate::hlo::types::{dims, rank, scalar, size, with_open_dim};
use analysis::require;
use analysis::verify::{Anchor, Check, Finding};
use ir::{Attr, DYNAMIC, Type, counted};
use ods::TypedOp;
use ops::stablehlo::{AllGather, AllReduce, AllToAll, CollectiveBroadcast, CollectivePermute, ReduceScatter};
use rustc_hash::FxHashSet;

/// Fills the rows of a reduction's smaller replica groups.
const NO_REPLICA: i64 = -1;

pub fn register(rules: &mut Rules) {
    rules.add([AllGather::NAMES, AllReduce::NAMES, ReduceScatter::NAMES], verify_global_ids);
    rules.add([AllGather::NAMES, AllReduce::NAMES, AllToAll::NAMES, ReduceScatter::NAMES], verify_replica_groups);

    rules.add_typed(verify_all_gather);
    rules.add_typed(verify_all_reduce);
    rules.add_typed(verify_all_to_all);
    rules.add_typed(verify_reduce_scatter);
    rules.add_typed(verify_broadcast);
    rules.add_typed(verify_permute);
}

/// The type of each operand with that of its result.
fn paired_types(subject: Subject) -> Result<Vec<(Type, Type)>, Finding> {
    let inputs = subject.operand_types();
    let outputs = subject.result_types();

    let name = subject.ir().name(subject.op);
    require!(inputs.len() == outputs.len(), subject.op, Arity, "`{name}` has a result for each operand");
    Ok(inputs.into_iter().zip(outputs).collect())
}

fn verify_global_ids(subject: Subject) -> Check {
    if !subject.flag(AllReduce::USE_GLOBAL_DEVICE_IDS) || subject.is_mhlo() {
        return Ok(());
    }

    let channel = Record::of(subject.ir(), subject.op, AllReduce::CHANNEL_HANDLE);
    let handle = channel.map_or(0, |channel| channel.number("handle"));
    let least = if subject.ir().is(subject.op, AllGather::NAME) { 0 } else { 1 };
    require!(
        handle >= least,
        subject.op,
        InvalidAttribute,
        "`use_global_device_ids` needs a channel whose handle is at least {least}"
    );
    Ok(())
}

fn verify_replica_groups(subject: Subject) -> Check {
    let Some(ty) = subject.attr(AllReduce::REPLICA_GROUPS).and_then(Attr::ty) else { return Ok(()) };
    let Some(mut ids) = subject.list(AllReduce::REPLICA_GROUPS) else { return Ok(()) };
    let op = subject.op;
    let anchor = Anchor::Attr(AllReduce::REPLICA_GROUPS);

    let is_matrix = rank(ty) == 2 && ty.element() == Type::i64();
    require!(is_matrix, op => anchor, InvalidAttribute, "`replica_groups` must be a tensor of `i64` with rank 2");

    let lacks_groups = ids.is_empty() && subject.flag(AllReduce::USE_GLOBAL_DEVICE_IDS);
    require!(!lacks_groups, op => anchor, InvalidAttribute, "`use_global_device_ids` needs replica groups");

    if AllReduce::cast(subject.ir(), op).is_some() {
        ids.retain(|&id| id != NO_REPLICA);
    }
    ids.sort_unstable();
    require!(
        ids.iter().copied().eq(0..ids.len() as i64),
        op => anchor,
        InvalidAttribute,
        "`replica_groups` must have each id from 0 to {} once",
        ids.len().saturating_sub(1)
    );
    Ok(())
}

/// `whole` is `piece`, repeated along the dim in the attribute `axis`.
fn check_is_repetition(subject: Subject, whole: Type, piece: Type, axis: &str) -> Check {
    let axis = subject.axis(axis, piece)?;
    subject.has_shape(whole, dims(with_open_dim(piece, axis)), &format!("what is made of `{piece}`"))?;

    let is_multiple = match (size(whole, axis), size(piece, axis)) {
        (0, _) | (_, 0) => false,
        (DYNAMIC, _) | (_, DYNAMIC) => true,
        (total, each) => total % each == 0,
    };
    require!(
        is_multiple,
        subject.op,
        ShapeMismatch,
        "dim {axis} of `{whole}` must be a positive multiple of that of `{piece}`"
    );
    Ok(())
}

fn verify_all_gather(subject: Subject, _: AllGather) -> Check {
    for (input, output) in paired_types(subject)? {
        check_is_repetition(subject, output, input, AllGather::ALL_GATHER_DIM)?;
        subject.same_elements(&[input, output])?;
    }
    Ok(())
}

fn verify_all_reduce(subject: Subject, _: AllReduce) -> Check {
    for (input, output) in paired_types(subject)? {
        Reduction::of_scalars(&[input], &[scalar(input)], &[output]).check(subject)?;
    }
    Ok(())
}

fn verify_reduce_scatter(subject: Subject, _: ReduceScatter) -> Check {
    let input = subject.input();
    let output = subject.output();

    Reduction::of_scalars(&[input], &[scalar(input)], &[output]).check(subject)?;
    check_is_repetition(subject, input, output, ReduceScatter::SCATTER_DIMENSION)
}

fn verify_all_to_all(subject: Subject, exchange: AllToAll) -> Check {
    let op = subject.op;
    let Some(count) = exchange.split_count(subject.ir()) else { return Ok(()) };

    if let Some(groups) = subject.attr(AllToAll::REPLICA_GROUPS).and_then(Attr::ty)
        && groups.element_count() > Some(0)
    {
        let fits = size(groups, 1) == count;
        require!(fits, op, InvalidAttribute, "each replica group must have {}", counted(count as usize, "member"));
    }

    for (input, output) in paired_types(subject)? {
        let split = size(input, subject.axis(AllToAll::SPLIT_DIMENSION, input)?);
        subject.axis(AllToAll::CONCAT_DIMENSION, input)?;

        let divides = split == DYNAMIC || split % count == 0;
        require!(divides, op, ShapeMismatch, "a dim of size {split} cannot be split into {count} parts");
        subject.same_elements(&[input, output])?;
    }
    Ok(())
}

/// A last operand without a result names the source.
fn verify_broadcast(subject: Subject, _: CollectiveBroadcast) -> Check {
    for (input, output) in subject.operand_types().into_iter().zip(subject.result_types()) {
        subject.has_type(output, input, "the result")?;
    }
    Ok(())
}

fn verify_permute(subject: Subject, _: CollectivePermute) -> Check {
    let op = subject.op;
    let name = CollectivePermute::SOURCE_TARGET_PAIRS;
    let anchor = Anchor::Attr(name);

    let is_list_of_pairs = subject.attr(name).and_then(Attr::ty).is_some_and(|ty| matches!(dims(ty), [_, 2]));
    require!(is_list_of_pairs, op => anchor, InvalidAttribute, "`{name}` must have the shape [n, 2]");

    let mut seen = FxHashSet::default();
    let roles = ["source", "target"].into_iter().cycle();
    for (id, role) in subject.list(name).unwrap_or_default().into_iter().zip(roles) {
        require!(id >= 0, op => anchor, InvalidAttribute, "{id} is no replica id");
        require!(seen.insert((id, role)), op => anchor, InvalidAttribute, "{id} is a {role} twice");
    }
    Ok(())
}
