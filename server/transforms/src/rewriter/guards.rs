//! Which ops a rewrite has to leave alone, for what stands around them or uses them.

use super::Rewriter;
use ir::{Op, Traits, Value};
use ods::Defined;

impl Rewriter<'_> {
    pub fn may_rewrite(&self, op: Op) -> bool {
        let is_known = !self.has(op, Traits::UNKNOWN) || self.kind(op).is_kept();
        let has_clear_names =
            || self.has(op, Traits::CONSTANT) || !(self.is_named_unclearly(op) || self.may_be_shadowed(op));
        let has_clear_successors =
            || self.successors(op).is_empty() || self.region_of(op).is_some_and(|region| self.has_known_flow(region));

        is_known && has_clear_names() && !self.is_masked(op) && has_clear_successors() && self.has_known_endings(op)
    }

    /// Patterns take a block's last op for its terminator, in the op and in the ops directly in it. An unknown op there
    /// may be any op, after which the text has left the terminator out.
    fn has_known_endings(&self, op: Op) -> bool {
        let is_unknown = |last: Op| self.has(last, Traits::UNKNOWN) && !self.kind(last).is_kept();
        let ends_unknown = |owner: Op| {
            !self.has(owner, Traits::UNKNOWN | Traits::NO_TERMINATOR)
                && self.blocks_in(owner).filter_map(|block| self.last_op(block)).any(is_unknown)
        };

        self.has(op, Traits::ISOLATED) || !(ends_unknown(op) || self.children(op).any(ends_unknown))
    }

    /// Where an unread op with regions names a value, we cannot tell a use from a definition.
    fn is_named_unclearly(&self, op: Op) -> bool {
        let mut users = self.results(op).iter().flat_map(|&result| self.users(result));
        users.any(|user| self.has(user, Traits::OPAQUE) && !self.regions(user).is_empty())
    }

    /// Whether an unread op around `op` names values from outside, which may be new values of the same names.
    pub(super) fn may_be_shadowed(&self, op: Op) -> bool {
        let is_defined = |&value: &Value| self.value_block(self.origin(value)).is_some();
        let names_outer_value =
            |around: Op| self.has(around, Traits::OPAQUE) && self.operands(around).iter().any(is_defined);

        self.ancestors(op).skip(1).any(names_outer_value)
    }

    /// An op under a mask computes only some of its lanes.
    fn is_masked(&self, op: Op) -> bool {
        // The first test is cheap, and settles it for the ops of a function.
        self.parent(op)
            .is_some_and(|parent| !self.has(parent, Traits::ISOLATED) && self.has_trait(parent, "MaskingOpInterface"))
    }
}
