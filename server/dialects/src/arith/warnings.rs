//! Constant operands with which an integer op, of `arith` or of a dialect like it, has no defined result.

use crate::Registry;
use analysis::require;
use analysis::shapes::Shapes;
use analysis::verify::{Anchor, Check};
use ir::{Dense, Int, Op};
use ops::{arith, index, tosa};

/// A larger constant is not searched, since the check runs again on each edit near it.
const SEARCHED_ELEMENTS: usize = 1024;

const DIVISIONS: &[&str] = &[
    arith::Divsi::NAME,
    arith::Divui::NAME,
    arith::Ceildivsi::NAME,
    arith::Ceildivui::NAME,
    arith::Floordivsi::NAME,
    arith::Remsi::NAME,
    arith::Remui::NAME,
    index::Divs::NAME,
    index::Divu::NAME,
    index::Ceildivs::NAME,
    index::Ceildivu::NAME,
    index::Floordivs::NAME,
    index::Rems::NAME,
    index::Remu::NAME,
    tosa::Intdiv::NAME,
];

const SHIFTS: &[&str] = &[
    arith::Shli::NAME,
    arith::Shrsi::NAME,
    arith::Shrui::NAME,
    index::Shl::NAME,
    index::Shrs::NAME,
    index::Shru::NAME,
];

pub fn register(registry: &mut Registry) {
    let demands = &mut registry.hooks.shapes.demands;

    demands.add(DIVISIONS, check_divisor);
    demands.add(SHIFTS, check_shift_amount);
}

fn check_divisor(shapes: &Shapes, op: Op) -> Check {
    let has_zero = right_elements(shapes, op).iter().any(Int::is_zero);
    require!(!has_zero, op => Anchor::Operand(1), DivisionByZero, "this divides by zero, which is undefined");
    Ok(())
}

fn check_shift_amount(shapes: &Shapes, op: Op) -> Check {
    for amount in right_elements(shapes, op) {
        let width = amount.width();
        let bits = amount.unsigned();
        require!(
            bits < width.into(),
            op => Anchor::Operand(1),
            OversizedShift,
            "a shift of a {width}-bit integer by {bits} gives poison"
        );
    }
    Ok(())
}

/// The integers that the right operand is known to hold.
fn right_elements(shapes: &Shapes, op: Op) -> Vec<Int> {
    let Some(constant) = shapes.folder.constant(shapes.operand(op, 1)) else { return Vec::new() };
    if let Some(uniform) = constant.as_uniform() {
        return uniform.as_int().cloned().into_iter().collect();
    }

    let elements = constant.as_dense().filter(|dense| dense.len() <= SEARCHED_ELEMENTS).and_then(Dense::elements);
    elements.into_iter().flatten().filter_map(|element| element.as_int().cloned()).collect()
}
