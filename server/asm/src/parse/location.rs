//! `loc(…)`. An op's location stays in the text; only one that is used as an attribute is kept in the IR.

use super::{Error, Parser, Result};
use crate::{Span, TokenKind};
use ir::{Attr, AttrKind, Code, Name};

impl Parser<'_> {
    /// What follows `loc`.
    pub(super) fn location_attr(&mut self) -> Result<Attr> {
        let mut aliases = Vec::new();
        let start = self.token.end();
        self.within("()", |p| p.location(&mut aliases))?;
        let (mut text, mut copied) = (String::new(), start);
        for (span, inner) in aliases {
            text += self.lexer.slice(Span { start: copied, end: span.start });
            text += &inner;
            copied = span.end;
        }
        text += self.lexer.slice(Span { start: copied, end: self.previous_end - 1 });
        Ok(Attr::new(AttrKind::Location(text)))
    }

    /// The optional location after an op or an argument. Its alias may be defined further down.
    pub fn trailing_location(&mut self) -> Result<()> {
        if !self.eat("loc") {
            return Ok(());
        }
        self.within("()", |p| {
            if !p.at_alias() {
                return p.location(&mut Vec::new());
            }
            let token = p.bump();
            p.op.location_aliases.push((Name::new(token.text), token.span()));
            Ok(())
        })
    }

    /// Collects the aliases in the location, each with the text that it stands for.
    fn location(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        self.nested(|p| match (p.token.kind, p.token.text) {
            (TokenKind::Hash, _) => {
                let span = p.token.span();
                let (inlined, expansion) = (p.inlined_alias(), p.expansion);
                let attr = p.attr()?;
                p.expansion = expansion;
                match attr.kind() {
                    AttrKind::Location(text) => aliases.extend(inlined.map(|_| (span, text.clone()))),
                    AttrKind::Dialect(..) => {}
                    _ => return Err(Error::new(span, Code::InvalidAttribute, "the attribute is no location")),
                }
                Ok(())
            }
            (TokenKind::String, _) => {
                p.check_escapes()?;
                p.bump();
                if p.at("(") { p.within("()", |p| p.location(aliases)) } else { p.file_position() }
            }
            (_, "unknown") => p.expect("unknown"),
            (_, "callsite") => {
                p.bump();
                p.within("()", |p| {
                    p.location(aliases)?;
                    p.expect("at")?;
                    p.location(aliases)
                })
            }
            (_, "fused") => {
                p.bump();
                if p.at("<") {
                    let (start, text) = (p.offset(), p.bracketed_text()?);
                    aliases.push((p.span_from(start), format!("<{text}>")));
                }
                p.list("[]", |p| p.location(aliases)).map(drop)
            }
            _ => Err(p.expected("a location")),
        })
    }

    /// `:line:column to line:column`, of which any tail may be missing.
    fn file_position(&mut self) -> Result<()> {
        for _ in 0..2 {
            if !self.eat(":") {
                return Ok(());
            }
            self.expect_kind(TokenKind::Integer, "a line or column")?;
        }
        if self.eat("to") {
            if self.at_kind(TokenKind::Integer) {
                self.bump();
            }
            self.expect(":")?;
            self.expect_kind(TokenKind::Integer, "a column")?;
        }
        Ok(())
    }
}
