//! The rules of vector ops.

mod masks;
mod memory;
mod parts;
mod products;
mod reshapes;

use crate::Registry;
use crate::support::view::View;
use analysis::require;
use analysis::verify::Check;
use ops::vector::Print;

pub fn register(registry: &mut Registry) {
    masks::register(registry);
    memory::register(registry);
    parts::register(registry);
    products::register(registry);
    reshapes::register(registry);
    registry.typed_verifier(verify_print);
}

fn verify_print(view: View, print: Print) -> Check {
    let ir = view.ir();
    if print.string_literal(ir).is_none() {
        return Ok(());
    }

    let has_punctuation = print.punctuation(ir).is_some_and(|punctuation| punctuation != "newline");
    let is_alone = print.source(ir).is_none() && !has_punctuation;
    require!(is_alone, view.op, InvalidOp, "a string is printed without a value and without punctuation");
    Ok(())
}
