//! `loc(…)`. An op's location stays in the text; only one that is used as an attribute is kept in the IR.

use super::{Error, Parser, Result};
use crate::{Span, TokenKind};
use ir::{Attr, AttrKind, Code, Name};

impl Parser<'_> {
    /// What follows `loc`.
    pub(super) fn location_attr(&mut self) -> Result<Attr> {
        let mut copied = self.token.end();
        let mut aliases = Vec::new();
        self.within("()", |parser| parser.location(&mut aliases))?;

        let mut text = String::new();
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
        self.within("()", |parser| {
            if !parser.at_alias() {
                return parser.location(&mut Vec::new());
            }
            let token = parser.bump();
            parser.op.location_aliases.push((Name::new(token.text), token.span()));
            Ok(())
        })
    }

    /// Collects the aliases in the location, each with the text that it stands for.
    fn location(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        self.nested(|parser| match (parser.token.kind, parser.token.text) {
            (TokenKind::Hash, _) => parser.aliased_location(aliases),
            (TokenKind::String, _) => parser.named_location(aliases),
            (_, "unknown") => parser.expect("unknown"),
            (_, "callsite") => parser.call_site(aliases),
            (_, "fused") => parser.fused_location(aliases),
            _ => Err(parser.expected("a location")),
        })
    }

    /// An alias, or a dialect's attribute.
    fn aliased_location(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        let span = self.token.span();
        let is_inlined = self.inlined_alias().is_some();

        // Its text has just been counted.
        let expansion = self.expansion;
        let attr = self.attr()?;
        self.expansion = expansion;

        match attr.kind() {
            AttrKind::Location(text) if is_inlined => aliases.push((span, text.clone())),
            AttrKind::Location(_) | AttrKind::Dialect(..) => {}
            _ => return Err(Error::new(span, Code::InvalidAttribute, "the attribute is no location")),
        }
        Ok(())
    }

    /// `"name"`, `"name"(location)` or `"file":line:column`.
    fn named_location(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        self.check_escapes()?;
        self.bump();

        if self.at("(") { self.within("()", |parser| parser.location(aliases)) } else { self.file_position() }
    }

    /// `callsite(callee at caller)`.
    fn call_site(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        self.bump();

        self.within("()", |parser| {
            parser.location(aliases)?;
            parser.expect("at")?;
            parser.location(aliases)
        })
    }

    /// `fused<metadata>[location, …]`.
    fn fused_location(&mut self, aliases: &mut Vec<(Span, String)>) -> Result<()> {
        self.bump();

        if self.at("<") {
            let start = self.offset();
            let metadata = self.bracketed_text()?;
            aliases.push((self.span_from(start), format!("<{metadata}>")));
        }
        self.list("[]", |parser| parser.location(aliases)).map(drop)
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
