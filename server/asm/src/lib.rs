//! Text to IR and back: the lexer, the parsers of types and attributes, the format interpreter and the printer.
//!
//! Reading never fails. It gives a `Unit`: the IR of one chunk, where each part stands in the text, and the problems.

mod call_stack;
mod format;
mod lexer;
mod misspelling;
mod parse;
mod print;
mod read;
mod scope;
mod source;
mod starts;
mod syntax;

pub use call_stack::{CallStack, Frame, SourcePosition};
pub use format::{Argument as DirectiveArgument, Parts};
pub use lexer::{Lexer, Token, TokenKind, unescape};
pub use misspelling::{misspelt_dialects, typo_distance};
pub use parse::{Argument, Error, Operand, Parser, Result};
pub use print::{Locations, Names, Printer, print_unit, stated_location};
pub use read::{
    AddedAttr, Changed, Changes, Dated, Differences, Header, Input, Month, OlderForm, Retain, Retry, Run, Spelling,
    Splice, Style, read_attr, upgrade_types,
};
pub use source::{Alias, Problem, Span, Unit, UseSite};
pub use syntax::{OlderForms, Syntax, has_discardable_attrs};
