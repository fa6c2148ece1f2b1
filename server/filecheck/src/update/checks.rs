//! Replaces the checks that fail, and as few others as it can.
//!
//! It starts with the functions whose checks fail. Where the new text fails too, it takes in the chunk, and then the file.

use super::ownership::{Owned, owned_directives};
use super::prefixes::{Block, Conflict, PrefixChooser};
use crate::generate::{Check, Slot, Subject};
use crate::lines::{comment_start, indentation};
use crate::rewrite::{Origin, Rewrite};
use crate::{ChunkOutline, Invocation, Kind, Test};
use asm::Lexer;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// What one run of FileCheck is given.
pub struct Output {
    /// The index of the test's invocation.
    pub invocation: usize,
    pub text: String,
    /// The test's path as the text may quote it.
    pub path: String,
}

pub struct CheckUpdate<'a> {
    test: &'a Test,
    chunks: &'a [ChunkOutline],
    outputs: &'a [Output],
    owned: Vec<Owned<'a>>,
    /// The slots whose checks are replaced. The start of a chunk is among them only with the rest of the chunk.
    selected: BTreeSet<Slot>,
    /// The origins of the lines of the last text that was made.
    origins: Vec<Origin>,
}

impl<'a> CheckUpdate<'a> {
    pub fn new(test: &'a Test, chunks: &'a [ChunkOutline], outputs: &'a [Output]) -> CheckUpdate<'a> {
        let invocations: Vec<usize> = outputs.iter().map(|output| output.invocation).collect();
        let owned = owned_directives(test, &invocations, chunks);
        let origins = (0..test.lines.count()).map(Origin::Kept).collect();
        let mut update = CheckUpdate { test, chunks, outputs, owned, selected: BTreeSet::new(), origins };

        let checked: BTreeSet<usize> = update.owned.iter().map(|owned| owned.slot.chunk).collect();
        (0..chunks.len()).filter(|chunk| !checked.contains(chunk)).for_each(|chunk| update.select_chunk(chunk));
        update
    }

    fn slots_of(&self, chunk: usize) -> impl Iterator<Item = Slot> + use<> {
        let functions = (0..self.chunks[chunk].functions.len()).map(Some);
        [None].into_iter().chain(functions).map(move |function| Slot { chunk, function })
    }

    fn select_chunk(&mut self, chunk: usize) {
        self.selected.extend(self.slots_of(chunk));
    }

    /// The checks below a label also cover the functions that follow without one.
    fn select_function(&mut self, slot: Slot) {
        let readers_of = |slot: Slot| -> BTreeSet<usize> {
            let own = self.owned.iter().filter(|owned| owned.slot == slot);
            own.flat_map(|owned| owned.readers.iter().copied()).collect()
        };

        let readers = readers_of(slot);
        let following = self.slots_of(slot.chunk).filter(|other| *other > slot);
        let unlabelled: Vec<Slot> = following.take_while(|&other| !readers.is_subset(&readers_of(other))).collect();
        self.selected.extend(unlabelled.into_iter().chain([slot]));
    }

    /// Takes in what fails on these lines of the last text. Without any line, or if they are all taken in already, it
    /// takes in everything. Gives false if there is nothing left to take in.
    pub fn widen(&mut self, failed_lines: &[usize]) -> bool {
        let before = self.selected.clone();

        for origin in failed_lines.iter().filter_map(|&line| self.origins.get(line).copied()).collect::<Vec<_>>() {
            let (Origin::Kept(line) | Origin::InsertedAbove(line)) = origin;
            let owner =
                self.owned.iter().find(|owned| origin == Origin::Kept(owned.directive.line)).map(|owned| owned.slot);
            let offset = self.test.lines.range(line.min(self.test.lines.count() - 1)).start;

            match owner {
                Some(slot) if slot.function.is_some() => self.select_function(slot),
                _ => self
                    .select_chunk(self.chunks.partition_point(|chunk| chunk.range.start <= offset).saturating_sub(1)),
            }
        }

        if self.selected == before {
            (0..self.chunks.len()).for_each(|chunk| self.select_chunk(chunk));
        }
        self.selected != before
    }

    /// For each chunk, how the checks that stay refer to the aliases that they capture.
    fn known_aliases(&self, reader: usize) -> Vec<FxHashMap<String, String>> {
        let mut known = vec![FxHashMap::default(); self.chunks.len()];
        let text = &self.test.text;

        for owned in
            self.owned.iter().filter(|owned| !self.selected.contains(&owned.slot) && owned.readers.contains(&reader))
        {
            let pattern = &owned.directive.pattern;
            let [variable] = &pattern.variables[..] else { continue };
            let Some(definition) = text[variable.block.end..pattern.range.end].trim_start().strip_prefix('=') else {
                continue;
            };

            let sigil = &text[pattern.range.start..variable.block.start];
            if variable.is_definition && matches!(sigil, "" | "#" | "!") {
                let definition = Lexer::new(definition, 0).map(|token| token.text).collect();
                known[owned.slot.chunk].insert(definition, format!("{sigil}[[{}]]", &text[variable.name.clone()]));
            }
        }
        known
    }

    fn invocation(&self, output: &Output) -> &'a Invocation {
        &self.test.invocations[output.invocation]
    }

