//! The one shape analysis: each dim of a value, and each index, as an expression of the function's arguments.
//!
//! A rule asks for its operands' sizes as if they were there. If one is not, the rule gets a placeholder, its answer is
//! dropped, and it runs again once that size is known. So a long chain of ops needs no recursion.

mod cache;
mod calls;
mod context;
mod equations;
mod iterations;
mod merge;
mod origins;
mod size;

pub use cache::ShapeCache;
pub use equations::Solutions;
pub use iterations::Iterations;
pub use size::{Atom, NamedSize, Operation, Size};

use crate::fold::Folder;
use crate::verify::Check;
use crate::{HookTable, OpTable, coverage};
use cache::Entry;
use ir::{DYNAMIC, Op, Traits, Type, Value, ValueDef, limits};
use ods::{Defined, Ir, OpNames, TypedOp};
use std::cell::RefCell;
use std::sync::Arc;

/// One size per dim or element; `None` for one that is unknown.
pub type Sizes = Vec<Option<Size>>;
/// For a valid op and the index of one of its results.
pub type Rule = dyn Fn(&Shapes, Op, usize) -> Option<Sizes> + Sync;
/// Warns if sizes that the op needs to fit together certainly do not.
pub type Demand = dyn Fn(&Shapes, Op) -> Check + Sync;

/// Pairs of sizes that are equal.
pub type Equalities = Vec<(Size, Size)>;

/// What an op says of one value.
type Statement<T> = fn(&Shapes, Op, Value) -> Option<T>;
type TraitRule = fn(&Shapes, Op, usize) -> Option<Sizes>;
type TraitDemand = fn(&Shapes, Op) -> Check;

#[derive(Default)]
pub struct Rules {
    pub dims: HookTable<Rule>,
    /// For ops with a trait or interface of that name. The first that applies wins.
    pub dims_by_trait: Vec<(&'static str, TraitRule)>,
    /// The number that an index holds, or the numbers in a shape or a small list of indices.
    pub contents: HookTable<Rule>,
    pub demands: HookTable<Demand>,
    pub demands_by_trait: Vec<(&'static str, TraitDemand)>,
    /// For an op that calls a function with its operands: the attribute that names the function.
    pub callees: OpTable<&'static str>,
    /// The file's name for the number in one of the op's results or arguments.
    pub names: OpTable<Statement<Size>>,
    /// The dims that the op declares for one of its operands or results, in the file's names.
    pub declarations: OpTable<Statement<Sizes>>,
    /// For a loop that states no bounds, but may be seen to count. It may look at the ops directly in the loop.
    pub counting: OpTable<fn(&Shapes, Op) -> Option<Iterations>>,
    /// What the op asserts.
    pub assertions: OpTable<fn(&Shapes, Op) -> Option<Equalities>>,
}

/// How many numbers an index holds, or a small tensor in which sizes or conditions on them may be computed.
pub fn number_count(ty: Type) -> Option<usize> {
    if ty.is_index() {
        return Some(1);
    }

    let element = ty.element();
    let holds_sizes = element.is_index() || (element.is_signless_int() && matches!(element.width(), Some(1 | 32 | 64)));
    if !ty.is_tensor() || !holds_sizes {
        return None;
    }
    usize::try_from(ty.element_count()?).ok().filter(|&count| count <= limits::INFERRED_RANK)
}

impl HookTable<Rule> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, rule: impl Fn(&Shapes, Op, usize) -> Option<Sizes> + Sync + 'static) {
        self.add_boxed(&names, Box::new(rule));
    }

    /// For an op with one result, or with the same sizes for all.
    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, rule: fn(&Shapes, T) -> Option<Sizes>) {
        self.add(T::NAMES, move |shapes, op, _| rule(shapes, T::cast(shapes, op)?));
    }
}

impl HookTable<Demand> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, demand: impl Fn(&Shapes, Op) -> Check + Sync + 'static) {
        self.add_boxed(&names, Box::new(demand));
    }

    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, demand: fn(&Shapes, T) -> Check) {
        self.add(T::NAMES, move |shapes, op| T::cast(shapes, op).map_or(Ok(()), |op| demand(shapes, op)));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Facet {
    Dims,
    Contents,
}

type Key = (Value, Facet);

pub struct Shapes<'a> {
    pub folder: Folder<'a>,
    /// Whether rules may give sizes that are not certain. Whoever sets it must tell the user, and keep its cache apart.
    pub may_assume: bool,
    is_valid: &'a dyn Fn(Op) -> bool,
    cache: RefCell<&'a mut ShapeCache>,
    running: RefCell<Option<RunningRule>>,
}

