//! NVVM's matrix products, whose operands are fragments of one type each.

use crate::Registry;
use crate::support::directives::{Arguments, names};
use asm::{Parser, Parts, Printer, Result};
use ir::{Op, Type};
use ods::Defined;
use ops::nvvm::{MmaBlockScale, MmaSpSync, MmaSync};

/// Each product, and the part of its format that is its own.
const PRODUCTS: [(&str, &str); 3] = [
    (MmaSync::NAME, ""),
    (MmaSpSync::NAME, "`sparseMetadata` `[` $sparseMetadata `]` `selector` `[` $sparsitySelector `]`"),
    (
        MmaBlockScale::NAME,
        "`scaleA` `[` $scaleAData `,` $byteIdA `,` $threadIdA `]`
         `scaleB` `[` $scaleBData `,` $byteIdB `,` $threadIdB `]`",
    ),
];

pub(crate) fn register(registry: &mut Registry) {
    for (name, further_operands) in PRODUCTS {
        let format = format!(
            "`A` `[` $operandA `]` `B` `[` $operandB `]` `C` `[` $operandC `]` {further_operands} attr-dict `:`
             `(` custom<Fragment>(type($operandA)) `,` custom<Fragment>(type($operandB)) `,`
             custom<Fragment>(type($operandC)) `)` `->` type($res)"
        );
        registry.syntax.format(name, format.leak());
    }

    registry.syntax.directive("nvvm.Fragment", parse_fragment, print_fragment);
}

fn parse_fragment(parser: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let [group] = names(arguments);
    let ty = parser.ty()?;

    match group {
        MmaSync::OPERAND_A => imply_element_type(parser, MmaSync::MULTIPLICAND_APTX_TYPE, ty),
        MmaSync::OPERAND_B => imply_element_type(parser, MmaSync::MULTIPLICAND_BPTX_TYPE, ty),
        _ => {}
    }
    parts.set_type(group, ty)
}

/// The element type of a multiplicand may be left out where the fragment's type shows it.
fn imply_element_type(parser: &mut Parser, attr: &str, fragment: Type) {
    if parser.attrs().get(attr).is_some() {
        return;
    }

    // An `f32` is multiplied with the precision of a `tf32`.
    let keyword = fragment.element().to_string().replace("f32", "tf32");
    if let Some(element) = ods::built_in().enum_attr("nvvm.mma_type", &keyword) {
        parser.set_attr(attr, element);
    }
}

fn print_fragment(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let [group] = names(arguments);
    let types = printer.ir.types(printer.ir.group(op, group));

    let first = *types.first()?;
    if types.iter().any(|&ty| ty != first) {
        return None;
    }

    printer.text(first);
    Some(())
}