    /// The test with new checks for what has been taken in. The error says why there can be none.
    pub fn text(&mut self) -> Result<String, String> {
        let generated: Vec<BTreeMap<Slot, Vec<Check>>> = (self.outputs.iter().enumerate())
            .map(|(reader, output)| {
                let known_aliases = &self.known_aliases(reader);
                let invocation = self.invocation(output);
                Subject { output: &output.text, invocation, path: &output.path, known_aliases }.checks(self.chunks)
            })
            .collect();

        let invocations: Vec<&Invocation> = self.outputs.iter().map(|output| self.invocation(output)).collect();
        let mut rewrite = Rewrite::new(self.test);
        for owned in self.owned.iter().filter(|owned| self.selected.contains(&owned.slot)) {
            rewrite.remove_from(owned.directive.name.start);
        }

        // The widest prefixes serve best. Only if that leaves one unused are some checks written with that.
        let mut chooser = PrefixChooser::new(&invocations);
        let mut blocks = self.blocks(&generated, &mut chooser)?;
        let kept = self.test.directives.iter().filter(|directive| !self.is_replaced(directive.line));
        let used: BTreeSet<&str> = kept
            .map(|kept| self.test.prefix_of(kept))
            .chain(blocks.iter().flatten().map(|block| block.prefix))
            .collect();
        chooser.unused = chooser.all().filter(|prefix| !used.contains(prefix)).collect();
        if !chooser.unused.is_empty() {
            blocks = self.blocks(&generated, &mut chooser)?;
        }

        let is_exact = invocations.iter().any(|run| run.matches_full_lines && run.has_strict_whitespace);
        for (line, blocks) in self.places().into_iter().zip(blocks) {
            let indent = if line < self.test.lines.count() { indentation(self.test.line_text(line)) } else { "" };
            rewrite.insert_above(line, comment_lines(&blocks, indent, is_exact));
        }

        let (text, origins) = rewrite.finish();
        self.origins = origins;
        Ok(text)
    }

    fn is_replaced(&self, line: usize) -> bool {
        let index = self.owned.binary_search_by_key(&line, |owned| owned.directive.line);
        index.is_ok_and(|index| self.selected.contains(&self.owned[index].slot))
    }

    /// The blocks of each selected slot.
    fn blocks<'b>(
        &self,
        generated: &'b [BTreeMap<Slot, Vec<Check>>],
        chooser: &mut PrefixChooser<'b>,
    ) -> Result<Vec<Vec<Block<'b>>>, String> {
        let blocks_of = |slot: &Slot| {
            let checks: Vec<&[Check]> =
                generated.iter().map(|run| run.get(slot).map_or(&[][..], Vec::as_slice)).collect();
            chooser.blocks(&checks).map_err(|Conflict(run)| {
                let line = self.test.script.commands[self.invocation(&self.outputs[run]).command].lines[0] + 1;
                format!("the output of the `RUN` line on line {line} differs from another's, and it has no prefix of its own")
            })
        };
        self.selected.iter().map(blocks_of).collect()
    }

    /// For each selected slot, the line above which its checks go.
    fn places(&self) -> Vec<usize> {
        let mut old_places: BTreeMap<Slot, usize> = BTreeMap::new();
        for owned in
            self.owned.iter().filter(|owned| self.test.line_text(owned.directive.line).trim_start().starts_with("//"))
        {
            old_places.entry(owned.slot).or_insert(owned.directive.line);
        }

        // Checks stay where their author has put them, if that keeps them in order.
        let old_place = |slot: &Slot| old_places.get(slot).copied().filter(|_| slot.function.is_some());
        let mut places: Vec<usize> =
            self.selected.iter().map(|slot| old_place(slot).unwrap_or_else(|| self.natural_place(*slot))).collect();

        for (index, slot) in self.selected.iter().enumerate() {
            if slot.function.is_none() && !self.chunks[slot.chunk].functions.is_empty() {
                places[index] = places[index].min(places[index + 1]);
            }
        }
        if places.is_sorted() { places } else { self.selected.iter().map(|slot| self.natural_place(*slot)).collect() }
    }

    /// Right above the function, or the chunk's first line of IR, and above the expectations that point at that.
    fn natural_place(&self, slot: Slot) -> usize {
        let Test { lines, expectations, .. } = self.test;
        let chunk = &self.chunks[slot.chunk];

        let mut line = match slot.function {
            Some(index) => lines.line_of(chunk.functions[index].start),
            None => {
                let own_lines = lines.line_of(chunk.range.start)..lines.line_of(chunk.range.end) + 1;
                let has_ir = |&line: &usize| {
                    let text = self.test.line_text(line);
                    !text[..comment_start(text).unwrap_or(text.len())].trim().is_empty()
                };
                let last = own_lines.end - 1;
                let end =
                    if self.test.line_text(last).is_empty() || last + 1 < lines.count() { last } else { last + 1 };
                own_lines.into_iter().find(has_ir).unwrap_or(end)
            }
        };

        let is_expectation = |line: usize| {
            let is_comment = self.test.line_text(line).trim_start().starts_with("//");
            is_comment && expectations.binary_search_by_key(&line, |expectation| expectation.line).is_ok()
        };
        while line > 0 && is_expectation(line - 1) {
            line -= 1;
        }
        line
    }
}

/// With the patterns in one column. Where white space counts, they follow the colon as they are.
fn comment_lines(blocks: &[Block], indent: &str, is_exact: bool) -> Vec<String> {
    let widest = blocks.iter().map(|block| block.prefix.len()).max().unwrap_or(0) + Kind::Label.suffix().len();

    let mut lines = Vec::new();
    for Block { prefix, checks } in blocks {
        for check in *checks {
            let name = format!("{prefix}{}", check.kind.suffix());
            let padding = if is_exact { check.indent } else { widest - name.len() + 1 + check.indent };
            lines.push(format!("{indent}// {name}:{:padding$}{}", "", check.pattern));
        }
    }
    lines
}