struct RunningRule {
    /// The value whose sizes it computes.
    value: Value,
    /// What it has asked for in vain.
    missing: Vec<Key>,
}

impl std::ops::Deref for Shapes<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.folder.ir
    }
}

impl<'a> Shapes<'a> {
    /// `is_valid` tells which ops have no error; the others say no more than their types.
    pub fn new(folder: Folder<'a>, is_valid: &'a dyn Fn(Op) -> bool, cache: &'a mut ShapeCache) -> Shapes<'a> {
        Shapes { folder, may_assume: false, is_valid, cache: RefCell::new(cache), running: RefCell::default() }
    }

    /// `None` if the rank is unknown or past the limit. A dim of which nothing is known is `Atom::Dim` of the value itself.
    pub fn dims(&self, value: Value) -> Option<Arc<[Size]>> {
        let rank = self.ty(value).shaped()?.dims.as_ref().map_or(0, Vec::len);
        (rank <= limits::INFERRED_RANK).then(|| self.get((value, Facet::Dims)))?
    }

    pub fn dim(&self, value: Value, index: usize) -> Option<Size> {
        self.dims(value)?.get(index).cloned()
    }

    /// The numbers in a shape or a list of indices.
    pub fn contents(&self, value: Value) -> Option<Arc<[Size]>> {
        self.get((value, Facet::Contents))
    }

    /// The number that an index holds.
    pub fn index(&self, value: Value) -> Size {
        self.contents(value).and_then(|sizes| sizes.first().cloned()).unwrap_or_else(|| Atom::Index(value).into())
    }

    /// As `contents`, for a type with a `number_count`. A number of which nothing is known is a leaf of the value itself.
    pub fn numbers(&self, value: Value) -> Option<Arc<[Size]>> {
        let count = number_count(self.ty(value))?;
        let known = self.contents(value).filter(|sizes| sizes.len() == count);

        Some(known.unwrap_or_else(|| self.number_leaves(value).map(Size::from).collect()))
    }

    fn number_leaves(&self, value: Value) -> impl Iterator<Item = Atom> + use<> {
        let ty = self.ty(value);
        let is_scalar = ty.rank().is_none_or(|rank| rank == 0);

        let leaf = move |index| if is_scalar { Atom::Index(value) } else { Atom::Element(value, index) };
        (0..number_count(ty).unwrap_or(0) as u32).map(leaf)
    }

    /// All that the value's type leaves open: its dynamic dims, or the numbers that it holds.
    pub fn open_leaves(&self, value: Value) -> Vec<Atom> {
        let dims = self.ty(value).dims().unwrap_or_default().iter().take(limits::INFERRED_RANK);
        let dynamic = (0..).zip(dims).filter(|&(_, &dim)| dim == DYNAMIC);

        dynamic.map(|(index, _)| Atom::Dim(value, index)).chain(self.number_leaves(value)).collect()
    }

    /// The dims, as a rule's answer.
    pub fn same_as(&self, value: Value) -> Option<Sizes> {
        Some(self.dims(value)?.iter().cloned().map(Some).collect())
    }

    fn get(&self, key: Key) -> Option<Arc<[Size]>> {
        if self.needs_no_entry(key) {
            return self.completed(key, None);
        }
        if let Some(number) = self.constant_index(key) {
            return Some([Size::from(number)].into());
        }
        if self.running.borrow().is_none() {
            self.compute(key);
        }

        let mut cache = self.cache.borrow_mut();
        let mut running = self.running.borrow_mut();
        match (cache.entries.get_mut(&key), running.as_mut()) {
            (Some(entry), Some(rule)) => {
                entry.add_dependent(rule.value);
                entry.sizes.clone()
            }
            (Some(entry), None) => entry.sizes.clone(),
            (None, rule) => {
                if let Some(rule) = rule {
                    rule.missing.push(key);
                }
                self.completed(key, None)
            }
        }
    }

    /// Whether the value's type says all that is known. Only a change to its users' operands can change that.
    fn needs_no_entry(&self, (value, facet): Key) -> bool {
        let comes_from_outside = match self.value_def(value) {
            ValueDef::Argument(block, _) => {
                self.incoming(block).is_empty() && self.block_op(block).is_none_or(|op| self.has(op, Traits::FUNCTION))
            }
            ValueDef::Result(..) => false,
            ValueDef::StandIn(_) | ValueDef::Erased => true,
        };
        comes_from_outside || (facet == Facet::Dims && self.ty(value).has_static_shape())
    }

    fn constant_index(&self, (value, facet): Key) -> Option<i64> {
        if facet != Facet::Contents || !self.ty(value).is_index() {
            return None;
        }
        self.folder.index(value).filter(|&number| number != DYNAMIC)
    }

    fn compute(&self, wanted: Key) {
        // Each key, and whether its rule has run before and lacked something.
        let mut worklist = vec![(wanted, false)];

        while let Some((key @ (value, _), is_retry)) = worklist.pop() {
            if !is_retry && self.cache.borrow().entries.contains_key(&key) {
                continue;
            }

            // Entered at once, so that a cycle ends here.
            let placeholder = || Entry { sizes: self.completed(key, None), ..Entry::default() };
            self.cache.borrow_mut().entries.entry(key).or_insert_with(placeholder);

            self.running.replace(Some(RunningRule { value, missing: Vec::new() }));
            let sizes = self.derive(key);
            let missing = self.running.take().map(|rule| rule.missing).unwrap_or_default();

            if missing.is_empty() {
                self.cache.borrow_mut().entries.entry(key).or_default().sizes = self.completed(key, sizes);
            } else {
                worklist.push((key, true));
                worklist.extend(missing.into_iter().map(|key| (key, false)));
            }
        }
    }

    fn derive(&self, (value, facet): Key) -> Option<Sizes> {
        let ValueDef::Result(op, index) = self.value_def(value) else { return None };
        if !(self.is_valid)(op) {
            return None;
        }

        let rules = &self.folder.hooks.shapes;
        let own_rules = match facet {
            Facet::Contents => rules.contents.get(self, op),
            Facet::Dims => rules.dims.get(self, op),
        };
        if let Some(rule) = own_rules.first() {
            return (rule.run)(self, op, index as usize).inspect(|_| coverage::record(rule.site));
        }

        if facet == Facet::Dims
            && let Some((_, rule)) = rules.dims_by_trait.iter().find(|(name, _)| self.has_trait(op, name))
        {
            return rule(self, op, index as usize);
        }

        self.merged((value, facet))
    }

    /// What a rule found, with what the type says, and the value's own dims for the rest.
    fn completed(&self, (value, facet): Key, found: Option<Sizes>) -> Option<Arc<[Size]>> {
        if facet == Facet::Contents {
            let own = || self.ty(value).is_index().then(|| [Atom::Index(value).into()].into());
            return found.and_then(|sizes| sizes.into_iter().collect()).or_else(own);
        }

        let stated = self.ty(value).dims();
        let rank = stated.map(<[i64]>::len).or(found.as_ref().map(Vec::len))?;
        let mut found = found.filter(|sizes| sizes.len() == rank).into_iter().flatten();

        let dim = |index: usize| match (stated.map_or(DYNAMIC, |dims| dims[index]), found.next().flatten()) {
            (DYNAMIC, Some(size)) if size.as_constant().is_none_or(|size| size >= 0) => size,
            (DYNAMIC, _) => Atom::Dim(value, index as u32).into(),
            (number, _) => number.into(),
        };
        Some((0..rank).map(dim).collect())
    }

    /// The op's warning about sizes that certainly do not fit.
    pub fn check(&self, op: Op) -> Check {
        let Some(definition) = self.def(op) else { return Ok(()) };
        let rules = &self.folder.hooks.shapes;

        // On static shapes the verifier has already checked what the traits demand.
        let is_dynamic = |&value: &Value| self.ty(value).shaped().is_some() && !self.ty(value).has_static_shape();
        let has_dynamic_operand = self.operands(op).iter().any(is_dynamic);
        let own_demands = rules.demands.get(self, op);
        if (own_demands.is_empty() && !has_dynamic_operand) || !(self.is_valid)(op) {
            return Ok(());
        }

        for demand in own_demands {
            (demand.run)(self, op).inspect_err(|_| coverage::record(demand.site))?;
        }
        for (name, demand) in &rules.demands_by_trait {
            if has_dynamic_operand && definition.has_trait(name) {
                demand(self, op)?;
            }
        }
        Ok(())
    }
}
