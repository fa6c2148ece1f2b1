//! Dominator trees, computed per region on first use.

use crate::{Block, Ir, Op, Region, Traits, Value};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Valid while no edge between blocks changes.
#[derive(Default)]
pub struct Dominance {
    trees: RefCell<FxHashMap<Region, Tree>>,
}

/// For each reachable block.
type Tree = FxHashMap<Block, Node>;

#[derive(Clone, Copy)]
struct Node {
    parent: Option<Block>,
    /// The block's number in a preorder walk of the tree, and the number of blocks that it dominates.
    start: u32,
    size: u32,
}

impl Ir {
    /// The blocks that the entry reaches, each before its successors except along back edges.
    pub fn reverse_postorder(&self, region: Region) -> Vec<Block> {
        let mut order = Vec::new();
        let mut stack: Vec<(Block, usize)> = self.entry(region).map(|entry| (entry, 0)).into_iter().collect();
        let mut seen: rustc_hash::FxHashSet<Block> = self.entry(region).into_iter().collect();
        while let Some((block, next)) = stack.pop() {
            let Some(&successor) = self.block_successors(block).get(next) else {
                order.push(block);
                continue;
            };
            stack.push((block, next + 1));
            if self.block_region(successor) == Some(region) && seen.insert(successor) {
                stack.push((successor, 0));
            }
        }
        order.reverse();
        order
    }
}

/// The iterative algorithm of Cooper, Harvey and Kennedy.
fn build(ir: &Ir, region: Region) -> Tree {
    const UNSET: usize = usize::MAX;
    let order = ir.reverse_postorder(region);
    let number: FxHashMap<Block, usize> = order.iter().copied().zip(0..).collect();
    let predecessors = |&block: &Block| {
        let mut numbers: Vec<usize> =
            ir.incoming(block).iter().filter_map(|&branch| number.get(&ir.block_of(branch)?).copied()).collect();
        // Deepest first, so that a join of many blocks climbs the tree once.
        numbers.sort_unstable_by(|a, b| b.cmp(a));
        numbers
    };
    let predecessors: Vec<Vec<usize>> = order.iter().map(predecessors).collect();
    let mut parents: Vec<usize> = (0..order.len()).map(|index| if index == 0 { 0 } else { UNSET }).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in 1..order.len() {
            let known = predecessors[index].iter().copied().filter(|&from| parents[from] != UNSET);
            let common = known.reduce(|mut a, mut b| {
                while a != b {
                    if a > b { a = parents[a] } else { b = parents[b] }
                }
                a
            });
            changed |= std::mem::replace(&mut parents[index], common.unwrap_or(0)) != common.unwrap_or(0);
        }
    }
    let mut nodes = vec![Node { parent: None, start: 0, size: 1 }; order.len()];
    (1..order.len()).rev().for_each(|index| nodes[parents[index]].size += nodes[index].size);
    let mut next_child = vec![1; order.len()];
    for (index, &parent) in parents.iter().enumerate().skip(1) {
        nodes[index] = Node { parent: Some(order[parent]), start: next_child[parent], ..nodes[index] };
        next_child[parent] += nodes[index].size;
        next_child[index] = nodes[index].start + 1;
    }
    order.into_iter().zip(nodes).collect()
}

impl Dominance {
    fn node(&self, ir: &Ir, block: Block) -> Option<Node> {
        let region = ir.block_region(block)?;
        self.trees.borrow_mut().entry(region).or_insert_with(|| build(ir, region)).get(&block).copied()
    }

    pub fn forget(&mut self, region: Region) {
        self.trees.get_mut().remove(&region);
    }

    pub fn is_reachable(&self, ir: &Ir, block: Block) -> bool {
        ir.block_region(block).and_then(|region| ir.entry(region)) == Some(block) || self.node(ir, block).is_some()
    }

    pub fn immediate_dominator(&self, ir: &Ir, block: Block) -> Option<Block> {
        self.node(ir, block)?.parent
    }

    /// For two blocks of one region. Every block dominates itself and all unreachable blocks.
    pub fn block_dominates(&self, ir: &Ir, a: Block, b: Block) -> bool {
        a == b
            || self.node(ir, b).is_none_or(|inner| {
                self.node(ir, a).is_some_and(|outer| (outer.start..outer.start + outer.size).contains(&inner.start))
            })
    }

    /// Whether `user` may use the value. In a region that is or may be a graph, order does not matter.
    pub fn is_available(&self, ir: &Ir, value: Value, user: Op) -> bool {
        let Some(block) = ir.value_block(ir.origin(value)) else { return true };
        let region = ir.block_region(block);
        let Some(peer) = ir.ancestors(user).find(|&op| ir.region_of(op) == region) else { return false };
        match (ir.block_of(peer), ir.defining_op(ir.origin(value))) {
            (Some(user_block), _) if user_block != block => self.block_dominates(ir, block, user_block),
            (_, Some(def)) if !ir.is_before(def, peer) => {
                ir.parent(def).is_some_and(|parent| ir.has(parent, Traits::GRAPH | Traits::UNKNOWN))
            }
            _ => true,
        }
    }
}
