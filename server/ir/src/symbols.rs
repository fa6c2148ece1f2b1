//! Finds the op behind an `@name`, and the ops that mention one.

use crate::{Definitions, Ir, Name, Op, PROPERTIES, Traits};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::sync::OnceLock;

#[derive(Clone, Default)]
pub struct SymbolIndex {
    /// The ops with a `sym_name`, by their parent and name.
    symbols: FxHashMap<(Op, Name), SmallVec<[Op; 1]>>,
    /// Gathered when they are first asked for, and from then on kept up to date.
    mentions: OnceLock<FxHashMap<Name, FxHashSet<Op>>>,
}

impl<D: Definitions> Ir<D> {
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        let property = || self.attr(op, PROPERTIES)?.as_dictionary()?.get("sym_name");
        self.attr(op, "sym_name").or_else(property)?.as_str().map(Name::new)
    }

    /// The reference in the op's `callee` attribute.
    pub fn callee_path(&self, op: Op) -> Option<&[Name]> {
        self.attr(op, "callee")?.as_symbol()
    }

    /// Visits the last name of each reference in the op's attributes.
    pub fn for_each_mention(&self, op: Op, mut visit: impl FnMut(Name)) {
        for (_, attr) in self.attrs(op).iter() {
            attr.for_each_symbol(&mut |path| path.last().copied().into_iter().for_each(&mut visit));
        }
    }

    /// The op in which references from `op` are looked up. An unknown op with regions may be a symbol table.
    pub fn symbol_scope(&self, op: Op) -> Option<Op> {
        self.enclosing(op, Traits::SYMBOL_TABLE | Traits::UNKNOWN)
    }
}

impl SymbolIndex {
    pub fn new(ir: &Ir<impl Definitions>, root: Op) -> SymbolIndex {
        let mut index = SymbolIndex::default();
        ir.walk(root).for_each(|op| index.add(ir, op));
        index
    }

    fn key(ir: &Ir<impl Definitions>, op: Op) -> Option<(Op, Name)> {
        let name = ir.symbol_name(op)?;
        Some((ir.parent(op)?, name))
    }

    pub fn add(&mut self, ir: &Ir<impl Definitions>, op: Op) {
        if let Some(mentions) = self.mentions.get_mut() {
            ir.for_each_mention(op, |name| _ = mentions.entry(name).or_default().insert(op));
        }
        if let Some(key) = SymbolIndex::key(ir, op) {
            let ops = self.symbols.entry(key).or_default();
            ops.insert(ops.partition_point(|&other| ir.is_before(other, op)), op);
        }
    }

    /// To be called while the op is still in its block.
    pub fn remove(&mut self, ir: &Ir<impl Definitions>, op: Op) {
        if let Some(mentions) = self.mentions.get_mut() {
            ir.for_each_mention(op, |name| _ = mentions.get_mut(&name).map(|ops| ops.remove(&op)));
        }
        if let Some(key) = SymbolIndex::key(ir, op)
            && let Some(ops) = self.symbols.get_mut(&key)
        {
            ops.retain(|other| *other != op);
            if ops.is_empty() {
                self.symbols.remove(&key);
            }
        }
    }

    /// The ops in the chunk of `inside` that refer to any symbol of that name. An op's attributes must not change while
    /// it is in the index.
    pub fn mentions(&self, ir: &Ir<impl Definitions>, inside: Op, name: Name) -> impl Iterator<Item = Op> {
        let mentions = self.mentions.get_or_init(|| {
            let mut mentions = FxHashMap::<Name, FxHashSet<Op>>::default();
            for op in ir.walk(ir.ancestors(inside).last().unwrap_or(inside)) {
                ir.for_each_mention(op, |name| _ = mentions.entry(name).or_default().insert(op));
            }
            mentions
        });
        mentions.get(&name).into_iter().flatten().copied()
    }

    /// The first op of that name directly in `table`.
    pub fn get(&self, table: Op, name: Name) -> Option<Op> {
        self.symbols.get(&(table, name))?.first().copied()
    }

    /// The op that `@a::@b` means inside `table`.
    pub fn resolve_in(&self, table: Op, path: &[Name]) -> Option<Op> {
        path.iter().try_fold(table, |table, &name| self.get(table, name))
    }

    /// The op that a reference in `from` means. It looks past unknown ops, which may not be symbol tables.
    pub fn resolve(&self, ir: &Ir<impl Definitions>, from: Op, path: &[Name]) -> Option<Op> {
        let table = ir.symbol_scope(from)?;
        let outside = || self.resolve(ir, table, path).filter(|_| ir.has(table, Traits::UNKNOWN));
        self.resolve_in(table, path).or_else(outside)
    }
}
