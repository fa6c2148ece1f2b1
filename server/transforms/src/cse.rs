//! Common subexpression elimination: an op is replaced by an equal one that dominates it.

use crate::Rewriter;
use analysis::effects;
use ir::{Attr, Attrs, Block, Dominance, Name, Op, Region, Traits, Type, Value};
use ods::{Defined, Effect, Ir};
use rustc_hash::FxHashMap;

/// An op with all that is in it, flattened. Two ops compute the same if their parts are equal.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Op { name: Name, attrs: Attrs, block_counts: Vec<usize> },
    Block { argument_count: usize, op_count: usize },
    Type(Type),
    Operand(Source),
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Source {
    Outside(Value),
    /// The number of a value that is defined in the op.
    Inside(usize),
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The nearest op around that values may not enter.
    scope: Option<Op>,
    /// For an op that reads memory, the stretch of its block in which nothing is written.
    stretch: Option<(Block, usize)>,
    parts: Vec<Part>,
}

#[derive(Default)]
struct Eliminator {
    dominance: Dominance,
    /// The ops seen so far that may still dominate a later one, the nearest last.
    known: FxHashMap<Key, Vec<Op>>,
    /// For each block, the number of ops seen so far that may change memory.
    writes: FxHashMap<Block, usize>,
}

pub fn eliminate(rewriter: &mut Rewriter, root: Op) {
    let mut eliminator = Eliminator::default();
    let mut ops = inner_ops_first(rewriter, &eliminator.dominance, root);

    for &op in &ops {
        eliminator.visit(rewriter, op);
    }

    ops.retain(|&op| {
        rewriter.is_live(op) && rewriter.may_rewrite(op) && effects::is_dead(rewriter, rewriter.hooks, op)
    });
    for op in ops {
        rewriter.erase(op);
    }
}

/// The reachable ops inside `root`, each after those that dominate it and those that it holds.
fn inner_ops_first(ir: &Ir, dominance: &Dominance, root: Op) -> Vec<Op> {
    // The reverse of the order that is wanted: each op before those in it, and later ops before earlier ones.
    let mut order = Vec::new();
    let mut worklist = vec![root];

    while let Some(op) = worklist.pop() {
        order.push(op);
        let blocks = ir.regions(op).iter().flat_map(|&region| dominators_first(ir, dominance, region));
        worklist.extend(blocks.flat_map(|block| ir.ops(block)));
    }

    order.reverse();
    order.pop();
    order
}

/// The reachable blocks, in a preorder of the dominator tree.
fn dominators_first(ir: &Ir, dominance: &Dominance, region: Region) -> Vec<Block> {
    if ir.blocks(region).len() < 2 {
        return ir.blocks(region).to_vec();
    }

    let mut children: FxHashMap<Option<Block>, Vec<Block>> = FxHashMap::default();
    for block in ir.reverse_postorder(region).into_iter().rev() {
        children.entry(dominance.immediate_dominator(ir, block)).or_default().push(block);
    }

    let mut order = Vec::new();
    let mut worklist = children.remove(&None).unwrap_or_default();
    while let Some(block) = worklist.pop() {
        order.push(block);
        worklist.extend(children.remove(&Some(block)).unwrap_or_default());
    }
    order
}

impl Eliminator {
    fn visit(&mut self, rewriter: &mut Rewriter, op: Op) {
        let Some(key) = self.key(rewriter, op) else { return };
        let equals = self.known.entry(key).or_default();

        while let Some(&equal) = equals.last() {
            if rewriter.is_live(equal) && self.dominance.is_available(rewriter, rewriter.result(equal), op) {
                rewriter.replace_with_results_of(op, equal);
                return;
            }
            // An op that does not dominate this one dominates no later one either.
            equals.pop();
        }

        equals.push(op);
    }

    /// `None` for an op that cannot be shared. Counts the op if it may change memory.
    fn key(&mut self, rewriter: &Rewriter, op: Op) -> Option<Key> {
        let block = rewriter.block_of(op)?;
        let has_only = |allowed: &[Effect]| {
            effects::all_effects(rewriter, rewriter.hooks, op, |_, effect, _| allowed.contains(&effect))
        };
        let runs_in_order = !rewriter.has(rewriter.parent(op)?, Traits::GRAPH | Traits::UNKNOWN_OR_FOREIGN);

        let stretch = if has_only(&[]) {
            None
        } else if runs_in_order && has_only(&[Effect::Read]) {
            Some((block, self.writes.get(&block).copied().unwrap_or(0)))
        } else {
            if !has_only(&[Effect::Read, Effect::Allocate]) {
                *self.writes.entry(block).or_default() += 1;
            }
            return None;
        };

        let has_results = !rewriter.results(op).is_empty();
        if !has_results || rewriter.has(op, Traits::TERMINATOR | Traits::SYMBOL) || !rewriter.may_rewrite(op) {
            return None;
        }

        let scope = rewriter.enclosing(op, Traits::ISOLATED | Traits::UNKNOWN_OR_FOREIGN);
        Some(Key { scope, stretch, parts: parts(rewriter, op)? })
    }
}

fn parts(ir: &Ir, root: Op) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    let mut numbers: FxHashMap<Value, usize> = FxHashMap::default();

    for op in ir.walk(root) {
        parts.push(op_part(ir, op)?);

        let source =
            |value: &Value| numbers.get(value).map_or(Source::Outside(*value), |&number| Source::Inside(number));
        let mut sources: Vec<Source> = ir.operands(op).iter().map(source).collect();
        if ir.has(op, Traits::COMMUTATIVE) {
            sources.sort_unstable();
        }
        parts.extend(sources.into_iter().map(Part::Operand));

        for block in ir.blocks_in(op) {
            parts.push(Part::Block { argument_count: ir.args(block).len(), op_count: ir.ops(block).count() });
        }

        let arguments = ir.blocks_in(op).flat_map(|block| ir.args(block));
        for &value in ir.results(op).iter().chain(arguments) {
            numbers.insert(value, numbers.len());
            parts.push(Part::Type(ir.ty(value)));
        }
    }
    Some(parts)
}

/// `None` for an op that cannot be compared: one that we do not know, with branches inside, or with hidden elements.
fn op_part(ir: &Ir, op: Op) -> Option<Part> {
    let block_counts: Vec<usize> = ir.regions(op).iter().map(|&region| ir.blocks(region).len()).collect();
    let has_hidden_elements = ir.attrs(op).iter().any(|(_, value)| value.is_elided());
    if ir.has(op, Traits::UNKNOWN) || block_counts.iter().any(|&count| count > 1) || has_hidden_elements {
        return None;
    }

    let stated = ir.attrs(op).iter().filter(|&(name, value)| !is_implied(ir, op, name, value));
    let attrs = stated.map(|(name, value)| (name, value.clone())).collect();
    Some(Part::Op { name: ir.kind(op).name, attrs, block_counts })
}

/// Whether the op would have this value for the attribute even if it were left out.
fn is_implied(ir: &Ir, op: Op, name: Name, value: &Attr) -> bool {
    let Some(attr) = ir.def(op).and_then(|definition| definition.attr(&name)) else { return false };
    attr.implied && attr.default_value(ir.dialects()).as_ref() == Some(value)
}
