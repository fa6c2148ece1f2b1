//! `scf.execute_region`.

use crate::cf::edges::jump;
use crate::support::rewriting::ensure;
use analysis::branch::Edge;
use ir::{Block, Op, Position};
use ops::func::Func;
use ops::scf::{ExecuteRegion, Yield};
use transforms::{Patterns, Rewriter};

pub fn register(patterns: &mut Patterns) {
    patterns.add_typed("Inline the region", inline_region);
}

/// `execute_region { A }` → `A`
fn inline_region(rewriter: &mut Rewriter, execute: ExecuteRegion) -> Option<()> {
    ensure(!execute.no_inline(rewriter))?;

    match *rewriter.blocks(execute.region(rewriter)) {
        [only] => {
            ensure(rewriter.is(rewriter.last_op(only)?, Yield::NAME))?;
            rewriter.replace_by_block(execute.op, only, &[]);
            Some(())
        }
        _ => inline_blocks(rewriter, execute),
    }
}

/// Splits the op's block in two, and puts the region's blocks between the halves.
fn inline_blocks(rewriter: &mut Rewriter, execute: ExecuteRegion) -> Option<()> {
    let region = execute.region(rewriter);
    let entry = rewriter.entry(region)?;
    let blocks = rewriter.blocks(region).to_vec();

    let terminators = blocks.iter().filter_map(|&block| rewriter.last_op(block));
    let exits: Vec<Op> = terminators.filter(|&terminator| rewriter.successors(terminator).is_empty()).collect();
    ensure(exits.iter().all(|&exit| rewriter.is(exit, Yield::NAME)))?;

    // Most other ops allow only one block in a region.
    let parent = rewriter.parent(execute.op)?;
    ensure(rewriter.is(parent, Func::NAME) || rewriter.is(parent, ExecuteRegion::NAME))?;

    let outer_region = rewriter.region_of(execute.op)?;
    let first_half = rewriter.block_of(execute.op)?;
    let mut outer_blocks = rewriter.blocks(outer_region).to_vec();
    let gap = outer_blocks.iter().position(|&block| block == first_half)? + 1;

    let types = rewriter.result_types(execute.op);
    let second_half = rewriter.detached().new_block(&types);
    outer_blocks.splice(gap..gap, blocks.iter().copied().chain([second_half]));
    rewriter.modify(parent, |ir| {
        ir.set_blocks(region, &[]);
        ir.set_blocks(outer_region, &outer_blocks);

        // Their labels may be taken in the outer region.
        for &block in &blocks {
            ir.set_block_name(block, None);
        }
    });

    move_following_ops(rewriter, execute.op, second_half);
    for exit in exits {
        let values = rewriter.operands(exit).to_vec();
        jump(rewriter, exit, &Edge { target: second_half, values });
    }

    let results = execute.results(rewriter).to_vec();
    for (index, result) in results.into_iter().enumerate() {
        rewriter.replace_uses(result, rewriter.args(second_half)[index]);
    }
    jump(rewriter, execute.op, &Edge { target: entry, values: Vec::new() });
    Some(())
}

fn move_following_ops(rewriter: &mut Rewriter, op: Op, target: Block) {
    rewriter.position = Position::End(target);

    while let Some(next) = rewriter.next(op) {
        rewriter.place(next);
    }
}
