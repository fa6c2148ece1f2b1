//! Tells which ops are dead, without searching a nest of loops once for each of its levels.

use super::Rewriter;
use analysis::effects;
use ir::Op;
use rustc_hash::FxHashMap;

/// For each op with regions, an op in it whose effect keeps it alive.
#[derive(Default)]
pub(super) struct Obstacles(FxHashMap<Op, Op>);

impl Obstacles {
    /// An obstacle that has since moved out of the op still counts, so this may say no where a fresh one says yes.
    pub(super) fn is_dead(&mut self, rewriter: &Rewriter, op: Op) -> bool {
        let is_used = rewriter.results(op).iter().any(|&result| !rewriter.is_unused(result));
        if is_used || self.0.get(&op).is_some_and(|&obstacle| rewriter.is_live(obstacle)) {
            return false;
        }

        let Some(obstacle) = effects::obstacle_to_removal(rewriter, rewriter.hooks, op) else { return true };
        if obstacle != op {
            let between = rewriter.ancestors(obstacle).skip(1).take_while(|&around| around != op);
            self.0.extend(between.map(|around| (around, obstacle)));
        }
        false
    }
}
