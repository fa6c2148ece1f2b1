//! Values that flow into, around and out of regions. Each op says how they flow; the patterns are the same for all.

use super::terminator;
use crate::support::rewriting::*;
use rustc_hash::{FxHashMap, FxHashSet};
use transforms::Patterns;

pub fn register(patterns: &mut Patterns) {
    let ops = "scf.for scf.while scf.if scf.index_switch scf.execute_region";
    patterns.add(ops, "Use values that never change directly", forward_invariants);
    patterns.add(ops, "Merge results or arguments that are always equal", merge_duplicates);
    patterns.add(ops, "Remove unused results and arguments", remove_unused);
}

/// Operands that pass their values to the same results and block arguments. They can only be removed together.
struct Channel {
    feeds: Vec<(Op, usize)>,
    receivers: Vec<Value>,
}

fn channels(ir: &Ir, op: Op) -> Option<Vec<Channel>> {
    let results = ir.results(op).iter().copied().enumerate();
    Some(match ir.name(op) {
        "scf.for" => {
            let (args, end) = (ir.args(ir.body(op, 0)?), terminator(ir, op, 0).filter(|&end| ir.is(end, "scf.yield"))?);
            results
                .map(|(i, result)| Channel { feeds: vec![(op, i + 3), (end, i)], receivers: vec![args[i + 1], result] })
                .collect()
        }
        "scf.while" => {
            let (test, end) = (terminator(ir, op, 0)?, terminator(ir, op, 1)?);
            let (before, after) = (ir.args(ir.body(op, 0)?), ir.args(ir.body(op, 1)?));
            let inward =
                (0..before.len()).map(|i| Channel { feeds: vec![(op, i), (end, i)], receivers: vec![before[i]] });
            let outward =
                results.map(|(i, result)| Channel { feeds: vec![(test, i + 1)], receivers: vec![after[i], result] });
            inward.chain(outward).collect()
        }
        _ => {
            let exits =
                ir.blocks_in(op).filter_map(|block| ir.last_op(block)).filter(|&end| ir.successors(end).is_empty());
            let exits: Vec<Op> = exits.collect();
            ensure(!exits.is_empty() && exits.iter().all(|&end| ir.is(end, "scf.yield")))?;
            results
                .map(|(i, result)| Channel {
                    feeds: exits.iter().map(|&end| (end, i)).collect(),
                    receivers: vec![result],
                })
                .collect()
        }
    })
}

impl Channel {
    fn sources(&self, ir: &Ir) -> Vec<Value> {
        self.feeds.iter().map(|&(op, index)| ir.operand(op, index)).collect()
    }
}

/// For each channel, the one value that it can ever carry, if there is one.
fn invariants(ir: &Ir, channels: &[Channel]) -> Vec<Option<Value>> {
    let channel_of: FxHashMap<Value, usize> = channels
        .iter()
        .enumerate()
        .flat_map(|(index, channel)| channel.receivers.iter().map(move |&value| (value, index)))
        .collect();
    let mut onward = vec![Vec::new(); channels.len()];
    // `None` stands for more than one value.
    let mut arrivals: Vec<(usize, Option<Value>)> = Vec::new();
    for (index, channel) in channels.iter().enumerate() {
        for source in channel.sources(ir) {
            match channel_of.get(&source) {
                Some(&from) => onward[from].push(index),
                None => arrivals.push((index, Some(source))),
            }
        }
    }
    let mut carried: Vec<Option<Option<Value>>> = vec![None; channels.len()];
    while let Some((index, value)) = arrivals.pop() {
        let joined = value.filter(|_| carried[index].is_none_or(|known| known == value));
        if carried[index].replace(joined) != Some(joined) {
            arrivals.extend(onward[index].iter().map(|&next| (next, joined)));
        }
    }
    carried.into_iter().map(Option::flatten).collect()
}

fn replace_all(r: &mut Rewriter, mut pairs: Vec<(Value, Value)>) -> Option<()> {
    pairs.retain(|&(old, new)| old != new && !r.is_unused(old));
    pairs.iter().for_each(|&(old, new)| r.replace_uses(old, new));
    ensure(!pairs.is_empty())
}

fn forward_invariants(r: &mut Rewriter, op: Op) -> Option<()> {
    let channels = channels(r, op)?;
    let mut pairs = Vec::new();
    for (channel, value) in channels.iter().zip(invariants(r, &channels)) {
        if let Some(value) = value.filter(|&value| !r.is_defined_inside(value, op)) {
            pairs.extend(channel.receivers.iter().map(|&receiver| (receiver, value)));
        }
    }
    replace_all(r, pairs)
}

fn merge_duplicates(r: &mut Rewriter, op: Op) -> Option<()> {
    let channels = channels(r, op)?;
    let (mut first, mut pairs) = (FxHashMap::default(), Vec::new());
    for channel in &channels {
        let kept: &Channel = first.entry((channel.feeds[0].0, channel.sources(r))).or_insert(channel);
        pairs.extend(channel.receivers.iter().copied().zip(kept.receivers.iter().copied()));
    }
    replace_all(r, pairs)
}

fn remove_unused(r: &mut Rewriter, op: Op) -> Option<()> {
    let mut dead = channels(r, op)?;
    dead.retain(|channel| channel.receivers.iter().all(|&receiver| r.is_unused(receiver)));
    ensure(!dead.is_empty())?;
    let feeds: FxHashSet<(Op, usize)> = dead.iter().flat_map(|channel| channel.feeds.iter().copied()).collect();
    let receivers: FxHashSet<Value> = dead.iter().flat_map(|channel| channel.receivers.iter().copied()).collect();
    let mut feeders: Vec<Op> = feeds.iter().map(|&(feeder, _)| feeder).collect();
    feeders.sort_unstable();
    feeders.dedup();
    for feeder in feeders {
        let kept = r.operands(feeder).iter().enumerate().filter(|(index, _)| !feeds.contains(&(feeder, *index)));
        r.set_operands(feeder, &kept.map(|(_, &value)| value).collect::<Vec<_>>());
    }
    r.modify(op, |ir| {
        let results = ir.results(op).to_vec();
        ir.erase_results(op, |index| receivers.contains(&results[index]));
        for block in ir.blocks_in(op).collect::<Vec<_>>() {
            let args = ir.args(block).to_vec();
            ir.erase_args(block, |index| receivers.contains(&args[index]));
        }
    });
    Some(())
}
