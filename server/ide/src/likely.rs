//! The values and type names that someone who writes at a place most likely means.

use crate::document::ChunkView;
use ir::{Op, Type, Value};

/// The most values that are looked at for one of a wanted type.
pub const SEARCHED_VALUES: usize = 1000;

impl ChunkView<'_> {
    /// The named values that an op at the offset can use, nearest first. The op that holds the offset is left out.
    pub(crate) fn values_at(&self, offset: u32, own_op: Option<Op>) -> impl Iterator<Item = Value> {
        let unit = self.unit();
        let ir = self.ir();
        let region = self.region_at(offset);

        let mut around = unit.op_before(offset).into_iter().flat_map(|op| ir.ancestors(op));
        let previous = around.find(|&op| ir.region_of(op) == Some(region));

        let (nearest, anchor): (&[Value], _) = match (own_op, previous) {
            (Some(op), _) => (&[], Some(op)),
            (None, Some(previous)) => (ir.results(previous), Some(previous)),
            // The cursor is at the start of its region.
            (None, None) => {
                let arguments = ir.entry(region).map_or(&[][..], |entry| ir.args(entry));
                let owner = ir.region_op(region).filter(|&owner| !ir.has(owner, ir::Traits::ISOLATED));
                (arguments, owner)
            }
        };

        let further = anchor.into_iter().flat_map(|op| unit.visible_values(op));
        nearest.iter().copied().chain(further).filter(|&value| ir.value_name(value).is_some())
    }

    /// For each type, the latest of the values that has it. Where a type repeats, the values differ if they can.
    pub(crate) fn likely_values(
        &self,
        nearest_first: impl Iterator<Item = Value>,
        types: &[Type],
    ) -> Vec<Option<Value>> {
        let ir = self.ir();
        let mut values: Vec<Value> = nearest_first.take(SEARCHED_VALUES).collect();

        // An op's results come in their own order, though its last one is the latest.
        for siblings in values.chunk_by_mut(|&value, &next| ir.owner(value) == ir.owner(next)) {
            siblings.reverse();
        }

        let mut chosen = vec![None; types.len()];
        for (index, &ty) in types.iter().enumerate().rev() {
            let Some(position) = values.iter().position(|&value| ir.ty(value) == ty) else { continue };
            chosen[index] = Some(values[position]);
            values[position..].rotate_left(1);
        }

        chosen
    }

    pub(crate) fn name_or_placeholder(&self, value: Option<Value>) -> String {
        let name = value.and_then(|value| self.ir().value_name(value));
        name.map_or_else(|| "%value".into(), |name| name.to_string())
    }

    /// The type as the file would write it: by its first alias, if it has one and is no scalar.
    pub(crate) fn spelling_of(&self, ty: Type) -> String {
        if ty.is_int_or_index() || ty.is_float() {
            return ty.to_string();
        }

        let aliases = self.unit().aliases.iter().filter(|(name, _)| name.starts_with('!'));
        let first = aliases.filter(|(_, alias)| alias.value.as_type() == Some(ty)).min_by_key(|(_, alias)| alias.name);
        first.map_or_else(|| ty.to_string(), |(name, _)| name.to_string())
    }
}
