//! Syntax and rules that several dialects have in common.

pub mod directives;
pub mod function;
pub mod index_list;
pub mod regions;
pub mod regroup;
pub mod reshape;
pub mod rewriting;
pub mod rules;
pub mod shaped;
pub mod sizes;
pub mod slice;
pub mod view;
