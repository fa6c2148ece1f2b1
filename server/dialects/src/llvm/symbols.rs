//! Functions, globals and aliases, and the keywords that stand before a name.

use super::types::{Signature, array_item};
use crate::prelude::*;
use crate::support::directives::Arguments;
use crate::support::function;
use asm::{Error, Parts, TokenKind};
use ods::{AttrDef, AttrForm};

const LINKAGES: &str =
    "external private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr";
const TAIL_CALLS: &str = "none notail musttail tail";
const FUNCTION_KEYWORDS: [&str; 4] = ["linkage", "visibility_", "unnamed_addr", "CConv"];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;
    syntax.op("llvm.func", parse_function, print_function);
    syntax.format(
        "llvm.mlir.global",
        "custom<Keywords>($linkage, $visibility_, $unnamed_addr, $thread_local_, $constant) custom<Symbol>($sym_name)
         `` `(` ($value^)? `)` (`comdat` `(` $comdat^ `)`)? attr-dict custom<GlobalType>($global_type)
         custom<Initializer>($initializer)",
    );
    syntax.format(
        "llvm.mlir.alias",
        "custom<Keywords>($linkage, $visibility_, $thread_local_, $unnamed_addr) custom<Symbol>($sym_name) attr-dict
         `:` $alias_type $initializer",
    );
    syntax.directive(
        "llvm.Keywords llvm.LLVMLinkage",
        |p, _, arguments| parse_keywords(p, &names(arguments)),
        |p, op, arguments| keywords(p.ir, op, &names(arguments)).map(|text| p.text(text)),
    );
    syntax.directive("llvm.GlobalType", parse_global_type, print_global_type);
    syntax.directive("llvm.Initializer", parse_initializer, print_initializer);
}

fn names(arguments: Arguments) -> Vec<&'static str> {
    arguments.iter().map(asm::DirectiveArgument::name).collect()
}

fn keyword_item(name: &str, keyword: &str) -> Attr {
    Attr::dialect(DialectItem::bracketed(name, keyword, Attrs::default()))
}

/// The attribute's value, if the keyword is one of its cases.
fn case(def: &AttrDef, keyword: &str) -> Option<Attr> {
    let among = |cases: &str| cases.split(' ').any(|case| case == keyword);
    match &def.form {
        AttrForm::Unit => (def.name.trim_end_matches('_') == keyword).then(Attr::unit),
        AttrForm::Keyword(cases) => Some(Attr::int(Type::int(cases.width), cases.value(keyword)?)),
        AttrForm::Item(name) => match name.as_str() {
            "llvm.linkage" => among(LINKAGES),
            "llvm.tailcallkind" => among(TAIL_CALLS),
            _ => keyword.contains("cc"),
        }
        .then(|| keyword_item(name, keyword)),
        _ => None,
    }
}

fn parse_keywords(p: &mut Parser, names: &[&str]) -> Result<()> {
    let mut open: Vec<_> = names.iter().filter_map(|name| p.op_def()?.attr(name)).collect();
    while let Some((index, value)) = open
        .iter()
        .enumerate()
        .find_map(|(index, def)| Some((index, case(def, p.token().text)?)))
        .filter(|_| p.at_kind(TokenKind::Word))
    {
        p.bump();
        p.set_attr(&open.remove(index).name, value);
    }
    for def in open {
        let default = case(def, if def.name == "linkage" { "external" } else { "" });
        default.into_iter().for_each(|value| p.set_attr(&def.name, value));
    }
    Ok(())
}

fn keywords(ir: &Ir, op: Op, names: &[&str]) -> Option<String> {
    let mut words = Vec::new();
    for (name, value) in names.iter().filter_map(|name| Some((name, ir.attr(op, name)?))) {
        words.push(match value.kind() {
            AttrKind::Unit => name.trim_end_matches('_').to_owned(),
            AttrKind::Dialect(item, _) => item.text.split(['<', '>']).nth(1)?.trim().to_owned(),
            _ => ir.enum_keywords(op, name)?,
        });
    }
    let is_default = |word: &str| matches!(word, "" | "ccc" | "none") || word == "external" && ir.is(op, "llvm.func");
    Some(join(words.iter().filter(|word| !is_default(word)), " "))
}

fn parse_function(p: &mut Parser) -> Result<()> {
    parse_keywords(p, &FUNCTION_KEYWORDS)?;
    p.symbol_name().map(|name| p.set_attr("sym_name", Attr::string(&name)))?;
    let function::Signature { arguments, inputs, mut results, variadic } = function::parse_signature(p, true)?;
    if results.len() > 1 {
        return Err(p.op_error(Code::Arity, format!("an LLVM function has at most one result, not {}", results.len())));
    }
    results.retain(|ty| !ty.is("llvm.void"));
    p.set_attr("function_type", Attr::of_type(Signature { inputs, results, variadic }.item().into_type()));
    if p.eat("vscale_range") {
        let [low, high] = p.list("()", Parser::integer)?[..] else { return Err(Error::Unsupported) };
        let bounds = format!("minRange = {low} : i32, maxRange = {high} : i32");
        p.set_attr("vscale_range", keyword_item("llvm.vscale_range", &bounds));
    }
    if p.eat("comdat") {
        p.within("()", Parser::attr).map(|selector| p.set_attr("comdat", selector))?;
    }
    p.attr_dict_with_keyword()?;
    function::parse_body(p, &arguments)
}

fn print_function(p: &mut Printer, op: Op) -> Option<()> {
    let Signature { inputs, results, variadic } = Signature::of_function(p.ir, op)?;
    let keywords = keywords(p.ir, op, &FUNCTION_KEYWORDS)?;
    let space = if keywords.is_empty() { "" } else { " " };
    p.text(format_args!("{space}{keywords} {}", Attr::symbol(&p.ir.symbol_name(op)?)));
    function::print_signature(p, op, &inputs, &results, variadic);
    let placed = ["sym_name", "function_type", "arg_attrs", "res_attrs"];
    p.prefixed_attr_dict(" attributes", op, &[placed, FUNCTION_KEYWORDS].concat());
    function::print_body(p, op);
    Some(())
}

/// A string's type goes without saying.
fn parse_global_type(p: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let ty = match p.attrs().get("value").cloned().as_ref().map(Attr::kind) {
        Some(AttrKind::String(bytes, _)) if !p.at(":") => array_item(bytes.len() as i64, Type::int(8)).into_type(),
        _ => p.colon_type()?,
    };
    p.set_attr("global_type", Attr::of_type(ty));
    Ok(())
}

fn print_global_type(p: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    p.ir.attr(op, "global_type").map(|ty| p.text(format_args!(": {ty}")))
}

/// Unlike a region in a declarative format, it gets no implied block or terminator, so `{}` is no initializer at all.
fn parse_initializer(parser: &mut Parser, parts: &mut Parts, _: Arguments) -> Result<()> {
    if !parser.at("{") {
        return Ok(());
    }

    let region = parser.region(&[])?;
    parts.add_region("initializer", region)
}

fn print_initializer(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    if printer.ir.body(op, 0).is_some() {
        printer.region(printer.ir.regions(op)[0], true, None);
    }
    Some(())
}
