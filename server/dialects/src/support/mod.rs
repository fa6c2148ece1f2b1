//! Syntax and rules that several dialects have in common.

pub mod accesses;
pub mod buffer_facts;
pub mod clauses;
pub mod cost;
pub mod demands;
pub mod directives;
pub mod execution;
pub mod foreign;
pub mod fourier;
pub mod function;
pub mod hazards;
pub mod index_list;
pub mod layout;
pub mod newer;
pub mod range_rules;
pub mod regions;
pub mod regroup;
pub mod reshape;
pub mod rewriting;
pub mod rules;
pub mod scalar;
pub mod shape_rules;
pub mod shaped;
pub mod sizes;
pub mod slice;
pub mod view;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    newer::register(registry);
    shape_rules::register(registry);
    range_rules::register(registry);
    demands::register(registry);
    foreign::register(registry);
    buffer_facts::register(registry);
}
