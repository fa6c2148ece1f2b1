//! The ops that map and allocate memory on a device.

use super::cases::parse_bare_case;
use crate::Registry;
use crate::support::clauses::listed;
use crate::support::directives::Arguments;
use asm::{Error, Parser, Parts, Printer, Result};
use ir::{Attr, Op, Type, join};
use ods::Defined;
use ops::omp::{MapInfo, TargetAllocmem};

const FLAGS: &str = "omp.clause_map_flags";

/// The keywords of `map_clauses` that are not the names of the flags which they set.
const KEYWORDS: [(&str, &str); 3] = [("tofrom", "to|from"), ("delete", "del"), ("private", "priv")];

pub fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.directive("omp.MapClause", parse_flags, print_flags);
    syntax.directive("omp.CaptureType", parse_capture, print_capture);
    syntax.directive("omp.MembersIndex", parse_member_indices, print_member_indices);

    syntax.format(
        TargetAllocmem::NAME,
        "$device `:` type($device) `,` $in_type (`(` $typeparams^ `:` type($typeparams) `)`)? (`,` $shape^)? attr-dict",
    );
    syntax.infer(TargetAllocmem::NAME, |_, parts| parts.set_type(TargetAllocmem::SHAPE, Type::index()));
}

/// `always, tofrom`. As in MLIR, a word that names no flag is ignored.
fn parse_flags(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let mut flags = vec!["none"];
    for word in parser.separated(Parser::keyword)? {
        let flag = KEYWORDS.iter().find(|(keyword, _)| *keyword == word).map_or(word, |(_, flag)| flag);
        if ods::built_in().enum_attr(FLAGS, flag).is_some() {
            flags.push(flag);
        }
    }

    let flags = ods::built_in().enum_attr(FLAGS, &flags.join("|")).ok_or(Error::Unsupported)?;
    parser.set_attr(MapInfo::MAP_TYPE, flags);
    Ok(())
}

fn print_flags(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let flags = printer.ir.enum_keywords(op, MapInfo::MAP_TYPE)?.replace("to|from", "tofrom");

    printer.text(join(flags.split('|').map(keyword_of), ", "));
    Some(())
}

fn keyword_of(flag: &str) -> &str {
    KEYWORDS.iter().find(|(_, named)| *named == flag).map_or(flag, |(keyword, _)| keyword)
}

fn parse_capture(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let kind = parse_bare_case(parser, "omp.variable_capture_kind")?;
    parser.set_attr(MapInfo::MAP_CAPTURE_TYPE, kind);
    Ok(())
}

fn print_capture(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    printer.text(printer.ir.enum_keywords(op, MapInfo::MAP_CAPTURE_TYPE)?);
    Some(())
}

/// `[0, 1], [2]`: the path to each member.
fn parse_member_indices(parser: &mut Parser, _: &mut Parts, _: Arguments) -> Result<()> {
    let paths = parser.separated(|parser| parser.list("[]", Parser::integer))?;
    parser.set_attr(MapInfo::MEMBERS_INDEX, Attr::array(paths.iter().map(|path| Attr::int_list(path))));
    Ok(())
}

fn print_member_indices(printer: &mut Printer, op: Op, _: Arguments) -> Option<()> {
    let paths: Vec<Vec<i64>> =
        listed(printer.ir, op, MapInfo::MEMBERS_INDEX).iter().map(Attr::to_ints).collect::<Option<_>>()?;
    if paths.is_empty() {
        return None;
    }

    printer.separated(paths, |printer, path| printer.text(format_args!("[{}]", join(path, ", "))));
    Some(())
}
