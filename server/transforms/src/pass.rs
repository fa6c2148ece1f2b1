//! The passes that the command line and the editor run by name.

use crate::Rewriter;
use ir::Op;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The command-line flag, without its dashes.
    pub name: &'static str,
    pub summary: &'static str,
    /// Rewrites what is inside the given op, which is valid.
    pub run: fn(&mut Rewriter, Op),
}

#[derive(Default)]
pub struct Passes(Vec<Pass>);

impl Passes {
    pub fn add(&mut self, name: &'static str, summary: &'static str, run: fn(&mut Rewriter, Op)) {
        self.0.push(Pass { name, summary, run });
    }

    pub fn all(&self) -> &[Pass] {
        &self.0
    }

    pub fn find(&self, name: &str) -> Option<Pass> {
        self.0.iter().find(|pass| pass.name == name).copied()
    }
}
