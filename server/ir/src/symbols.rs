//! Finds the op behind an `@name`.

use crate::{Ir, Name, Op, PROPERTIES, Traits};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The ops with a `sym_name`, by their parent and name.
#[derive(Clone, Default)]
pub struct SymbolIndex(FxHashMap<(Op, Name), SmallVec<[Op; 1]>>);

impl Ir {
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        let property = || self.attr(op, PROPERTIES)?.as_dictionary()?.get("sym_name");
        self.attr(op, "sym_name").or_else(property)?.as_str().map(Name::new)
    }

    /// The op in which references from `op` are looked up. An unknown op with regions may be a symbol table.
    pub fn symbol_scope(&self, op: Op) -> Option<Op> {
        self.enclosing(op, Traits::SYMBOL_TABLE | Traits::UNKNOWN)
    }
}

impl SymbolIndex {
    pub fn new(ir: &Ir, root: Op) -> SymbolIndex {
        let mut index = SymbolIndex::default();
        ir.walk(root).for_each(|op| index.add(ir, op));
        index
    }

    fn key(ir: &Ir, op: Op) -> Option<(Op, Name)> {
        let name = ir.symbol_name(op)?;
        Some((ir.parent(op)?, name))
    }

    pub fn add(&mut self, ir: &Ir, op: Op) {
        if let Some(key) = SymbolIndex::key(ir, op) {
            let ops = self.0.entry(key).or_default();
            ops.insert(ops.partition_point(|&other| ir.is_before(other, op)), op);
        }
    }

    /// To be called while the op is still in its block.
    pub fn remove(&mut self, ir: &Ir, op: Op) {
        if let Some(key) = SymbolIndex::key(ir, op)
            && let Some(ops) = self.0.get_mut(&key)
        {
            ops.retain(|other| *other != op);
            if ops.is_empty() {
                self.0.remove(&key);
            }
        }
    }

    /// The first op of that name directly in `table`.
    pub fn get(&self, table: Op, name: Name) -> Option<Op> {
        self.0.get(&(table, name))?.first().copied()
    }

    /// The op that `@a::@b` means inside `table`.
    pub fn resolve_in(&self, table: Op, path: &[Name]) -> Option<Op> {
        path.iter().try_fold(table, |table, &name| self.get(table, name))
    }

    /// The op that a reference in `from` means. It looks past unknown ops, which may not be symbol tables.
    pub fn resolve(&self, ir: &Ir, from: Op, path: &[Name]) -> Option<Op> {
        let table = ir.symbol_scope(from)?;
        let outside = || self.resolve(ir, table, path).filter(|_| ir.has(table, Traits::UNKNOWN));
        self.resolve_in(table, path).or_else(outside)
    }
}
