//! Rules of the specification that StableHLO's own verifier does not check.

use super::records::case;
use crate::Registry;
use analysis::verify::{Anchor, Check, Finding};
use ir::{Code, Op, Type};
use ods::{Ir, TypedOp};
use ops::chlo::BroadcastCompare;
use ops::stablehlo::Compare;

pub fn register(registry: &mut Registry) {
    let comparisons = [Compare::NAMES, BroadcastCompare::NAMES];
    registry.hooks.shapes.demands.add(comparisons, |shapes, op| check_comparison_type(shapes, op));
}

/// The comparison types that go with an element type; `None` if we cannot tell.
fn comparison_types(element: Type) -> Option<&'static [&'static str]> {
    if element.is_unsigned_int() || element == Type::i1() {
        Some(&["UNSIGNED"])
    } else if element.is_int() {
        Some(&["SIGNED"])
    } else if element.is_float() {
        Some(&["FLOAT", "TOTALORDER"])
    } else if element.complex_element().is_some() {
        Some(&["FLOAT"])
    } else {
        None
    }
}

/// A stated comparison type must be that of the operands' elements.
pub fn check_comparison_type(ir: &Ir, op: Op) -> Check {
    let Some(stated) = case(ir, op, Compare::COMPARE_TYPE).filter(|&stated| stated != "NOTYPE") else { return Ok(()) };
    let element = ir.operand_type(op, 0).element();

    match comparison_types(element) {
        Some(allowed) if !allowed.contains(&stated) => {
            let message = format!("elements of `{element}` are compared as `{}`, not as `{stated}`", allowed[0]);
            Err(Finding::new(op, Code::Contradiction, message).at(Anchor::Attr(Compare::COMPARE_TYPE)))
        }
        _ => Ok(()),
    }
}
