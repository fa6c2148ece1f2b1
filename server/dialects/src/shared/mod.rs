//! Syntax and rules that several dialects have in common.

pub mod directives;
pub mod function;
pub mod index_list;
pub mod regions;
pub mod reshape;
pub mod rewriting;
pub mod rules;
pub mod slice;
pub mod view;
