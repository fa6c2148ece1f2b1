//! The older forms of functions and parallel loops.

use super::form;
use asm::{Error, OlderForm, OlderForms, Parser, Result};
use ir::Attr;
use ops::func::Func;
use ops::scf::{Parallel, Reduce, Yield};

pub fn register(older: &mut OlderForms) {
    for name in ["func", "builtin.func"] {
        older.add(OlderForm { applies: Some(hide_declaration), is_unmistakable: true, ..form(name, Func::NAME, 2203) });
    }

    older.add(OlderForm { applies: Some(ends_parallel_loop), ..form(Yield::NAME, Reduce::NAME, 2312) });
    older.add(OlderForm { parse: Some(parse_single_reduction), ..form(Reduce::NAME, Reduce::NAME, 2312) });
}

/// Until late 2020, a function without a body did not have to say that it is private.
fn hide_declaration(parser: &mut Parser) -> bool {
    let body = parser.regions_mut().first().copied();
    let is_declaration = body.is_some_and(|body| parser.ir().entry(body).is_none());

    if is_declaration && parser.attrs().get(Func::SYM_VISIBILITY).is_none() {
        parser.set_attr(Func::SYM_VISIBILITY, Attr::string("private"));
    }
    true
}

fn ends_parallel_loop(parser: &mut Parser) -> bool {
    parser.parent_name() == Parallel::NAME && parser.operand_types().is_empty()
}

/// `scf.reduce(%x) : f32 {…}` was no terminator, so it has no counterpart today.
fn parse_single_reduction(parser: &mut Parser) -> Result<()> {
    parser.within("()", Parser::operand)?;
    parser.colon_type()?;
    Err(Error::Unsupported)
}
