//! One pass over the lines of a dump, which finds its functions and modules and counts the ops of each.

use super::boundary::{alias_definition, lines, split_name};
use super::fingerprint::{Fingerprint, Style};
use super::{Header, Message, Part, ir_length};
use rustc_hash::FxHashMap;

/// Parts that lie deeper count as ops of the part around them.
pub const PART_DEPTH: usize = 32;
/// The ops that are printed without their dialect. Other bare words, such as `case` and `cond`, continue an op.
const BARE_OPS: [&str; 7] = ["module", "return", "call", "call_indirect", "constant", "yield", "func"];

pub const MODULE: &str = "module";

#[derive(Default)]
pub struct Scan {
    /// `None` for the text above the first header.
    pub header: Option<Header>,
    pub line_count: usize,
    pub parts: Vec<Part>,
    /// One for each part.
    pub contents: Vec<Content>,
    /// The first error message after the IR, and its line.
    pub complaint: Option<(usize, String)>,
}

/// What a part holds outside the parts in it.
#[derive(Default)]
pub struct Content {
    pub op_counts: Vec<(String, usize)>,
    pub fingerprint: u64,
}

struct OpenPart<'a> {
    index: usize,
    indent: usize,
    op_counts: FxHashMap<&'a str, usize>,
    fingerprint: Fingerprint,
}

/// The name of the op that starts the line, and the text after it.
fn op_of(line: &str) -> Option<(&str, &str)> {
    let is_in_results = |byte: u8| byte.is_ascii_alphanumeric() || b"%_$.-:, ".contains(&byte);
    let has_results = line.starts_with('%');

    // A line may also start with an operand, where an op goes on over several.
    let results = if has_results { line.bytes().position(|byte| !is_in_results(byte))? } else { 0 };
    let op = if has_results { line[results..].strip_prefix('=')?.trim_ascii_start() } else { line };

    let (name, rest) = split_name(op.strip_prefix('"').unwrap_or(op));
    let is_named = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
    let is_op = is_named && (has_results || name.contains('.') || BARE_OPS.contains(&name));

    // A module has its dialect only where that is not the default one.
    is_op.then_some((if name == "builtin.module" { MODULE } else { name }, rest))
}

/// `@name` or `@"name"`, from the text after the op's name.
fn symbol_of(rest: &str) -> Option<String> {
    if rest.starts_with('"') {
        let (_, value) = rest.split_once("sym_name = \"")?;
        return Some(format!("@{}", value.split('"').next()?));
    }

    let symbol = rest[rest.find(['@', '(', '%', '{', '<'])?..].strip_prefix('@')?;
    let name = symbol.strip_prefix('"').and_then(|quoted| quoted.split('"').next());
    Some(format!("@{}", name.unwrap_or(split_name(symbol).0)))
}

/// The name of the part that an op starts, if it starts one.
fn part_name(line: &str, op: &str, rest: &str, is_dumped_op: bool) -> Option<String> {
    let may_be_part = !line.starts_with('%') && (line.ends_with('{') || op.ends_with("func"));

    let symbol = if may_be_part { symbol_of(rest) } else { None };
    symbol.or_else(|| (op == MODULE || is_dumped_op).then(|| op.to_owned()))
}

impl Scan {
    /// `text` is one segment of a log.
    pub fn of(text: &str) -> Scan {
        let (ir, rest) = text.split_at(ir_length(text));

        let mut scan = Scan { header: Header::parse(text), ..Scan::default() };
        let lines_before_rest = scan.read_ir(ir);

        let error_of = |line: &str| Message::parse(line).filter(|message| message.is_error);
        let mut numbered = (lines_before_rest..).zip(lines(rest));
        scan.complaint = numbered.find_map(|(number, line)| Some((number, error_of(line)?.text)));
        scan
    }

    /// Gives the number of lines.
    fn read_ir(&mut self, text: &str) -> usize {
        let mut style = Style::of(text);
        let mut open: Vec<OpenPart> = Vec::new();
        let mut number = 0;

        for whole_line in lines(text) {
            number += 1;
            let indent = whole_line.len() - whole_line.trim_ascii_start().len();
            let line = whole_line.trim_ascii();
            if line.is_empty() {
                continue;
            }
            self.line_count = number;

            if open.is_empty()
                && let Some((name, value)) = alias_definition(line)
            {
                style.define_alias(name, value);
                continue;
            }

            let op = op_of(line);
            let name = op.and_then(|(op, rest)| part_name(line, op, rest, self.parts.is_empty()));
            let starts_part = name.is_some() && open.len() < PART_DEPTH;
            if let Some(name) = name.filter(|_| starts_part) {
                style.is_generic |= self.parts.is_empty() && line.starts_with('"');

                let index = self.parts.len();
                open.push(OpenPart { index, indent, op_counts: FxHashMap::default(), fingerprint: Default::default() });
                let kind = op.and_then(|(op, _)| op.rsplit('.').next()).unwrap_or_default().to_owned();
                self.parts.push(Part { name, kind, lines: number - 1..number, end: index + 1 });
                self.contents.push(Content::default());
            }

            let Some(part) = open.last_mut() else { continue };
            part.fingerprint.add(line, &style);
            if let Some((op, _)) = op {
                *part.op_counts.entry(op).or_default() += 1;
            }

            let may_end_part = starts_part || line.starts_with('}') && indent <= part.indent;
            if let Some(part) = open.pop_if(|_| may_end_part && !line.ends_with('{')) {
                self.close(part);
            }
        }

        // A crash may have cut the dump short.
        open.into_iter().for_each(|part| self.close(part));
        number
    }

    fn close(&mut self, open: OpenPart) {
        self.parts[open.index].lines.end = self.line_count;
        self.parts[open.index].end = self.parts.len();

        let op_counts = open.op_counts.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        self.contents[open.index] = Content { op_counts, fingerprint: open.fingerprint.finish() };
    }
}
