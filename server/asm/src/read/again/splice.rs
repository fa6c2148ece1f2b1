//! Puts new ops in the place of old ones, and binds again the names that this touches.

use super::{Changes, Splice};
use crate::Unit;
use crate::scope::Scope;
use ir::{Block, Name, Op, Region};
use rustc_hash::FxHashSet;

/// A result's name, and how sure we are that it is defined. That decides whether another of the name clashes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Definition {
    name: Name,
    is_certain: bool,
}

impl Unit {
    /// Handles to the old ops stay safe until `Ir::recycle`.
    pub fn splice(&mut self, splice: Splice) -> Changes {
        let Splice { old, new, position, block, header, span, redefinition, .. } = splice;
        if let Some(redefinition) = redefinition {
            self.finish_redefinition(redefinition, span.start..span.end);
        }

        let old_edges = self.edges(block, &old);
        let old_definitions = self.definitions_by(&old);
        let mut affected = self.users_and_neighbours(&old);

        let all_old: Vec<Op> = old.iter().flat_map(|&root| self.ir.walk(root)).collect();
        for op in all_old {
            self.undeclare(op);
        }
        self.discard(&old);

        for &op in &new {
            self.ir.insert(op, position);
        }
        let arguments = header.as_ref().map(|header| (header.op, self.replace_header(header, &mut affected)));
        self.bind(&new);

        if old.is_empty() {
            affected.extend(self.users_and_neighbours(&new));
        }

        let new_definitions = self.definitions_by(&new);
        for definition in old_definitions.union(&new_definitions) {
            let is_kept = old_definitions.contains(definition) && new_definitions.contains(definition);
            self.add_affected_by_name(block, definition.name, is_kept, &mut affected);
        }

        affected.retain(|&op| self.ir.is_live(op));
        for &op in &affected {
            self.bind_operands(op);
        }

        if let Some((op, arguments)) = arguments
            && let Some(entry) = self.ir.body(op, 0)
        {
            self.ir.set_args(entry, &arguments);
        }

        let rewired = if old_edges == self.edges(block, &new) { None } else { self.ir.block_region(block) };
        Changes { added: new, reheaded: header.map(|header| header.op), affected, rewired }
    }

    /// The successors of the ops, and those of their block.
    fn edges(&self, block: Block, ops: &[Op]) -> (Vec<Block>, Vec<Block>) {
        let of_ops = ops.iter().flat_map(|&op| self.ir.successors(op)).copied().collect();
        (of_ops, self.ir.block_successors(block).to_vec())
    }

    fn definitions_by(&self, ops: &[Op]) -> FxHashSet<Definition> {
        let definition =
            |&result| Some(Definition { name: self.ir.value_name(result)?.name, is_certain: self.is_certain(result) });
        ops.iter().flat_map(|&op| self.ir.results(op)).filter_map(definition).collect()
    }

    fn users_and_neighbours(&self, ops: &[Op]) -> FxHashSet<Op> {
        let ir = &self.ir;

        let users = ops.iter().flat_map(|&op| ir.results(op)).flat_map(|&result| ir.users(result));
        let neighbours = ops.iter().flat_map(|&op| [ir.previous(op), ir.next(op)]).flatten();
        users.chain(neighbours).collect()
    }

    /// Adds the ops for which `name` may mean something else, or may clash, now that the block defines it differently.
    pub(super) fn add_affected_by_name(&self, block: Block, name: Name, is_kept: bool, affected: &mut FxHashSet<Op>) {
        let ir = &self.ir;
        let Some((inside, region)) = ir.first_op(block).zip(ir.block_region(block)) else { return };

        let mut visible = 0;
        for &first in self.scopes_around(inside).filter_map(|scope| self.scopes.values.get(&(scope, name))).flatten() {
            let group = ir.defining_op(first).map_or(std::slice::from_ref(&first), |op| ir.results(op));
            affected.extend(group.iter().flat_map(|&member| ir.users(member)));
            affected.extend(self.naming_op(first));
            visible += 1;
        }

        let mentions_name = |&&op: &&Op| self.use_sites(op).iter().any(|site| site.name == name);
        affected.extend(self.scopes.unbound.iter().filter(mentions_name));

        // The regions below are searched only if the name is defined anywhere else at all.
        let has_others = self.scopes.counts.get(&name).is_some_and(|&count| count > visible);
        if has_others && !is_kept {
            affected.extend(self.nested_definers(region, name));
        }
    }

    /// The ops that define the name in any region below this one.
    fn nested_definers(&self, region: Region, name: Name) -> impl Iterator<Item = Op> {
        let ir = &self.ir;

        let owners = ir.blocks(region).iter().flat_map(|&block| ir.ops(block)).filter(|&op| !ir.regions(op).is_empty());
        let regions = owners.flat_map(|op| ir.walk(op)).flat_map(|op| ir.regions(op));
        let values = regions.filter_map(move |&inner| self.scopes.values.get(&(Scope::Region(inner), name))).flatten();
        values.filter_map(|&value| self.naming_op(value))
    }
}
