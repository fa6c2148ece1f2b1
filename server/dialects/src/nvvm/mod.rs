//! NVVM's matrix products, whose operands are fragments of one type each.

use crate::prelude::*;
use crate::support::directives::{Arguments, names};
use asm::Parts;

pub fn register(registry: &mut Registry) {
    macro_rules! product {
        ($name:literal, $more:literal) => {
            registry.syntax.format(
                $name,
                concat!(
                    "`A` `[` $operandA `]` `B` `[` $operandB `]` `C` `[` $operandC `]` ",
                    $more,
                    " attr-dict `:` `(` custom<Fragment>(type($operandA)) `,` custom<Fragment>(type($operandB)) `,`
                    custom<Fragment>(type($operandC)) `)` `->` type($res)"
                ),
            )
        };
    }
    product!("nvvm.mma.sync", "");
    product!("nvvm.mma.sp.sync", "`sparseMetadata` `[` $sparseMetadata `]` `selector` `[` $sparsitySelector `]`");
    product!(
        "nvvm.mma.block_scale",
        "`scaleA` `[` $scaleAData `,` $byteIdA `,` $threadIdA `]` `scaleB` `[` $scaleBData `,` $byteIdB `,` $threadIdB `]`"
    );
    registry.syntax.directive("nvvm.Fragment", parse_fragment, print_fragment);
}

/// The element type of `A` and of `B` may be left out where the fragment's type shows it.
fn parse_fragment(p: &mut Parser, parts: &mut Parts, arguments: Arguments) -> Result<()> {
    let ([group], ty) = (names(arguments), p.ty()?);
    let attr = format!("multiplicand{}PtxType", group.trim_start_matches("operand"));
    if p.op_def().is_some_and(|def| def.attr(&attr).is_some())
        && p.attrs().get(&attr).is_none()
        && let Some(element) =
            ods::built_in().enum_attr("nvvm.mma_type", &ty.element().to_string().replace("f32", "tf32"))
    {
        p.set_attr(&attr, element);
    }
    parts.set_type(group, ty)
}

fn print_fragment(p: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let types = p.ir.types(p.ir.group(op, arguments[0].name()));
    let first = *types.first()?;
    types.iter().all(|&ty| ty == first).then(|| p.text(first))
}
