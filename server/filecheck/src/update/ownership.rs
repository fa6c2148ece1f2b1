//! Which part of the input each of a test's directives is about.

use crate::generate::Slot;
use crate::{ChunkOutline, Directive, Kind, Test};

/// The function of the chunk that a label names, in full or by the start of its name.
fn labelled_function(label: &str, chunk: &ChunkOutline) -> Option<usize> {
    let is_name_part = |letter: char| letter.is_ascii_alphanumeric() || "_.$".contains(letter);
    let from_name = label.split_once('@').map_or(label, |(_, rest)| rest);
    let mut words = from_name.split(|letter| !is_name_part(letter)).filter(|word| !word.is_empty());
    let name = if label.contains('@') { words.next()? } else { words.next_back()? };

    let names = || chunk.functions.iter().map(|function| &function.name);
    names().position(|own| own == name).or_else(|| names().position(|own| own.starts_with(name)))
}

/// A directive that one of the invocations reads.
pub struct Owned<'a> {
    pub directive: &'a Directive,
    /// The function of the last label above it in its chunk, or else the chunk's start.
    pub slot: Slot,
    /// Which of the invocations read it.
    pub readers: Vec<usize>,
}

/// `invocations` are indices of the test's. Directives outside `chunks` are left out.
pub fn owned_directives<'a>(test: &'a Test, invocations: &[usize], chunks: &[ChunkOutline]) -> Vec<Owned<'a>> {
    let mut owned = Vec::new();
    let mut labels = vec![None::<Slot>; invocations.len()];

    for directive in &test.directives {
        let chunk = chunks.partition_point(|chunk| chunk.range.end <= directive.name.start);
        let reads = |&reader: &usize| test.invocations[invocations[reader]].has_prefix(test.prefix_of(directive));
        let readers: Vec<usize> = (0..invocations.len()).filter(reads).collect();

        let is_inside = chunks.get(chunk).is_some_and(|chunk| chunk.range.contains(&directive.name.start));
        if !is_inside || readers.is_empty() {
            continue;
        }

        if directive.kind == Kind::Label {
            let function = labelled_function(&test.text[directive.pattern.range.clone()], &chunks[chunk]);
            readers.iter().for_each(|&reader| labels[reader] = Some(Slot { chunk, function }));
        }

        let slot = labels[readers[0]].filter(|slot| slot.chunk == chunk).unwrap_or(Slot { chunk, function: None });
        owned.push(Owned { directive, slot, readers });
    }
    owned
}
