//! torch-mlir's `torch` dialect.

mod shapes;
mod types;
mod verify;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format("torch.constant.int", "$value attr-dict");
    syntax.format(
        "torch.bind_symbolic_shape",
        "$operand `,` `[` $shape_symbols `]` `,` $shape_expressions attr-dict `:` type($operand)",
    );

    types::register(registry);
    verify::register(registry);
    shapes::register(registry);
}
