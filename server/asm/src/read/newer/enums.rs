//! `#gpu<dim x>` has become `#gpu.dim<x>`. Both are read as the first, so that they are equal.

use crate::{Differences, Error, Lexer, Parser, Result, Token, TokenKind};
use ir::DialectItem;
use ods::{DialectSet, EnumDef};

/// The cases of an enum attribute that MLIR 22 writes without brackets around them.
fn bare_cases(dialects: DialectSet, name: &str) -> Option<&'static EnumDef> {
    dialects.item('#', name).filter(|definition| !definition.is_bracketed())?.as_enum()
}

fn dialect_of(item: &str) -> &str {
    item.split_once('.').map_or(item, |(dialect, _)| dialect)
}

impl Parser<'_> {
    /// The `<case>` that follows `#dialect.name`, if MLIR 22 spells that enum in another way or lacks the case.
    pub(crate) fn newer_enum(&mut self, name: &str) -> Result<Option<DialectItem>> {
        if !self.at("<") || !self.is_of_llvm(name) {
            return Ok(None);
        }
        let Some(definition) = self.dialects().item('#', name) else { return Ok(None) };
        let Some(cases) = definition.as_enum() else { return Ok(None) };

        let case = self.peek();
        let differences = self.differences();
        if cases.value(case.text).is_none() && differences.is_newer_word(name, case.text) {
            self.note_newer();

            // An op's own rules go by the cases of its own enums.
            self.op.has_newer_meaning |= differences.is_newer_word(self.op_name(), case.text);
            return self.loose_item(name, |_| Err(Error::Unsupported)).map(Some);
        }
        if definition.is_bracketed() {
            return Ok(None);
        }

        let value = self.within("<>", |parser| parser.enum_value(cases))?;
        let attr = cases.keywords(value).and_then(|keywords| self.dialects().enum_attr(name, &keywords));
        self.note_newer();
        attr.and_then(|attr| attr.as_dialect().cloned()).map(Some).ok_or(Error::Unsupported)
    }

    fn is_of_llvm(&self, item: &str) -> bool {
        self.is_upstream_item(item) && !self.differences().independent_dialects.contains(&dialect_of(item))
    }
}

/// Respells the enums in printed text, where they may stand inside any type or attribute.
pub(crate) fn with_newer_enums(printed: &str, dialects: DialectSet, differences: &Differences) -> String {
    let tokens: Vec<Token> = Lexer::new(printed, 0).collect();
    let mut respelt = String::new();
    let mut copied = 0;

    for window in tokens.windows(4) {
        let [prefix, open, mnemonic, case] = window else { continue };
        let is_listed = prefix.kind == TokenKind::Hash && differences.respelt_enums.contains(&&prefix.text[1..]);
        if !is_listed || open.text != "<" {
            continue;
        }

        let name = format!("{}.{}", &prefix.text[1..], mnemonic.text);
        if bare_cases(dialects, &name).is_some() {
            respelt += &printed[copied..prefix.start as usize];
            respelt += &format!("#{name}<");
            copied = case.start as usize;
        }
    }
    respelt + &printed[copied..]
}
