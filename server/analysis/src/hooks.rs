//! All that dialects add to the table, by the analysis that uses it.

use crate::coverage::Site;
use crate::{branch, buffers, effects, execution, flow, fold, loops, ranges, shapes, verify};
use ir::{Name, Op};
use ods::{Ir, OpNames};
use rustc_hash::FxHashMap;
use std::panic::Location;

#[derive(Default)]
pub struct Hooks {
    pub verifiers: verify::Verifiers,
    pub effects: effects::Effects,
    pub folders: fold::Folders,
    pub semantics: execution::Semantics,
    pub branches: OpTable<branch::BranchInterface>,
    pub flows: flow::Flows,
    pub loops: loops::Loops,
    pub shapes: shapes::Rules,
    pub ranges: ranges::Rules,
    pub buffers: buffers::Rules,
}

impl Hooks {
    /// Every op for which something is registered, once per entry.
    pub fn registrations(&self) -> impl Iterator<Item = (Name, Site)> {
        (self.verifiers.ops.registrations())
            .chain(self.verifiers.successor_operands.registrations())
            .chain(self.effects.ops.registrations())
            .chain(self.folders.ops.registrations())
            .chain(self.folders.evaluators.registrations())
            .chain(self.folders.assuming.registrations())
            .chain(self.semantics.executors.registrations())
            .chain(self.semantics.terminators.registrations())
            .chain(self.semantics.hazards.registrations())
            .chain(self.semantics.poison_rules.registrations())
            .chain(self.branches.registrations())
            .chain(self.flows.registrations())
            .chain(self.shapes.dims.registrations())
            .chain(self.shapes.contents.registrations())
            .chain(self.shapes.demands.registrations())
            .chain(self.shapes.callees.registrations())
            .chain(self.shapes.names.registrations())
            .chain(self.shapes.declarations.registrations())
            .chain(self.shapes.assertions.registrations())
            .chain(self.shapes.counting.registrations())
            .chain(self.loops.registrations())
            .chain(self.ranges.values.registrations())
            .chain(self.ranges.guards.registrations())
            .chain(self.ranges.conditions.registrations())
            .chain(self.buffers.roles.registrations())
            .chain(self.buffers.controls.registrations())
            .chain(self.buffers.repeats_certainly.registrations())
    }
}

/// Facts or functions of one kind, by op name.
pub struct OpTable<T> {
    by_name: FxHashMap<Name, Vec<T>>,
    registrations: Vec<(Name, Site)>,
}

impl<T> Default for OpTable<T> {
    fn default() -> Self {
        OpTable { by_name: FxHashMap::default(), registrations: Vec::new() }
    }
}

impl<T: Clone> OpTable<T> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, entry: T) {
        self.add_at(Location::caller(), &names, entry);
    }

    /// Not generic over the names, so that each table has one copy of the code.
    fn add_at(&mut self, site: Site, names: &dyn OpNames, entry: T) {
        names.for_each_name(&mut |name| {
            let name = Name::new(name);
            self.by_name.entry(name).or_default().push(entry.clone());
            self.registrations.push((name, site));
        });
    }

    /// In the order in which they were added. An op that was not read as what its name says has none.
    pub fn get(&self, ir: &Ir, op: Op) -> &[T] {
        ir.kind(op).hook_name().map_or(&[], |&name| self.named(name))
    }

    pub fn named(&self, name: Name) -> &[T] {
        self.by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Each op's name, with the place in our source that added an entry for it.
    pub fn registrations(&self) -> impl Iterator<Item = (Name, Site)> {
        self.registrations.iter().copied()
    }
}

/// A function, with the place where it was registered.
pub struct Hook<F: ?Sized + 'static> {
    pub run: &'static F,
    pub site: Site,
}

impl<F: ?Sized> Clone for Hook<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: ?Sized> Copy for Hook<F> {}

/// Functions of one signature, by op name. Each analysis gives its table an `add` for a function of any op, and an
/// `add_typed` for a function whose parameter says which op it is for.
pub struct HookTable<F: ?Sized + 'static>(OpTable<Hook<F>>);

impl<F: ?Sized> Default for HookTable<F> {
    fn default() -> Self {
        HookTable(OpTable::default())
    }
}

impl<F: ?Sized> HookTable<F> {
    /// The function is leaked, since the registry lasts as long as the process.
    #[track_caller]
    pub(crate) fn add_boxed(&mut self, names: &dyn OpNames, function: Box<F>) {
        let site = Location::caller();
        self.0.add_at(site, names, Hook { run: Box::leak(function), site });
    }

    pub fn get(&self, ir: &Ir, op: Op) -> &[Hook<F>] {
        self.0.get(ir, op)
    }

    pub fn named(&self, name: Name) -> &[Hook<F>] {
        self.0.named(name)
    }

    pub fn registrations(&self) -> impl Iterator<Item = (Name, Site)> {
        self.0.registrations()
    }
}
