//! Rewrites of one op.

use crate::Rewriter;
use analysis::OpTable;
use analysis::coverage::{self, Site};
use ir::{Name, Op};
use ods::{Ir, OpNames, TypedOp};
use std::panic::Location;

type Apply = dyn Fn(&mut Rewriter, Op) -> Option<()> + Sync;

#[derive(Clone, Copy)]
pub struct Pattern {
    /// An imperative phrase for users, such as "Merge the constants of two additions".
    pub title: &'static str,
    apply: &'static Apply,
    site: Site,
}

impl Pattern {
    /// Gives `None`, and changes nothing, if the pattern does not match. New ops go to the rewriter's `position`.
    pub fn apply(&self, rewriter: &mut Rewriter, op: Op) -> Option<()> {
        (self.apply)(rewriter, op)?;

        coverage::record(self.site);
        Some(())
    }
}

/// The patterns of each op. They run only on valid IR, and must change nothing unless they give `Some`.
#[derive(Default)]
pub struct Patterns(OpTable<Pattern>);

impl Patterns {
    #[track_caller]
    pub fn add(
        &mut self,
        names: impl OpNames,
        title: &'static str,
        apply: impl Fn(&mut Rewriter, Op) -> Option<()> + Sync + 'static,
    ) {
        // The registry lasts as long as the process.
        let apply = Box::leak(Box::new(apply));
        self.0.add(names, Pattern { title, apply, site: Location::caller() });
    }

    /// For the op that the function's parameter names.
    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, title: &'static str, apply: fn(&mut Rewriter, T) -> Option<()>) {
        self.add(T::NAMES, title, move |rewriter, op| apply(rewriter, T::cast(rewriter, op)?));
    }

    /// In the order in which they are tried.
    pub fn get(&self, ir: &Ir, op: Op) -> &[Pattern] {
        self.0.get(ir, op)
    }

    pub fn named(&self, name: Name) -> &[Pattern] {
        self.0.named(name)
    }

    pub fn registrations(&self) -> impl Iterator<Item = (Name, Site)> {
        self.0.registrations()
    }
}
