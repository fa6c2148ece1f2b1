//! The syntax and rules of function-like ops, their calls and their returns.
//!
//! All such ops name their attributes as `func.func` does.

mod syntax;
mod verify;

pub use syntax::{
    SIGNATURE_ATTRS, Signature, optional_dictionary, parse, parse_body, parse_inputs, parse_signature, parse_symbol,
    print, print_body, print_signature, print_symbol, set_dictionaries,
};
pub use verify::{verify_call, verify_function, verify_return, with_signature_note};

use ir::{Op, Type};
use ods::Ir;
use ops::func::Func;

/// The inputs and results of a function whose type is a builtin function type.
pub fn signature(ir: &Ir, function: Op) -> Option<(&'static [Type], &'static [Type])> {
    ir.attr(function, Func::FUNCTION_TYPE)?.as_type()?.as_function()
}
