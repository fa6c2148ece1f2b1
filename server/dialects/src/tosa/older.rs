//! Reads TOSA from before version 1.0, when shapes, shifts and zero points were attributes.

mod upgrade;

pub use upgrade::upgraded;

use super::REDUCTIONS;
use super::syntax::WITH_MODES;
use crate::Registry;
use asm::{Month, OlderForm, Parser, Printer, Result};
use ir::{Attr, Attrs, Name, Op, Type};
use ods::Ir;
use ops::tosa::{self, Const, MaxPool2d, Pad, ReduceProduct, Transpose};

/// When axes became `i32`, and lists became dense arrays.
const RETYPED_ATTRS: Month = 2308;
const VERSION_1: Month = 2503;
const TYPED_CONDITIONS: Month = 2507;
const KEYWORD_MODES: Month = 2509;

const OLDER_REDUCE_PRODUCT: &str = "tosa.reduce_prod";

/// Ops whose operands and attributes have changed with version 1.0.
struct Rework {
    names: &'static [&'static str],
    /// Whether the op that has been read, with operands of these types, has the older form.
    is_older: fn(&[Type], &Attrs) -> bool,
    change: &'static str,
}

const ZERO_POINTS: &str = "its zero points are now operands";

const REWORKS: &[Rework] = &[
    Rework {
        names: &[tosa::Reshape::NAME],
        is_older: |operands, attrs| operands.len() == 1 && attrs.get("new_shape").is_some(),
        change: "`new_shape` is now an operand",
    },
    Rework {
        names: &[tosa::Tile::NAME],
        is_older: |operands, attrs| operands.len() == 1 && attrs.get("multiples").is_some(),
        change: "`multiples` is now an operand",
    },
    Rework {
        names: &[tosa::Slice::NAME],
        is_older: |operands, attrs| operands.len() == 1 && attrs.get("start").is_some(),
        change: "`start` and `size` are now operands",
    },
    Rework {
        names: &[tosa::Mul::NAME],
        is_older: |operands, _| operands.len() == 2,
        change: "`shift` is now an operand",
    },
    Rework {
        names: &[Pad::NAME],
        is_older: |operands, _| operands.len() == 2 || matches!(operands, [_, padding, _] if padding.is_tensor()),
        change: "the padding is now a shape, and the value is required",
    },
    Rework {
        names: &[Transpose::NAME],
        is_older: |operands, attrs| operands.len() == 2 && attrs.get(Transpose::PERMS).is_none(),
        change: "`perms` is now an attribute",
    },
    Rework {
        names: &[tosa::Resize::NAME],
        is_older: |operands, _| operands.len() == 1,
        change: "`scale`, `offset` and `border` are now operands",
    },
    Rework {
        names: &[tosa::Rescale::NAME],
        is_older: |operands, _| operands.len() == 1,
        change: "the multiplier, the shift and the zero points are now operands",
    },
    Rework {
        names: &[tosa::Clamp::NAME],
        is_older: |operands, attrs| operands.len() == 1 && attrs.get("min_int").is_some(),
        change: "its bounds are now `min_val` and `max_val`",
    },
    Rework {
        names: &[tosa::Negate::NAME, tosa::AvgPool2d::NAME],
        is_older: |operands, _| operands.len() == 1,
        change: ZERO_POINTS,
    },
    Rework { names: &[tosa::Matmul::NAME], is_older: |operands, _| operands.len() == 2, change: ZERO_POINTS },
    Rework {
        names: &[tosa::Conv2d::NAME, tosa::Conv3d::NAME, tosa::DepthwiseConv2d::NAME, tosa::TransposeConv2d::NAME],
        is_older: |operands, _| operands.len() == 3,
        change: ZERO_POINTS,
    },
];

