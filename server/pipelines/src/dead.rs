//! Erases what a pass has left without a use.

use ir::Op;
use transforms::Rewriter;

/// Erases those of the ops for which `is_dead` holds, and so on with the ops that only they used.
pub fn erase_if_dead(rewriter: &mut Rewriter, mut ops: Vec<Op>, is_dead: impl Fn(&Rewriter, Op) -> bool) {
    while let Some(op) = ops.pop() {
        if rewriter.is_live(op) && is_dead(rewriter, op) {
            let operands = rewriter.walk(op).flat_map(|inner| rewriter.operands(inner));
            ops.extend(operands.filter_map(|&operand| rewriter.defining_op(operand)));
            rewriter.erase(op);
        }
    }
}
