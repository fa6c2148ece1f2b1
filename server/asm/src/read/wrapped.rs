//! Reads an op that another op's syntax holds without braces, as in `spirv.SpecConstantOperation wraps "…"(…) : …`.
//!
//! The wrapped op is written, but its region has no span. So an edit in it reads the op around it again.

use super::opaque::OpaqueParts;
use super::operation::ResultNames;
use crate::parse::PendingOp;
use crate::{Error, Parser, Result, TokenKind, Unit};
use ir::{Op, Position};

impl Parser<'_> {
    /// Reads an op in generic form, without result names or a location, and appends a region that holds it.
    pub fn wrapped_op(&mut self) -> Result<Op> {
        if !self.at_kind(TokenKind::String) || self.token.text == "\"\"" {
            return Err(self.expected("an op in generic form"));
        }

        let start = self.offset();
        let name_span = self.token.span();
        let name = self.string()?;

        let mut pending = PendingOp::new(self.dialects().op_kind(&name), start);
        pending.name = name_span;
        pending.generic = true;
        pending.is_wrapped = true;

        let outer = std::mem::replace(&mut self.op, pending);
        let outcome = self.any_form(&name);
        let pending = std::mem::replace(&mut self.op, outer);
        outcome?;

        let op = self.record(pending, &ResultNames::new(), OpaqueParts::default());
        let region = self.empty_region();
        let block = self.ensure_block(region);
        self.unit.ir.insert(op, Position::End(block));
        Ok(op)
    }

    /// A wrapped op is read again if the op around it is broken, so nested regions would take exponential time. And
    /// its region has no block that a successor could name.
    pub(super) fn refuse_if_wrapped(&self) -> Result<()> {
        if self.op.is_wrapped { Err(Error::Unsupported) } else { Ok(()) }
    }
}

impl Unit {
    /// The op that stands in this op's own text.
    pub fn wrapped_op(&self, op: Op) -> Option<Op> {
        let region = *self.ir.regions(op).first()?;
        let first = self.ir.first_op(self.ir.entry(region)?)?;

        let is_wrapped = op != self.root && self.is_written(first) && self.region_span(region).is_none();
        is_wrapped.then_some(first)
    }
}
