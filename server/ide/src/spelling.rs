//! Finds the names that a misspelt one may have meant.

use crate::document::ChunkView;
use asm::{misspelt_dialects, typo_distance};
use ir::{Name, Op, Type};
use ods::DialectSet;
use rustc_hash::FxHashMap;

/// The candidates that are near `written`, nearest first. Equally near ones keep their order.
pub fn near_names<T>(written: &str, candidates: impl Iterator<Item = (String, T)>) -> Vec<(String, T)> {
    let distance = |(name, item): (String, T)| Some((typo_distance(written, &name)?, name, item));
    let mut near: Vec<_> = candidates.filter_map(distance).collect();

    near.sort_by_key(|(distance, ..)| *distance);
    near.into_iter().map(|(_, name, item)| (name, item)).collect()
}

/// The ops near each unknown name. A file tends to repeat its unknown ops, so each name is looked up once.
#[derive(Default)]
pub struct NearOps(FxHashMap<Name, Vec<&'static str>>);

impl NearOps {
    fn near(&mut self, dialects: DialectSet, written: Name) -> &[&'static str] {
        self.0.entry(written).or_insert_with(|| {
            // An op that does not fit its definition is no typo.
            let Some((dialect, name)) = written.split_once('.').filter(|_| dialects.lookup(&written).is_none()) else {
                return Vec::new();
            };
            let ops = match dialects.has_dialect(dialect) {
                true => dialects.op_names(dialect),
                false => misspelt_dialects(dialects, dialect).flat_map(|known| dialects.op_names(known)).collect(),
            };

            // Where only the dialect is misspelt, nothing else needs to change.
            let own_name = |op: &'static str| op.split_once('.').map_or(op, |(_, name)| name);
            if ops.iter().any(|&op| own_name(op) == name) {
                return ops.into_iter().filter(|&op| own_name(op) == name).collect();
            }

            let candidates = ops.into_iter().map(|op| (own_name(op).to_owned(), op));
            near_names(name, candidates).into_iter().map(|(_, op)| op).collect()
        })
    }
}

/// Whether the op that is called `name` could take operands of these types.
fn accepts(dialects: DialectSet, name: &str, types: &[Type]) -> bool {
    let Some(definition) = dialects.definition(name) else { return false };
    let Some(ranges) = ods::split_groups(&definition.operands, types.len(), None) else { return false };

    let mut groups = definition.operands.iter().zip(ranges);
    groups.all(|(group, range)| types[range].iter().all(|&ty| !group.constraint.rejects_type(ty)))
}

impl ChunkView<'_> {
    /// What an unknown op may have meant, spelt for its place. Those that accept its operands come first.
    pub(crate) fn op_corrections(&self, op: Op, near_ops: &mut NearOps) -> Vec<&'static str> {
        let ir = self.ir();
        let written = ir.kind(op).name;

        // A name without a dot is in the dialect of its region.
        let default_dialect = ir.region_of(op).map_or("", |region| self.unit().default_dialect(region));
        let prefix = if written.contains('.') { String::new() } else { format!("{default_dialect}.") };

        let types: Vec<Type> = ir.operands(op).iter().map(|&operand| ir.ty(ir.origin(operand))).collect();
        let mut names = near_ops.near(self.dialects(), Name::new(&format!("{prefix}{written}"))).to_vec();
        names.sort_by_cached_key(|name| !accepts(self.dialects(), name, &types));

        names.into_iter().map(|name| name.strip_prefix(&prefix).unwrap_or(name)).collect()
    }
}
