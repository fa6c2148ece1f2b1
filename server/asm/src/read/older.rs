//! Ops that earlier releases named differently, with the same syntax and meaning.

use crate::{Lexer, Parser, Problem, TokenKind, Unit};
use ir::Code;

const RENAMED: &[(&str, &str)] =
    &[("func", "func.func"), ("arith.minf", "arith.minimumf"), ("arith.maxf", "arith.maximumf")];

impl Parser<'_> {
    /// Makes the op being read one of today's, if its name is an older one.
    pub(super) fn adopt_older_name(&mut self) {
        let written = self.op.state.kind;
        if written.definition.is_some() || self.op.generic && written.dialect().is_empty() {
            return;
        }
        if let Some(&(old, new)) = RENAMED.iter().find(|(old, _)| written.name == *old) {
            self.op.state.kind = ods::op_kind(new);
            self.unit.older_names.insert(self.op.state.kind.name, written.name);
            let message = format!("`{old}` is now spelt `{new}`");
            self.op.problems.push(Problem { span: self.op.name, code: Code::OlderSpelling, message, related: None });
        }
    }
}

impl Unit {
    /// Whether the text is from before `func` had a dialect.
    pub fn is_from_2020(&self) -> bool {
        self.older_names.contains_key(&"func.func".into())
    }

    /// Printed text, with each op named as this unit's text names it.
    pub fn in_own_spelling(&self, printed: String) -> String {
        if self.older_names.is_empty() {
            return printed;
        }
        let (mut respelt, mut copied) = (String::new(), 0);
        for token in Lexer::new(&printed, 0).filter(|token| token.kind == TokenKind::Word) {
            if let Some((_, older)) = self.older_names.iter().find(|(name, _)| **name == token.text) {
                respelt.extend([&printed[copied..token.start as usize], older.as_str()]);
                copied = token.end() as usize;
            }
        }
        respelt + &printed[copied..]
    }
}
