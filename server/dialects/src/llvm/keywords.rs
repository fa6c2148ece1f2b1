//! The keywords that stand before a name, in any order: linkage, visibility, calling convention and flags.

use crate::Registry;
use crate::support::directives::Arguments;
use asm::{DirectiveArgument, Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, AttrKind, Attrs, DialectItem, Op, Type};
use ods::{AttrDef, AttrForm, Defined, Ir};
use ops::llvm::Func;

const LINKAGES: &str =
    "external private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr";
const TAIL_CALLS: &str = "none notail musttail tail";

pub fn register(registry: &mut Registry) {
    registry.syntax.directive("llvm.Keywords llvm.LLVMLinkage", parse_directive, print_directive);
}

fn parse_directive(parser: &mut Parser, _: &mut Parts, arguments: Arguments) -> Result<()> {
    let attrs: Vec<_> = arguments.iter().map(DirectiveArgument::name).collect();
    parse(parser, &attrs);
    Ok(())
}

fn print_directive(printer: &mut Printer, op: Op, arguments: Arguments) -> Option<()> {
    let attrs: Vec<_> = arguments.iter().map(DirectiveArgument::name).collect();
    printer.text(text(printer.ir, op, &attrs)?);
    Some(())
}

/// `#name<body>`.
pub fn bracketed_attr(name: &str, body: &str) -> Attr {
    Attr::dialect(DialectItem::bracketed(name, body, Attrs::default()))
}

/// The keyword of a flag is its name, less the `_` that keeps it apart from a word of C++.
fn flag_keyword(attr: &str) -> &str {
    attr.trim_end_matches('_')
}

/// The attribute's value, if the keyword is one of its cases.
fn case(definition: &AttrDef, keyword: &str) -> Option<Attr> {
    match &definition.form {
        AttrForm::Unit => (flag_keyword(&definition.name) == keyword).then(Attr::unit),
        AttrForm::Keyword(cases) => Some(Attr::int(Type::int(cases.width), cases.value(keyword)?)),
        AttrForm::Item(item) => is_case_of_item(item, keyword).then(|| bracketed_attr(item, keyword)),
        _ => None,
    }
}

fn is_case_of_item(item: &str, keyword: &str) -> bool {
    let is_among = |cases: &str| cases.split(' ').any(|case| case == keyword);

    match item {
        "llvm.linkage" => is_among(LINKAGES),
        "llvm.tailcallkind" => is_among(TAIL_CALLS),
        // A calling convention.
        _ => keyword.contains("cc"),
    }
}

/// Sets those of the attributes whose keywords follow, and gives the others their defaults.
pub fn parse(parser: &mut Parser, attrs: &[&str]) {
    let mut unset: Vec<&AttrDef> = attrs.iter().filter_map(|name| parser.op_def()?.attr(name)).collect();

    while parser.at_kind(TokenKind::Word) {
        let keyword = parser.token().text;
        let found = unset.iter().enumerate().find_map(|(index, definition)| Some((index, case(definition, keyword)?)));
        let Some((index, value)) = found else { break };

        parser.bump();
        parser.set_attr(&unset.remove(index).name, value);
    }

    for definition in unset {
        let default_keyword = if definition.name == Func::LINKAGE { "external" } else { "" };
        if let Some(value) = case(definition, default_keyword) {
            parser.set_attr(&definition.name, value);
        }
    }
}

/// The keywords of those attributes that do not have their defaults.
pub fn text(ir: &Ir, op: Op, attrs: &[&str]) -> Option<String> {
    let mut keywords = Vec::new();

    for name in attrs {
        let keyword = match ir.attr(op, name).map(Attr::kind) {
            None => continue,
            Some(AttrKind::Unit) => flag_keyword(name).to_owned(),
            Some(AttrKind::Dialect(item, _)) => item.text.split(['<', '>']).nth(1)?.trim().to_owned(),
            Some(_) => ir.enum_keywords(op, name)?,
        };

        let is_default = matches!(&*keyword, "" | "ccc" | "none") || (keyword == "external" && ir.is(op, Func::NAME));
        if !is_default {
            keywords.push(keyword);
        }
    }

    Some(keywords.join(" "))
}
