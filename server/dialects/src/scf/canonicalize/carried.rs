//! Values that flow into, around and out of regions. Each op says how they flow; the patterns are the same for all.

use super::terminator;
use crate::support::rewriting::ensure;
use ir::{Block, Op, Value};
use ods::{Defined, Ir};
use ops::TypedOp;
use ops::scf::{Condition, ExecuteRegion, For, If, IndexSwitch, While, Yield};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use transforms::{Patterns, Rewriter};

const OPS: [&str; 5] = [For::NAME, While::NAME, If::NAME, IndexSwitch::NAME, ExecuteRegion::NAME];

pub fn register(patterns: &mut Patterns) {
    patterns.add(OPS, "Use values that never change directly", forward_invariants);
    patterns.add(OPS, "Merge results or arguments that are always equal", merge_duplicates);
    patterns.add(OPS, "Remove unused results and arguments", remove_unused);
}

/// An op, and the position of one of its operands.
type Feed = (Op, usize);

/// Operands that pass their values to the same results and block arguments. They can only be removed together.
struct Channel {
    feeds: Vec<Feed>,
    receivers: Vec<Value>,
}

impl Channel {
    fn sources(&self, ir: &Ir) -> Vec<Value> {
        self.feeds.iter().map(|&(op, position)| ir.operand(op, position)).collect()
    }
}

fn channels_of(ir: &Ir, op: Op) -> Option<Vec<Channel>> {
    if let Some(for_loop) = For::cast(ir, op) {
        return channels_of_for(ir, for_loop);
    }
    if let Some(while_loop) = While::cast(ir, op) {
        return channels_of_while(ir, while_loop);
    }
    channels_of_yields(ir, op)
}

fn channels_of_for(ir: &Ir, for_loop: For) -> Option<Vec<Channel>> {
    let body = ir.entry(for_loop.region(ir))?;
    let next = Yield::cast(ir, ir.last_op(body)?)?;
    let (_counter, arguments) = ir.args(body).split_first()?;

    let inits = ir.operand_range(for_loop.op, For::INIT_ARGS);
    let channels = inits.enumerate().map(|(index, init)| Channel {
        feeds: vec![(for_loop.op, init), (next.op, index)],
        receivers: vec![arguments[index], for_loop.results(ir)[index]],
    });
    Some(channels.collect())
}

fn channels_of_while(ir: &Ir, while_loop: While) -> Option<Vec<Channel>> {
    let before = ir.entry(while_loop.before(ir))?;
    let after = ir.entry(while_loop.after(ir))?;
    let test = Condition::cast(ir, ir.last_op(before)?)?;
    let next = terminator(ir, while_loop.after(ir))?;

    let inward = ir.args(before).iter().enumerate().map(|(index, &argument)| Channel {
        feeds: vec![(while_loop.op, index), (next, index)],
        receivers: vec![argument],
    });
    let outward = ir.operand_range(test.op, Condition::ARGS).enumerate().map(|(index, position)| Channel {
        feeds: vec![(test.op, position)],
        receivers: vec![ir.args(after)[index], while_loop.results(ir)[index]],
    });
    Some(inward.chain(outward).collect())
}

/// For an op whose results are what any of its `scf.yield`s passes.
fn channels_of_yields(ir: &Ir, op: Op) -> Option<Vec<Channel>> {
    let terminators = ir.blocks_in(op).filter_map(|block| ir.last_op(block));
    let exits: Vec<Op> = terminators.filter(|&terminator| ir.successors(terminator).is_empty()).collect();
    ensure(!exits.is_empty() && exits.iter().all(|&exit| ir.is(exit, Yield::NAME)))?;

    let channels = ir.results(op).iter().enumerate().map(|(index, &result)| Channel {
        feeds: exits.iter().map(|&exit| (exit, index)).collect(),
        receivers: vec![result],
    });
    Some(channels.collect())
}

/// The values that have been seen to reach a channel.
#[derive(Clone, Copy, PartialEq)]
enum Carries {
    Nothing,
    Only(Value),
    Several,
}

