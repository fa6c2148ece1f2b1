//! The types that only the compiler can tell, on hover and in hints.

use super::Verdict;
use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, code_block, shortened};
use crate::{Document, Hint, HintKind, Hover, TextRange};
use ir::Value;

const HINT_BYTES: usize = 48;
const HOVER_BYTES: usize = 1500;

impl Verdict {
    fn types_at(&self, name_end: usize) -> Option<&[String]> {
        let index = self.types.binary_search_by_key(&name_end, |(offset, _)| *offset).ok()?;
        Some(&self.types[index].1)
    }
}

impl ChunkView<'_> {
    /// The values that are defined at an op's name, or by a name of their own.
    fn values_defined_at(&self, offset: usize) -> Vec<Value> {
        let offset = self.boundary(offset.saturating_sub(self.start));

        match self.target_at(offset) {
            Some((Target::Op(op), _)) => self.ir().results(op).to_vec(),
            Some((Target::Value(value), span)) if self.unit().definition_span(value) == Some(span) => vec![value],
            _ => Vec::new(),
        }
    }

    fn has_unread_types(&self) -> bool {
        let (unit, ir) = (self.unit(), self.ir());
        ir.walk(unit.root).flat_map(|op| unit.defined_values(op)).any(|(value, _)| ir.ty(value).is_unknown())
    }

    /// Those of the compiler's types that tell us something new.
    pub(super) fn new_types(&self, types: Vec<(usize, Vec<String>)>) -> Vec<(usize, Vec<String>)> {
        let mut by_name: std::collections::BTreeMap<usize, Vec<String>> = std::collections::BTreeMap::new();

        for (offset, types) in types {
            // A parser may make more ops at the place of the one that is written. That one comes last.
            let values = self.values_defined_at(offset);
            if values.len() != types.len() || !values.iter().any(|&value| self.ir().ty(value).is_unknown()) {
                continue;
            }

            let name_end = |value: Value| self.unit().definition_span(value).map(|span| self.range(span).end);
            let named: Vec<(usize, String)> =
                values.into_iter().zip(types).filter_map(|(value, ty)| Some((name_end(value)?, ty))).collect();
            for group in named.chunk_by(|one, other| one.0 == other.0) {
                by_name.insert(group[0].0, group.iter().map(|(_, ty)| ty.clone()).collect());
            }
        }
        by_name.into_iter().collect()
    }
}

impl Document {
    /// Whether the compiler could tell us the type of some value.
    pub fn has_unread_types(&self) -> bool {
        self.views().any(|view| view.has_unread_types())
    }

    /// For a value whose type only the compiler can tell.
    pub(crate) fn compiler_hover(&self, offset: usize) -> Option<Hover> {
        let verdict = self.verdict.as_ref()?;
        let (view, offset) = self.view_at(offset);
        let (Target::Value(value), span) = view.target_at(offset)? else { return None };

        let definition = view.unit().definition_span(value).filter(|_| view.ir().ty(value).is_unknown())?;
        let types = verdict.types_at(view.range(definition).end)?;

        let members =
            view.group_of(value).into_iter().zip(types).filter(|(member, _)| *member == value || span == definition);
        let typed = members.filter_map(|(member, ty)| Some(format!("{}: {ty}", view.ir().value_name(member)?)));
        let quoted = code_block(&shortened(&ir::join(typed, "\n"), HOVER_BYTES));
        Some(Hover {
            range: view.range(span),
            markdown: format!("{quoted}\n\nAs {} reads it.", code(&verdict.program)),
        })
    }

    /// The types that only the compiler can tell, where the value's line does not show them.
    pub(crate) fn compiler_hints(&self, range: &TextRange) -> Vec<Hint> {
        let Some(verdict) = &self.verdict else { return Vec::new() };
        let rope = self.file.rope();

        let hint = |(offset, types): &(usize, Vec<String>)| {
            let line: String = rope.line(rope.byte_to_line(*offset)).chars().take(HOVER_BYTES).collect();
            let text = shortened(&format!(": {}", types.join(", ")), HINT_BYTES);

            types.iter().any(|ty| !line.contains(ty)).then_some(Hint { offset: *offset, kind: HintKind::Dims, text })
        };

        let first = verdict.types.partition_point(|(offset, _)| *offset < range.start);
        verdict.types[first..].iter().take_while(|(offset, _)| *offset <= range.end).filter_map(hint).collect()
    }
}
