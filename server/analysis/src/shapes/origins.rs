//! The sizes that meet where paths join. They may differ as expressions, and be equal once more is known of the
//! function's arguments: a loop may start with `dim(%x, 0)` and go on with `%n`, and every caller pass the one as the other.

use super::{Atom, Shapes, Size, Solutions};
use crate::dataflow::{Analysis, Facts, Solver};
use ir::ValueDef;

/// The most sizes that one leaf is followed to.
const MAX_ORIGINS: usize = 8;

pub(super) type OriginSolver = Solver<Atom, Origins>;

#[derive(Clone, PartialEq)]
pub(super) enum Origins {
    /// Sorted, and in terms of the function's arguments only.
    OneOf(Vec<Size>),
    Unknown,
}

impl Origins {
    fn new(mut sizes: Vec<Size>) -> Origins {
        sizes.sort();
        sizes.dedup();
        if sizes.len() > MAX_ORIGINS { Origins::Unknown } else { Origins::OneOf(sizes) }
    }
}

struct OriginAnalysis<'s, 'a>(&'s Shapes<'a>);

impl Analysis for OriginAnalysis<'_, '_> {
    type Node = Atom;
    type Fact = Origins;

    fn transfer(&self, leaf: &Atom, facts: Facts<Self>) -> Option<Origins> {
        let sizes = self.of_call(leaf, facts).or_else(|| self.of_merge(leaf, facts));
        Some(sizes.map_or(Origins::Unknown, Origins::new))
    }

    fn unknown(&self, _: &Atom) -> Origins {
        Origins::Unknown
    }

    fn join(&self, old: &Origins, new: &Origins) -> Origins {
        match (old, new) {
            (Origins::OneOf(old), Origins::OneOf(new)) => Origins::new([old.as_slice(), new].concat()),
            _ => Origins::Unknown,
        }
    }
}

impl OriginAnalysis<'_, '_> {
    fn of_merge(&self, leaf: &Atom, facts: Facts<Self>) -> Option<Vec<Size>> {
        let mut origins = Vec::new();
        for source in self.0.sources(leaf.value()?)? {
            origins.extend(self.of_size(&self.0.component(source, leaf)?, facts)?);
        }
        Some(origins)
    }

    fn of_call(&self, leaf: &Atom, facts: Facts<Self>) -> Option<Vec<Size>> {
        let shapes = self.0;
        let ValueDef::Result(call, index) = shapes.value_def(leaf.value()?) else { return None };
        let callee = shapes.callee(call).filter(|_| (shapes.is_valid)(call))?;

        let mut origins = Vec::new();
        for returned in shapes.returned(callee, index as usize).filter(|returned| !returned.is_empty())? {
            for in_callee in self.of_size(&shapes.component(returned, leaf)?, facts)? {
                let in_caller = in_callee.substitute(&mut |parameter| shapes.passed(call, parameter))?;
                origins.extend(self.of_size(&in_caller, facts)?);
            }
        }
        Some(origins)
    }

    /// The size with each choice of origins for its leaves.
    fn of_size(&self, size: &Size, facts: Facts<Self>) -> Option<Vec<Size>> {
        let mut sizes = vec![size.clone()];

        for leaf in size.leaves().iter().filter(|leaf| !self.0.is_of_parameter(leaf)) {
            let choices = match facts(leaf) {
                Some(Origins::OneOf(choices)) => choices,
                Some(Origins::Unknown) => return None,
                None => Vec::new(),
            };

            let chosen = |size: &Size, choice: &Size| {
                size.substitute(&mut |other| Some(if other == leaf { choice.clone() } else { other.clone().into() }))
            };
            let combined = sizes.iter().flat_map(|size| choices.iter().map(|choice| chosen(size, choice)));
            sizes = combined.collect::<Option<Vec<Size>>>().filter(|sizes| sizes.len() <= MAX_ORIGINS)?;
        }
        Some(sizes)
    }
}

impl Shapes<'_> {
    fn is_of_parameter(&self, leaf: &Atom) -> bool {
        leaf.value().is_none_or(|value| self.as_parameter(value).is_some())
    }

    /// The size, given what `known` says of the function's arguments. `budget` bounds the joins followed for one leaf.
    pub fn settled(&self, size: &Size, known: &Solutions, budget: usize) -> Size {
        let joined = self.traced(size).replacing(|leaf| self.only_origin(leaf, known, budget));
        known.apply(&joined)
    }

    fn only_origin(&self, leaf: &Atom, known: &Solutions, budget: usize) -> Option<Size> {
        if self.is_of_parameter(leaf) {
            return None;
        }

        // The analysis needs the cache while it runs.
        let mut solver = std::mem::take(&mut self.cache.borrow_mut().origins);
        let origins = solver.solve(&OriginAnalysis(self), leaf, budget);
        self.cache.borrow_mut().origins = solver;

        let Origins::OneOf(origins) = origins? else { return None };
        let mut sizes = origins.iter().map(|origin| known.apply(origin));
        let first = sizes.next()?;
        sizes.all(|other| other == first).then_some(first)
    }
}
