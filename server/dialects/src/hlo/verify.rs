//! The constraints of the StableHLO specification that the table cannot state.
//!
//! An op's own rules come first, then its results are compared with the dims that `shapes` infers. Types only have to
//! be compatible: a dynamic dim fits any size. Quantization parameters are not checked.

mod calls;
mod collectives;
mod convolution;
mod elements;
mod indexing;
mod layout;
mod numerics;
mod products;
mod reductions;
mod regions;
mod subject;
mod transfers;

use super::shapes::inference::Rule;
use super::shapes::results;
use crate::Registry;
use analysis::verify::{Check, Verifier, Verifiers};
use ir::Op;
use ods::{OpNames, TypedOp};
use subject::Subject;

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers;
    verifiers.traits.push(("HloCompatibleTypes", verify_compatible_types));
    verifiers.traits.push(("HloBroadcasting", |verifier, op| elements::verify_broadcasting(Subject { verifier, op })));

    let rules = &mut Rules(verifiers);
    elements::register(rules);
    layout::register(rules);
    indexing::register(rules);
    products::register(rules);
    convolution::register(rules);
    numerics::register(rules);
    reductions::register(rules);
    regions::register(rules);
    collectives::register(rules);
    transfers::register(rules);
    calls::register(rules);

    for &(names, rule) in results::RULES {
        rules.add(names, move |subject| verify_result_dims(subject, rule));
    }
}

/// Registers rules that run only on the ops that we can judge.
struct Rules<'a>(&'a mut Verifiers);

impl Rules<'_> {
    #[track_caller]
    fn add(&mut self, names: impl OpNames, verify: impl Fn(Subject) -> Check + Sync + 'static) {
        self.0.ops.add(names, move |verifier, op| {
            let subject = Subject { verifier, op };
            if subject.can_be_judged() { verify(subject) } else { Ok(()) }
        });
    }

    /// For the op that the function's second parameter names.
    #[track_caller]
    fn add_typed<T: TypedOp>(&mut self, verify: fn(Subject, T) -> Check) {
        self.add(T::NAMES, move |subject| match T::cast(subject.ir(), subject.op) {
            Some(typed) => verify(subject, typed),
            None => Ok(()),
        });
    }
}

fn verify_compatible_types(verifier: &Verifier, op: Op) -> Check {
    Subject { verifier, op }.all_compatible(&[verifier.operands(op), verifier.results(op)].concat())
}

fn verify_result_dims(subject: Subject, rule: Rule) -> Check {
    for (index, ty) in subject.result_types().into_iter().enumerate() {
        if let Some(sizes) = subject.infer(rule, index) {
            subject.has_shape(ty, &sizes, "the result")?;
        }
    }
    Ok(())
}
