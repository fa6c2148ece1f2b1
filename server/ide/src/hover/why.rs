//! How a known value comes about, and what keeps another from being known.

use crate::document::ChunkView;
use crate::markdown::{code, shortened};
use crate::run::brief_constant;
use analysis::execution::Reason;
use analysis::fold::{Budget, Outcome, literal};
use ir::{Attr, Op, Traits, Value, ValueDef, join};

/// A derivation has at most so many ops, and shows so many operands of each and so much of a value.
const STEPS: usize = 5;
const OPERANDS: usize = 6;
const VALUE_BYTES: usize = 40;
const PHRASE_BYTES: usize = 400;

/// A phrase of the evaluator as Markdown. It may quote the user's text, inside its backticks or outside them.
fn phrase(reason: &Reason) -> String {
    let escaped = |letter: char| if r"\*_[]<>&!~#|".contains(letter) { format!("\\{letter}") } else { letter.into() };
    let part =
        |(index, part): (usize, &str)| if index % 2 == 1 { code(part) } else { part.chars().map(escaped).collect() };

    shortened(&reason.phrase(), PHRASE_BYTES).replace(['\r', '\n'], " ").split('`').enumerate().map(part).collect()
}

impl ChunkView<'_> {
    fn constant_of(&self, value: Value, budget: &Budget) -> Option<Attr> {
        literal(self.ir(), value).or_else(|| match self.chunk.shown(value, budget)?.outcome {
            Outcome::Constant(constant) => Some(constant),
            Outcome::Value(_) => None,
        })
    }

    /// The last few ops on the way to a known value, each with what it gives. Other operands stand as their values.
    pub(super) fn derivation(&self, value: Value, budget: &Budget) -> Option<String> {
        let ir = self.ir();
        let is_step = |value: Value| {
            ir.defining_op(value).is_some_and(|op| !ir.has(op, Traits::CONSTANT))
                && self.constant_of(value, budget).is_some()
        };

        let mut steps = Vec::from_iter(Some(value).filter(|&value| is_step(value)));
        for next in 0..STEPS {
            let Some(op) = steps.get(next).and_then(|&step| ir.defining_op(step)) else { break };
            for &operand in ir.operands(op).iter().take(OPERANDS) {
                if steps.len() < STEPS && !steps.contains(&operand) && is_step(operand) {
                    steps.push(operand);
                }
            }
        }
        steps.sort_by_key(|&step| self.unit().definition_span(step));

        let text = |value: Value| Some(shortened(&brief_constant(&self.constant_of(value, budget)?), VALUE_BYTES));
        let operand = |&operand: &Value| {
            let known = if steps.contains(&operand) { None } else { text(operand) };
            known.unwrap_or_else(|| self.name_of(operand))
        };

        let line = |&step: &Value| {
            let op = ir.defining_op(step)?;
            let callee = ir.attr(op, "callee").map_or(ir.name(op).into(), Attr::to_string);
            let more = if ir.operands(op).len() > OPERANDS { ", …" } else { "" };

            let operands = join(ir.operands(op).iter().take(OPERANDS).map(operand), ", ");
            Some(format!(
                "- {}",
                code(format!("{} = {callee}({operands}{more}) ⇒ {}", self.name_of(step), text(step)?))
            ))
        };
        (!steps.is_empty()).then(|| format!("**Derivation:**\n{}", join(steps.iter().filter_map(line), "\n")))
    }

    fn op_with_line(&self, op: Op) -> String {
        let start = self.range(self.unit().name_span(self.unit().written(op))).start;
        format!("{} on line {}", code(self.ir().name(op)), self.file.byte_to_line(start) + 1)
    }

    /// For a value that is no constant. An argument and a buffer need no reason.
    pub(super) fn obstacle(&self, value: Value, budget: &Budget) -> Option<String> {
        let ir = self.ir();
        let op = ir.defining_op(value)?;
        if ir.has(op, Traits::CONSTANT | Traits::OPAQUE) || ir.ty(value).is_memref() {
            return None;
        }

        let obstacle = ir.origin(self.chunk.obstacle(value, budget));
        let name = code(self.name_of(obstacle));

        let reason = match ir.value_def(obstacle) {
            ValueDef::Argument(..) => format!("it depends on {}", self.argument(obstacle)?),
            ValueDef::Result(..) if ir.ty(obstacle).is_memref() => format!("it depends on the buffer {name}"),
            ValueDef::Result(op, _) => {
                let stop = self.chunk.explain(obstacle, budget)?;
                let stopped = format!("{} {}", self.op_with_line(stop.op.unwrap_or(op)), phrase(&stop.reason));
                if obstacle == value { stopped } else { format!("it depends on {name}, and {stopped}") }
            }
            ValueDef::StandIn(_) | ValueDef::Erased => "it depends on a value that is not defined".into(),
        };
        Some(format!("**No known constant:** {reason}"))
    }

    fn argument(&self, argument: Value) -> Option<String> {
        let ir = self.ir();
        let name = code(self.name_of(argument));
        let block = ir.value_block(argument)?;
        let owner = self.unit().naming_op(argument)?;

        Some(match (ir.block_name(block), ir.symbol_name(owner)) {
            (Some(label), _) if !ir.incoming(block).is_empty() => {
                format!("the argument {name} of {}", code(format!("^{label}")))
            }
            (_, Some(function)) => format!("the argument {name} of {}", code(Attr::symbol(&function))),
            _ => format!("{name}, which {} gives to its region", self.op_with_line(owner)),
        })
    }
}
