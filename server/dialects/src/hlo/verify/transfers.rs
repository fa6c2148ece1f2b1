//! Ops that send to or receive from one peer, and those that wait for a result.

use super::Rules;
use super::subject::Subject;
use crate::hlo::records::Record;
use crate::hlo::types::members;
use analysis::require;
use analysis::verify::{Anchor, Check};
use ir::{Attr, Type};
use ods::TypedOp;
use ops::stablehlo::{AsyncDone, AsyncStart, Infeed, Recv, Send};

/// The types of channel.
const DEVICE_TO_DEVICE: i64 = 1;
const DEVICE_TO_HOST: i64 = 2;
const HOST_TO_DEVICE: i64 = 3;

pub fn register(rules: &mut Rules) {
    // MHLO leaves the type of a channel free, and has other types for its asynchronous ops.
    rules.add(Send::NAME, |subject| verify_channel(subject, DEVICE_TO_HOST));
    rules.add(Recv::NAME, |subject| verify_channel(subject, HOST_TO_DEVICE));
    rules.add(AsyncStart::NAME, verify_async_start);
    rules.add(AsyncDone::NAME, verify_async_done);

    rules.add([Recv::NAMES, Infeed::NAMES], verify_received);
}

fn verify_channel(subject: Subject, type_with_host: i64) -> Check {
    let Some(channel) = Record::of(subject.ir(), subject.op, Send::CHANNEL_HANDLE) else { return Ok(()) };

    let is_with_host = subject.flag(Send::IS_HOST_TRANSFER);
    let (wanted, peer) = if is_with_host { (type_with_host, "the host") } else { (DEVICE_TO_DEVICE, "a device") };
    require!(
        channel.number("type") == wanted,
        subject.op => Anchor::Attr(Send::CHANNEL_HANDLE),
        InvalidAttribute,
        "a transfer with {peer} needs a channel of type {wanted}"
    );
    Ok(())
}

fn verify_received(subject: Subject) -> Check {
    let token = subject.input();
    let results = subject.result_types();

    // Older MHLO packs all that it receives into a tuple.
    if subject.is_mhlo() && results.iter().any(|&ty| members(ty).is_some()) {
        return Ok(());
    }

    let is_data_then_token =
        matches!(&results[..], [data @ .., last] if last.may_equal(token) && data.iter().all(|ty| ty.is_tensor()));
    require!(is_data_then_token, subject.op, TypeConstraint, "the results must be tensors and then a `{token}`");

    let Some(layouts) = subject.attr(Infeed::LAYOUT).and_then(Attr::as_array) else { return Ok(()) };
    subject.has_length(layouts.len(), results.len() - 1, "`layout`")?;

    let is_list = |layout: &Attr| layout.as_array().is_some_and(|dims| dims.iter().all(|dim| dim.as_int().is_some()));
    require!(
        layouts.iter().all(is_list),
        subject.op => Anchor::Attr(Infeed::LAYOUT),
        InvalidAttribute,
        "each layout must be a list of integers"
    );
    Ok(())
}

/// The types of the values that the first of `types` will hold, if it is a future.
fn promised_types(types: &[Type]) -> Option<Vec<Type>> {
    let future = types.first().filter(|ty| ty.is("stablehlo.future"))?;
    future.param("types")?.as_array()?.iter().map(Attr::as_type).collect()
}

fn verify_async_start(subject: Subject) -> Check {
    let Some(promised) = promised_types(&subject.result_types()) else { return Ok(()) };
    subject.region_maps(0, &subject.operand_types(), &promised)
}

fn verify_async_done(subject: Subject) -> Check {
    let Some(promised) = promised_types(&subject.operand_types()) else { return Ok(()) };
    subject.has_results(&promised)
}