pub fn register(registry: &mut Registry) {
    let older = &mut registry.syntax.older;

    for name in [Const::NAME, tosa::ConstShape::NAME] {
        let form = changed(name, VERSION_1, has_singular_value, "`value` is now `values`");
        older.add(OlderForm { renamed_attr: Some(("value", Const::VALUES)), ..form });
    }

    for rework in REWORKS {
        for name in rework.names {
            let form = OlderForm { is_kept: true, ..changed(name, VERSION_1, is_reworked, rework.change) };
            older.add(form);
            older.add(OlderForm { parse: Some(parse_functional_form), ..form });
        }
    }

    let retyped = |name| {
        let form = changed(name, RETYPED_ATTRS, has_older_attr_types, "its attributes have other types");
        OlderForm { is_kept: true, ..form }
    };
    let with_axis = [tosa::Argmax::NAME, tosa::Concat::NAME, tosa::Reverse::NAME].into_iter().chain(REDUCTIONS);
    for name in with_axis.chain([MaxPool2d::NAME]) {
        older.add(retyped(name));
    }

    for name in WITH_MODES {
        let form = changed(name, KEYWORD_MODES, has_string_mode, "its modes are now keywords");
        older.add(OlderForm { print: Some(print_with_string_modes), is_ruled_out_by: Some(has_mode), ..form });
    }

    older.add(changed(tosa::CondIf::NAME, TYPED_CONDITIONS, lacks_condition_type, "it states its condition's type"));

    let name = OLDER_REDUCE_PRODUCT;
    older.add(OlderForm { name, ..retyped(ReduceProduct::NAME) });
    older.add(OlderForm { name, today: ReduceProduct::NAME, until: VERSION_1, ..OlderForm::default() });
}

/// An older form of an op that has kept its name.
fn changed(name: &'static str, until: Month, applies: fn(&mut Parser) -> bool, change: &'static str) -> OlderForm {
    OlderForm { name, today: name, until, applies: Some(applies), change, ..OlderForm::default() }
}

fn has_singular_value(parser: &mut Parser) -> bool {
    let attrs = parser.attrs();
    attrs.get("value").is_some() && attrs.get(Const::VALUES).is_none()
}

fn is_reworked(parser: &mut Parser) -> bool {
    let name = parser.op_name();
    let Some(rework) = REWORKS.iter().find(|rework| rework.names.contains(&name)) else { return false };

    let operand_types = parser.operand_types();
    parser.result_types().len() == 1 && (rework.is_older)(&operand_types, parser.attrs())
}

fn has_older_attr_types(parser: &mut Parser) -> bool {
    let attrs = parser.attrs();
    let has_wide_axis = attrs.get(tosa::Concat::AXIS).is_some_and(|axis| axis.ty() == Some(Type::i64()));
    has_wide_axis || attrs.get(MaxPool2d::KERNEL).is_some_and(|kernel| kernel.as_array().is_some())
}

/// The custom form has turned the string into a case of the enum, so only the text still shows it.
fn has_string_mode(parser: &mut Parser) -> bool {
    let mut after_modes = parser.op_text().split("mode").skip(1);
    let is_quoted = |rest: &str| rest.trim_start().strip_prefix('=').is_some_and(|it| it.trim_start().starts_with('"'));
    if !after_modes.any(is_quoted) {
        return false;
    }

    parser.attrs().iter().any(|(name, value)| mode_of(name, value).is_some())
}

fn lacks_condition_type(parser: &mut Parser) -> bool {
    parser.operand_types().first().is_some_and(|ty| ty.is_unknown())
}

/// `%a, %b {…} : (types) -> types`
fn parse_functional_form(parser: &mut Parser) -> Result<()> {
    let operands = parser.operands()?;
    parser.attr_dict()?;
    parser.expect(":")?;

    let (operand_types, result_types) = parser.function_type()?;
    parser.add_results(result_types);
    parser.resolve_each(&operands, operand_types)
}

/// The case that the attribute holds, if it is a mode.
fn mode_of(name: Name, value: &Attr) -> Option<&str> {
    if name.ends_with("mode") { value.as_enum() } else { None }
}

fn has_mode(ir: &Ir, op: Op) -> bool {
    ir.attrs(op).iter().any(|(name, value)| mode_of(name, value).is_some())
}

/// MLIR 22 accepts a string for `nan_mode`, but ignores it. So the two spellings mean different things to it, and each
/// has to stay as it is.
fn print_with_string_modes(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let respelt = |(name, value): (Name, &Attr)| (name, mode_of(name, value).map_or(value.clone(), Attr::string));
    let attrs: Attrs = ir.attrs(op).iter().map(respelt).collect();

    printer.text(format!(" {}", printer.value_list(ir.operands(op))));
    if !attrs.is_empty() {
        printer.text(format_args!(" {attrs}"));
    }
    printer.text(format_args!(" : {}", Type::function(&ir.operand_types(op), &ir.result_types(op))));
    Some(())
}