/// What each channel can ever carry. One that takes the value of another carries all that the other does.
fn carried_values(ir: &Ir, channels: &[Channel]) -> Vec<Carries> {
    let mut channel_of = FxHashMap::default();
    for (index, channel) in channels.iter().enumerate() {
        channel_of.extend(channel.receivers.iter().map(|&receiver| (receiver, index)));
    }

    let mut successors = vec![Vec::new(); channels.len()];
    let mut worklist = Vec::new();
    for (index, channel) in channels.iter().enumerate() {
        for source in channel.sources(ir) {
            match channel_of.get(&source) {
                Some(&predecessor) => successors[predecessor].push(index),
                None => worklist.push((index, Carries::Only(source))),
            }
        }
    }

    let mut carried = vec![Carries::Nothing; channels.len()];
    while let Some((index, arrival)) = worklist.pop() {
        let known = carried[index];
        let joined = if known == Carries::Nothing || known == arrival { arrival } else { Carries::Several };

        if joined != known {
            carried[index] = joined;
            worklist.extend(successors[index].iter().map(|&successor| (successor, joined)));
        }
    }
    carried
}

/// `for iter_args(a = x) { f(a); yield a }` → `for iter_args(a = x) { f(x); yield x }`
fn forward_invariants(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let channels = channels_of(rewriter, op)?;

    let mut replacements = Vec::new();
    for (channel, carries) in channels.iter().zip(carried_values(rewriter, &channels)) {
        if let Carries::Only(value) = carries
            && !rewriter.is_defined_inside(value, op)
        {
            replacements.extend(channel.receivers.iter().map(|&receiver| (receiver, value)));
        }
    }
    replace_all(rewriter, replacements)
}

/// `a, b = if c { yield x, x } else { yield y, y }` → the same, with `a` for each use of `b`
fn merge_duplicates(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let channels = channels_of(rewriter, op)?;

    let mut first_with_sources = FxHashMap::default();
    let mut replacements = Vec::new();
    for channel in &channels {
        // The op that feeds them tells the two directions of an `scf.while` apart.
        let (feeder, _) = channel.feeds[0];
        let kept: &Channel = first_with_sources.entry((feeder, channel.sources(rewriter))).or_insert(channel);
        replacements.extend(channel.receivers.iter().copied().zip(kept.receivers.iter().copied()));
    }
    replace_all(rewriter, replacements)
}

/// Each pair is an old value and a new one. `None` if no use changes.
fn replace_all(rewriter: &mut Rewriter, mut replacements: Vec<(Value, Value)>) -> Option<()> {
    replacements.retain(|&(old, new)| old != new && !rewriter.is_unused(old));
    ensure(!replacements.is_empty())?;

    for (old, new) in replacements {
        rewriter.replace_uses(old, new);
    }
    Some(())
}

/// `a, _ = if c { yield x, y } else { yield z, w }` → `a = if c { yield x } else { yield z }`
fn remove_unused(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let mut unused = channels_of(rewriter, op)?;
    unused.retain(|channel| channel.receivers.iter().all(|&receiver| rewriter.is_unused(receiver)));
    ensure(!unused.is_empty())?;

    let feeds: FxHashSet<Feed> = unused.iter().flat_map(|channel| &channel.feeds).copied().collect();
    let feeders: BTreeSet<Op> = feeds.iter().map(|&(feeder, _)| feeder).collect();
    for feeder in feeders {
        let positions = (0..rewriter.operands(feeder).len()).filter(|&position| !feeds.contains(&(feeder, position)));
        let kept: Vec<Value> = positions.map(|position| rewriter.operand(feeder, position)).collect();
        rewriter.set_operands(feeder, &kept);
    }

    let receivers: FxHashSet<Value> = unused.iter().flat_map(|channel| &channel.receivers).copied().collect();
    rewriter.modify(op, |ir| erase_receivers(ir, op, &receivers));
    Some(())
}

fn erase_receivers(ir: &mut Ir, op: Op, receivers: &FxHashSet<Value>) {
    let results = ir.results(op).to_vec();
    ir.erase_results(op, |index| receivers.contains(&results[index]));

    let blocks: Vec<Block> = ir.blocks_in(op).collect();
    for block in blocks {
        let arguments = ir.args(block).to_vec();
        ir.erase_args(block, |index| receivers.contains(&arguments[index]));
    }
}
