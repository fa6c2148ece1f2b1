//! Writes checks for a program's output: a label for each function, every op on its line, and a capture for each value.

mod names;
mod patterns;
mod printed;

use crate::{ChunkOutline, Invocation, Kind};
use names::Namer;
use patterns::PatternWriter;
use printed::{PrintedFunction, PrintedLine};
use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp};
use std::collections::BTreeMap;

const SPLIT_MARKER: &str = "// -----";

/// Past this many columns, each argument of a function gets a line of its own.
const HEADER_COLUMNS: usize = 90;

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Check {
    pub kind: Kind,
    pub indent: usize,
    pub pattern: String,
}

/// A place in the test where checks go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Slot {
    pub chunk: usize,
    /// `None` for the start of the chunk.
    pub function: Option<usize>,
}

/// What a run of FileCheck is given, and how it is to be checked.
pub struct Subject<'a> {
    pub output: &'a str,
    pub invocation: &'a Invocation,
    /// The test's path as the output may quote it.
    pub path: &'a str,
    /// For each chunk, how the checks that stay refer to an alias, by the alias's definition without white space.
    pub known_aliases: &'a [FxHashMap<String, String>],
}

impl Subject<'_> {
    /// The checks, each with the part of the input that its output came from.
    pub fn checks(&self, chunks: &[ChunkOutline]) -> BTreeMap<Slot, Vec<Check>> {
        let lines: Vec<&str> = self.output.lines().collect();
        let parts: Vec<&[&str]> = lines.split(|line| line.trim() == SPLIT_MARKER).collect();

        let mut checks = BTreeMap::new();
        if parts.len() == chunks.len() {
            for (index, part) in parts.into_iter().enumerate() {
                self.add_checks(part, chunks, index..index + 1, &mut checks);
            }
        } else {
            // A later program of the pipeline has merged the chunks, or the first has not split them.
            self.add_checks(&parts.concat(), chunks, 0..chunks.len(), &mut checks);
        }
        checks
    }

    fn add_checks(
        &self,
        output: &[&str],
        chunks: &[ChunkOutline],
        indices: std::ops::Range<usize>,
        checks: &mut BTreeMap<Slot, Vec<Check>>,
    ) {
        let first_chunk = indices.start;
        let slots_of = |chunk: usize| (0..chunks[chunk].functions.len()).map(move |index| (chunk, index));
        let inputs: Vec<(usize, usize)> = indices.flat_map(slots_of).collect();
        let input_names: Vec<&str> =
            inputs.iter().map(|&(chunk, index)| chunks[chunk].functions[index].name.as_str()).collect();

        let lines = printed::lines(output, self.invocation.matches_full_lines);
        let functions = printed::functions(&lines, &input_names);
        let partners = partners(&input_names, &functions);

        let mut writer = PatternWriter::new(&lines, self.path, &self.known_aliases[first_chunk]);
        let mut outer_namer = Namer::new(&chunks[first_chunk].other_ops, &[], !functions.is_empty());
        let mut slot = Slot { chunk: first_chunk, function: None };
        let mut next_line = 0;

        for (function, partner) in functions.iter().zip(partners) {
            let between = self.outer_checks(&lines, next_line..function.lines.start, &mut writer, &mut outer_namer);
            checks.entry(slot).or_default().extend(between);

            // A function that is new, or has moved, is checked after the one that precedes it in the output.
            if let Some((chunk, index)) = partner.map(|partner| inputs[partner]) {
                slot = Slot { chunk, function: Some(index) };
            }
            let namesake = partner.or_else(|| input_names.iter().position(|name| *name == function.name));
            let input_ops = namesake.map_or(&[][..], |at| &chunks[inputs[at].0].functions[inputs[at].1].ops);

            let own_lines = &lines[function.lines.clone()];
            let mut namer = Namer::new(input_ops, own_lines, false);
            checks.entry(slot).or_default().extend(self.function_checks(own_lines, function, &mut writer, &mut namer));
            next_line = function.lines.end;
        }

        let rest = self.outer_checks(&lines, next_line..lines.len(), &mut writer, &mut outer_namer);
        checks.entry(slot).or_default().extend(rest);
    }

    /// For the lines outside functions: aliases, globals, the headers of modules, and whatever is no IR.
    fn outer_checks<'a>(
        &self,
        lines: &[PrintedLine<'a>],
        range: std::ops::Range<usize>,
        writer: &mut PatternWriter<'a>,
        namer: &mut Namer,
    ) -> Vec<Check> {
        let mut checks = Vec::new();
        let mut follows_check = false;

        for index in range {
            let line = &lines[index];
            let pattern = writer.pattern(line, namer);

            // The module that MLIR puts around the input says nothing, unless it is empty.
            let is_wrapper = line.text == "module {" && lines.get(index + 1).is_some_and(|next| next.text != "}");
            if line.is_blank() || is_wrapper || (line.text == "}" && !follows_check) {
                follows_check = false;
                continue;
            }

            // The order of aliases is that of their uses, which a test should not have to follow.
            let is_alias = line.defined_alias().is_some();
            let kind = match follows_check {
                _ if is_alias => Kind::Dag,
                true => Kind::Next,
                false => Kind::Plain,
            };
            checks.push(self.check(kind, line, line.indent.saturating_sub(2), pattern));
            follows_check = !is_alias;
        }
        checks
    }

    fn function_checks<'a>(
        &self,
        lines: &[PrintedLine<'a>],
        function: &PrintedFunction,
        writer: &mut PatternWriter<'a>,
        namer: &mut Namer,
    ) -> Vec<Check> {
        let header = &lines[0];
        let mut checks = self.header_checks(header, function, writer, namer);
        let mut kind = Kind::Next;

        for line in &lines[1..] {
            if line.is_blank() {
                kind = Kind::Plain;
                continue;
            }

            checks.push(self.check(kind, line, line.indent.saturating_sub(header.indent), writer.pattern(line, namer)));
            kind = Kind::Next;
        }
        checks
    }

    /// A label can have no captures, so it ends after the function's name if the header has any.
    fn header_checks<'a>(
        &self,
        header: &PrintedLine<'a>,
        function: &PrintedFunction,
        writer: &mut PatternWriter<'a>,
        namer: &mut Namer,
    ) -> Vec<Check> {
        let mut pieces = writer.pieces(header, namer, function.label_length);
        let has_capture = |piece: &String| piece.contains("[[");

        if !pieces.iter().any(has_capture) {
            return vec![self.check(Kind::Label, header, 0, pieces.concat())];
        }
        if has_capture(&pieces[0]) || self.invocation.matches_full_lines {
            return vec![self.check(Kind::Plain, header, 0, pieces.concat())];
        }

        let label = pieces.remove(0);
        if pieces.iter().map(String::len).sum::<usize>() <= HEADER_COLUMNS {
            pieces = vec![pieces.concat()];
        }

        let same = pieces.iter().map(|piece| piece.trim()).filter(|piece| !piece.is_empty());
        let same = same.map(|piece| self.check(Kind::Same, header, 4, piece.to_owned()));
        [self.check(Kind::Label, header, 0, label)].into_iter().chain(same).collect()
    }

    fn check(&self, kind: Kind, line: &PrintedLine, indent: usize, pattern: String) -> Check {
        let counts_indentation = self.invocation.matches_full_lines && self.invocation.has_strict_whitespace;
        Check { kind, indent: if counts_indentation { line.indent } else { indent }, pattern }
    }
}

/// For each printed function, the index of the input's function that it stands for. The indices ascend.
fn partners(input_names: &[&str], functions: &[PrintedFunction]) -> Vec<Option<usize>> {
    let printed_names: Vec<&str> = functions.iter().map(|function| function.name).collect();
    let mut partners = vec![None; functions.len()];

    for operation in similar::capture_diff_slices(Algorithm::Myers, input_names, &printed_names) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            (0..len).for_each(|step| partners[new_index + step] = Some(old_index + step));
        }
    }
    partners
}
