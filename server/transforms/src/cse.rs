//! Common subexpression elimination: an op is replaced by an equal one that dominates it.

use crate::Rewriter;
use analysis::effects;
use ir::{Attrs, Block, Dominance, Name, Op, Region, Traits, Type, Value};
use ods::Ir;
use ods::{Defined, Effect};
use rustc_hash::FxHashMap;

/// An op with all that is in it, flattened. Two ops compute the same if their parts are equal.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Op { name: Name, attrs: Attrs, blocks: Vec<usize> },
    Block { args: usize, ops: usize },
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

enum Step {
    Enter(Op),
    Leave(Op),
}

pub fn eliminate(r: &mut Rewriter, root: Op) {
    let dominance = Dominance::default();
    #[expect(clippy::mutable_key_type, reason = "loading a dense payload changes no hash")]
    let mut known: FxHashMap<Key, Vec<Op>> = FxHashMap::default();
    let mut writes: FxHashMap<Block, usize> = FxHashMap::default();
    let (mut steps, mut visited) = (vec![Step::Enter(root)], Vec::new());
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(op) => {
                steps.extend((op != root).then_some(Step::Leave(op)));
                let blocks = r.regions(op).iter().flat_map(|&region| dominators_first(r, &dominance, region));
                let inner: Vec<Op> = blocks.flat_map(|block| r.ops(block)).collect();
                steps.extend(inner.into_iter().rev().map(Step::Enter));
            }
            Step::Leave(op) => {
                visited.push(op);
                let Some(key) = key(r, op, &mut writes) else { continue };
                let equals = known.entry(key).or_default();
                // An op that does not dominate this one dominates no later one either.
                while equals
                    .pop_if(|equal| !r.is_live(*equal) || !dominance.is_available(r, r.result(*equal), op))
                    .is_some()
                {}
                match equals.last() {
                    Some(&equal) => r.replace_with_results_of(op, equal),
                    None => equals.push(op),
                }
            }
        }
    }
    visited.retain(|&op| r.is_live(op) && r.may_rewrite(op) && effects::is_dead(r, r.hooks, op));
    visited.into_iter().for_each(|op| r.erase(op));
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
    let (mut order, mut pending) = (Vec::new(), children.remove(&None).unwrap_or_default());
    while let Some(block) = pending.pop() {
        order.push(block);
        pending.extend(children.remove(&Some(block)).unwrap_or_default());
    }
    order
}

/// `None` for an op that cannot be shared. `writes` counts the ops seen so far that may change memory.
fn key(r: &Rewriter, op: Op, writes: &mut FxHashMap<Block, usize>) -> Option<Key> {
    let block = r.block_of(op)?;
    let only = |allowed: &[Effect]| effects::all_effects(r, r.hooks, op, |_, effect, _| allowed.contains(&effect));
    let stretch = if only(&[]) {
        None
    } else if only(&[Effect::Read]) && !r.has(r.parent(op)?, Traits::GRAPH | Traits::UNKNOWN) {
        Some((block, writes.get(&block).copied().unwrap_or(0)))
    } else {
        *writes.entry(block).or_default() += usize::from(!only(&[Effect::Read, Effect::Allocate]));
        return None;
    };
    let is_shareable =
        !r.results(op).is_empty() && !r.has(op, Traits::TERMINATOR | Traits::SYMBOL) && r.may_rewrite(op);
    let scope = r.enclosing(op, Traits::ISOLATED | Traits::UNKNOWN);
    Some(Key { scope, stretch, parts: is_shareable.then(|| parts(r, op))?? })
}

fn parts(ir: &Ir, root: Op) -> Option<Vec<Part>> {
    let (mut parts, mut inside) = (Vec::new(), FxHashMap::default());
    for op in ir.walk(root) {
        let blocks: Vec<usize> = ir.regions(op).iter().map(|&region| ir.blocks(region).len()).collect();
        if ir.has(op, Traits::UNKNOWN) || blocks.iter().any(|&count| count > 1) {
            return None;
        }
        if ir.attrs(op).iter().any(|(_, value)| value.is_elided()) {
            return None;
        }

        let is_default = |name: Name, value| {
            ir.def(op)
                .and_then(|def| def.attr(&name))
                .is_some_and(|def| def.implied && def.default_value(ir.dialects()).as_ref() == Some(value))
        };
        let attrs = ir.attrs(op).iter().filter(|&(name, value)| !is_default(name, value));
        parts.push(Part::Op {
            name: ir.kind(op).name,
            attrs: attrs.map(|(name, value)| (name, value.clone())).collect(),
            blocks,
        });
        let source =
            |value: &Value| inside.get(value).map_or(Source::Outside(*value), |&number| Source::Inside(number));
        let mut sources: Vec<Source> = ir.operands(op).iter().map(source).collect();
        if ir.has(op, Traits::COMMUTATIVE) {
            sources.sort_unstable();
        }
        parts.extend(sources.into_iter().map(Part::Operand));
        parts.extend(
            ir.blocks_in(op).map(|block| Part::Block { args: ir.args(block).len(), ops: ir.ops(block).count() }),
        );
        for &value in ir.results(op).iter().chain(ir.blocks_in(op).flat_map(|block| ir.args(block))) {
            inside.insert(value, inside.len());
            parts.push(Part::Type(ir.ty(value)));
        }
    }
    Some(parts)
}
