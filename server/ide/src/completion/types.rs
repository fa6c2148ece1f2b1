//! Completes types, with those that the op's operands and its target call for first.

use super::{Completion, CompletionKind, Site};
use crate::template::{Expected, Hole, Match, Role};
use crate::tokens::open_brackets;
use indexmap::IndexSet;
use ir::{FloatFormat, Type};

const CONTAINER_TYPES: &[&str] = &["tensor", "memref", "vector", "complex", "tuple"];
/// The types of this many of the nearest values are offered.
const NEAR_VALUES: usize = 64;

fn scalar_types() -> Vec<Type> {
    let integers = [32, 64, 1, 8, 16].map(Type::int);
    let floats = [FloatFormat::F32, FloatFormat::F64, FloatFormat::F16, FloatFormat::BF16].map(Type::float);

    [&integers[..], &[Type::index()], &floats].concat()
}

fn takes_type(hole: &Hole) -> bool {
    matches!(hole.role, Role::Type { .. } | Role::ResultTypes)
}

impl Site<'_> {
    pub(super) fn follows_colon_or_arrow(&self) -> bool {
        self.before.iter().any(|token| matches!(token.text.as_str(), ":" | "->"))
    }

    fn is_type_position(&self, matched: &Match) -> bool {
        let previous = self.before.last().map_or("", |token| token.text.as_str());
        let is_annotation = matches!(previous, ":" | "->");
        let has_lost_track = matched.expected.is_empty() && self.follows_colon_or_arrow();
        let declares = |hole: &Hole| matches!(hole.role, Role::Declarations);

        is_annotation || has_lost_track || matched.holes().any(|(hole, _)| takes_type(hole) || declares(hole))
    }

    /// Whether the word is a parameter of another type, such as its element type.
    fn is_in_angle_brackets(&self) -> bool {
        open_brackets(&self.before).pop().is_some_and(|index| self.before[index].text == "<")
    }

    /// The types of the operands that have been typed in a hole, or in any if `hole` is `None`.
    fn operand_types(&self, matched: &Match, hole: Option<&str>) -> Vec<Type> {
        let Some(typed) = &self.op else { return Vec::new() };
        let type_at = |index: usize| self.type_of_use(&typed.tokens[index..]);

        match hole {
            Some(hole) => {
                let in_hole = matched.operands.iter().filter(|(_, name)| *name == hole);
                in_hole.map_while(|&(index, _)| type_at(index)).collect()
            }
            None => (0..typed.tokens.len()).filter_map(type_at).take(NEAR_VALUES).collect(),
        }
    }

    /// The types that are known to belong at the cursor and after it, in one list.
    fn due_types(&self, matched: &Match, hole: Option<(&Hole, &Expected)>) -> Vec<Type> {
        if let Some(wanted) = self.wanted() {
            return wanted.types.get(wanted.index..).unwrap_or_default().to_vec();
        }

        match hole {
            Some((Hole { role: Role::Type { of: Some(of), .. }, .. }, expected)) => {
                self.operand_types(matched, Some(of)).into_iter().skip(expected.index).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn types(&self) -> Vec<Completion> {
        let matched = self.matched();
        let is_parameter = self.is_in_angle_brackets();
        if !self.is_type_position(&matched) || self.cases_of_dialect_attribute().is_some() {
            return Vec::new();
        }

        let hole = matched.holes().find(|(hole, _)| takes_type(hole));
        let due = if is_parameter { Vec::new() } else { self.due_types(&matched, hole) };

        let near = self.visible_values().take(NEAR_VALUES).map(|value| self.view.ir().ty(value));
        let known = due.iter().copied().chain(self.operand_types(&matched, None)).chain(near);
        let known = known.filter(|ty| !ty.is_unknown()).map(|ty| if is_parameter { ty.element() } else { ty });
        let mut types: IndexSet<Type> = known.chain(scalar_types()).collect();

        if let Some((Hole { role: Role::Type { group: Some(group), .. }, .. }, _)) = hole.filter(|_| !is_parameter) {
            types.sort_by_cached_key(|&ty| group.constraint.rejects_type(ty));
        }

        let mut labels: Vec<String> = types.into_iter().map(|ty| self.view.spelling_of(ty)).collect();
        let has_more_types = self.after.first().is_some_and(|next| next.text == ",");
        if due.len() > 1 && !has_more_types {
            labels.insert(0, ir::join(due.iter().map(|&ty| self.view.spelling_of(ty)), ", "));
        }

        let complete = labels.into_iter().map(|label| Completion::new(CompletionKind::Type, label, ""));
        complete.chain(CONTAINER_TYPES.iter().map(|name| self.container(name))).collect()
    }

    fn container(&self, name: &str) -> Completion {
        let mut item = Completion::new(CompletionKind::Type, name, "");

        let has_parameters = self.after.first().is_some_and(|next| next.text == "<");
        item.snippet = (!has_parameters).then(|| format!("{name}<$1>"));
        item
    }
}
