//! The range of an integer, and the comparisons that ranges decide.

use super::DESCRIBED_MEMBERS;
use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::code;
use analysis::fold::{Budget, Outcome};
use analysis::ranges::{Interval, Range, Reading};
use asm::Span;
use dialects::support::range_rules::COMPARISONS;
use ir::{Op, Traits, Use, Value};

/// `None` for a range that says nothing.
fn described(range: Range) -> Option<String> {
    let signed_limits = Reading::Signed.limits(range.width());

    // The ends of a 64-bit integer are too long to be recognized.
    let spelt = |Interval { min, max }| match range.width() {
        i64::BITS if max == signed_limits.max => code(format!("[{min}, 2^63 - 1]")),
        i64::BITS if min == signed_limits.min => code(format!("[-2^63, {max}]")),
        _ => code(format!("[{min}, {max}]")),
    };
    let bounded =
        |reading: Reading| Some(range.read(reading)).filter(|&numbers| numbers != reading.limits(range.width()));

    if let Some(number) = range.as_constant() {
        let number = if range.width() == 1 { (number != 0).to_string() } else { number.to_string() };
        return Some(format!("always {}", code(number)));
    }

    match (bounded(Reading::Signed), bounded(Reading::Unsigned)) {
        (None, None) => None,
        (Some(signed), Some(unsigned)) if signed != unsigned && signed.max >= 0 => {
            Some(format!("{} if signed, {} if unsigned", spelt(signed), spelt(unsigned)))
        }
        (Some(signed), _) => Some(spelt(signed)),
        (None, Some(unsigned)) => Some(format!("{} if unsigned", spelt(unsigned))),
    }
}

impl ChunkView<'_> {
    /// At a use, the conditions on the way there count too.
    pub(super) fn range_hover(&self, target: Target, span: Span, budget: &Budget) -> Vec<String> {
        let Target::Value(value) = target else { return Vec::new() };
        let values = if self.unit().definition_span(value) == Some(span) { self.group_of(value) } else { vec![value] };

        let paragraph = |&member: &Value| {
            let title =
                if values.len() == 1 { "Range".into() } else { format!("Range of {}", code(self.name_of(member))) };
            Some(format!("**{title}:** {}", self.range_text(member, span, budget)?))
        };
        values.iter().take(DESCRIBED_MEMBERS).filter_map(paragraph).collect()
    }

    fn range_text(&self, value: Value, span: Span, budget: &Budget) -> Option<String> {
        let ir = self.ir();
        let everywhere = self.chunk.with_ranges(|ranges| ranges.of(value))?;

        // Its value is shown already.
        let is_literal = ir.defining_op(value).is_some_and(|op| ir.has(op, Traits::CONSTANT));
        if is_literal
            || self.chunk.shown(value, budget).is_some_and(|known| matches!(known.outcome, Outcome::Constant(_)))
        {
            return None;
        }

        let here = self.use_at(value, span).and_then(|used| self.chunk.with_ranges(|ranges| ranges.at(used)));
        match (here.filter(|&here| here != everywhere).and_then(described), described(everywhere)) {
            (Some(here), Some(everywhere)) => Some(format!("{here} here, and {everywhere} where it is defined")),
            (Some(here), None) => Some(format!("{here} here")),
            (None, everywhere) => everywhere,
        }
    }

    fn use_at(&self, value: Value, span: Span) -> Option<Use> {
        let op = self.unit().op_at(span.start)?;
        let index = self.ir().operands(op).iter().position(|&operand| operand == value)?;

        Some(Use { op, index: index as u32 })
    }

    /// Plain text for the hint on a comparison whose outcome never varies.
    pub(crate) fn decided(&self, op: Op) -> Option<String> {
        let ir = self.ir();
        let &[result] = ir.results(op) else { return None };
        COMPARISONS.iter().find(|name| ir.is(op, name))?;

        let outcome = self.chunk.with_shared_ranges(|ranges| ranges.of(result))?.as_constant()?;
        Some(format!("always {}", outcome != 0))
    }
}
