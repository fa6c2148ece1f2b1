//! The rules of complex constants and casts.

use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use ir::{Attr, Type};
use ops::complex::{Bitcast, Constant};

pub fn register(registry: &mut Registry) {
    registry.typed_verifier(verify_constant);
    registry.typed_verifier(verify_bitcast);
}

fn verify_constant(view: View, constant: Constant) -> Check {
    let ir = view.ir();
    let part_type = constant.complex_type(ir).complex_element().unwrap_or(Type::unknown());
    let is_part = |part: &Attr| part.ty().is_some_and(|ty| ty.may_equal(part_type));

    let fits = matches!(constant.value(ir), Some([real, imaginary]) if is_part(real) && is_part(imaginary));
    require!(fits, view.op, InvalidAttribute, "the value must be a real and an imaginary part of type `{part_type}`");
    Ok(())
}

fn verify_bitcast(view: View, bitcast: Bitcast) -> Check {
    let from = bitcast.operand_type(view.ir());
    let to = bitcast.result_type(view.ir());
    if from.may_equal(to) {
        return Ok(());
    }

    let only_one_is_complex = from.complex_element().is_some() != to.complex_element().is_some();
    let keeps_width = bit_width(from).is_some() && bit_width(from) == bit_width(to);
    require!(
        only_one_is_complex && keeps_width,
        view.op,
        TypeMismatch,
        "the cast goes between a complex type and a number of its width, not from `{from}` to `{to}`"
    );
    Ok(())
}

/// `None` for an index, whose width is the target's to choose.
fn bit_width(ty: Type) -> Option<u32> {
    match ty.complex_element() {
        Some(part) => Some(2 * part.width()?),
        None if ty.is_index() => None,
        None => ty.width(),
    }
}
