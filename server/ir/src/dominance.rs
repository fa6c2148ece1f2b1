//! Dominator trees, computed per region on first use.

use crate::{Block, Definitions, Ir, Op, Region, Traits, Value};
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

/// Valid while no edge between blocks changes.
#[derive(Default)]
pub struct Dominance {
    trees: Mutex<FxHashMap<Region, Tree>>,
}

/// A copy computes its trees again.
impl Clone for Dominance {
    fn clone(&self) -> Dominance {
        Dominance::default()
    }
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

impl<D: Definitions> Ir<D> {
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

/// The reachable blocks in depth-first preorder, each with the number of the block that it was reached from.
fn spanning_tree(ir: &Ir<impl Definitions>, region: Region) -> (FxHashMap<Block, usize>, Vec<Block>, Vec<usize>) {
    let mut numbers = FxHashMap::default();
    let mut order = Vec::new();
    let mut reached_from = Vec::new();

    let mut worklist: Vec<(Block, usize)> = ir.entry(region).map(|entry| (entry, 0)).into_iter().collect();
    while let Some((block, from)) = worklist.pop() {
        if ir.block_region(block) != Some(region) || numbers.contains_key(&block) {
            continue;
        }

        let number = order.len();
        numbers.insert(block, number);
        order.push(block);
        reached_from.push(from);
        worklist.extend(ir.block_successors(block).iter().map(|&successor| (successor, number)));
    }
    (numbers, order, reached_from)
}

/// The forest of Lengauer and Tarjan's algorithm, with path compression.
struct Forest {
    ancestors: Vec<Option<usize>>,
    /// The block with the least semidominator on the path to its ancestor.
    best: Vec<usize>,
    semidominators: Vec<usize>,
}

impl Forest {
    fn least_on_path(&mut self, block: usize) -> usize {
        let path: Vec<usize> = std::iter::successors(Some(block), |&block| self.ancestors[block]).collect();
        for pair in path[..path.len() - 1].windows(2).rev() {
            let (inner, outer) = (pair[0], pair[1]);
            if self.semidominators[self.best[outer]] < self.semidominators[self.best[inner]] {
                self.best[inner] = self.best[outer];
            }
            self.ancestors[inner] = self.ancestors[outer];
        }
        self.best[block]
    }
}

fn build(ir: &Ir<impl Definitions>, region: Region) -> Tree {
    let (numbers, order, reached_from) = spanning_tree(ir, region);
    let own = || (0..order.len()).collect::<Vec<_>>();
    let mut forest = Forest { ancestors: vec![None; order.len()], best: own(), semidominators: own() };
    let mut parents = own();

    // Each block waits at its semidominator until the forest reaches that.
    let mut waiting = vec![Vec::new(); order.len()];
    for index in (1..order.len()).rev() {
        let branches = ir.incoming(order[index]).iter().filter(|&&branch| ir.next(branch).is_none());
        for &from in branches.filter_map(|&branch| numbers.get(&ir.block_of(branch)?)) {
            let least = forest.least_on_path(from);
            forest.semidominators[index] = forest.semidominators[index].min(forest.semidominators[least]);
        }

        waiting[forest.semidominators[index]].push(index);
        forest.ancestors[index] = Some(reached_from[index]);
        for block in std::mem::take(&mut waiting[reached_from[index]]) {
            let least = forest.least_on_path(block);
            let is_less = forest.semidominators[least] < forest.semidominators[block];
            parents[block] = if is_less { least } else { reached_from[index] };
        }
    }

    // A block whose parent is not its semidominator has the same parent as the block that was noted for it.
    for index in 1..order.len() {
        if parents[index] != forest.semidominators[index] {
            parents[index] = parents[parents[index]];
        }
    }

    numbered(order, &parents)
}

/// The tree of blocks that have these parents. A parent comes before its children.
fn numbered(order: Vec<Block>, parents: &[usize]) -> Tree {
    let mut nodes = vec![Node { parent: None, start: 0, size: 1 }; order.len()];
    for index in (1..order.len()).rev() {
        nodes[parents[index]].size += nodes[index].size;
    }

    let mut next_child = vec![1; order.len()];
    for (index, &parent) in parents.iter().enumerate().skip(1) {
        nodes[index] = Node { parent: Some(order[parent]), start: next_child[parent], ..nodes[index] };
        next_child[parent] += nodes[index].size;
        next_child[index] = nodes[index].start + 1;
    }
    order.into_iter().zip(nodes).collect()
}

impl Dominance {
    fn node(&self, ir: &Ir<impl Definitions>, block: Block) -> Option<Node> {
        let region = ir.block_region(block)?;
        let mut trees = self.trees.lock().unwrap_or_else(PoisonError::into_inner);

        trees.entry(region).or_insert_with(|| build(ir, region)).get(&block).copied()
    }

    pub fn forget(&mut self, region: Region) {
        self.trees.get_mut().unwrap_or_else(PoisonError::into_inner).remove(&region);
    }

    pub fn is_reachable(&self, ir: &Ir<impl Definitions>, block: Block) -> bool {
        ir.block_region(block).and_then(|region| ir.entry(region)) == Some(block) || self.node(ir, block).is_some()
    }

    pub fn immediate_dominator(&self, ir: &Ir<impl Definitions>, block: Block) -> Option<Block> {
        self.node(ir, block)?.parent
    }

    /// For two blocks of one region. Every block dominates itself and all unreachable blocks.
    pub fn block_dominates(&self, ir: &Ir<impl Definitions>, a: Block, b: Block) -> bool {
        a == b
            || self.node(ir, b).is_none_or(|inner| {
                self.node(ir, a).is_some_and(|outer| (outer.start..outer.start + outer.size).contains(&inner.start))
            })
    }

    /// Whether `user` may use the value. In a region that is or may be a graph, order does not matter.
    pub fn is_available(&self, ir: &Ir<impl Definitions>, value: Value, user: Op) -> bool {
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

#[cfg(test)]
mod tests {
    use super::Dominance;
    use crate::kind::NoDefinitions;
    use crate::{Ir, OpState, Position};

    const BLOCKS: usize = 9;

    fn reaches(edges: &[[usize; 2]], avoided: usize, target: usize) -> bool {
        let (mut seen, mut pending) = ([false; BLOCKS], vec![0]);
        while let Some(block) = pending.pop() {
            if block != avoided && !std::mem::replace(&mut seen[block], true) {
                pending.extend(edges[block]);
            }
        }
        seen[target]
    }

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it() {
        let mut seed = 1u64;
        let mut random = || {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            (seed >> 33) as usize % BLOCKS
        };
        for _ in 0..2000 {
            let (mut ir, edges) = (Ir::new(NoDefinitions), [(); BLOCKS].map(|()| [random(), random()]));
            let (region, blocks) = (ir.new_region(), [(); BLOCKS].map(|()| ir.new_block(&[])));
            for (&block, targets) in blocks.iter().zip(edges) {
                let branch = ir.create(OpState::new(NoDefinitions::kind("a.branch")));
                ir.append_block(region, block);
                ir.insert(branch, Position::End(block));
                ir.set_successors(branch, &targets.map(|target| blocks[target]));
            }
            let dominance = Dominance::default();
            for (a, b) in (0..BLOCKS).flat_map(|a| (0..BLOCKS).map(move |b| (a, b))) {
                assert_eq!(dominance.block_dominates(&ir, blocks[a], blocks[b]), !reaches(&edges, a, b), "{edges:?}");
            }
        }
    }
}
