//! Aliases, and dialects' types and attributes.

use super::{Error, Parser, Result};
use crate::{Alias, Span, Token, TokenKind};
use ir::{Attr, AttrKind, Attrs, Code, DialectItem, Name, Type, TypeKind, limits};

/// A body is not read past a line break within so many brackets.
const WRAPPED_DEPTH: usize = 32;

/// Inside text that we do not parse, an alias that stands for more than this keeps its name, since chains of them,
/// as in debug information, would grow without bound.
pub(crate) const KEPT_ALIAS_BYTES: u64 = 16 << 10;

impl Parser<'_> {
    pub(super) fn at_alias(&mut self) -> bool {
        let token = self.token;
        matches!(token.kind, TokenKind::Hash | TokenKind::Bang) && !token.text.contains('.') && {
            let next = self.peek();
            next.text != "<" || next.start != token.end()
        }
    }

    /// The alias, if it is defined above the token.
    pub(super) fn find_alias(&self, token: Token) -> Option<&Alias> {
        self.unit.aliases.get(&Name::new(token.text)).filter(|alias| alias.end <= token.start)
    }

    fn alias_value(&mut self) -> Result<Attr> {
        let token = self.token;
        let undefined =
            || Error::new(token.span(), Code::UndefinedAlias, format!("`{}` is not defined above", token.text));
        let Alias { value, depth, expansion, .. } = self.find_alias(token).ok_or_else(undefined)?.clone();
        // Its definition has the error.
        if value.as_type().is_some_and(Type::is_unknown) {
            return Err(Error::Unsupported);
        }
        self.check_depth(depth)?;
        self.expansion += expansion;
        self.bump();
        Ok(value)
    }

    /// What follows `#name =` or `!name =`.
    pub(crate) fn alias_definition(&mut self, name: Token) -> Result<Alias> {
        (self.deepest, self.expansion) = (0, 0);
        let start = self.offset();
        let value = if name.kind == TokenKind::Bang { self.ty().map(Attr::of_type)? } else { self.attr()? };
        if self.expansion > limits::ALIAS_EXPANSION {
            let message = format!("the alias stands for more than {} MiB of text", limits::ALIAS_EXPANSION >> 20);
            return Err(Error::new(name.span(), Code::Limit, message));
        }
        let expansion = self.expansion + u64::from(self.previous_end - start);
        Ok(Alias { value, name: name.span(), end: self.previous_end, depth: self.deepest, expansion })
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if self.at_alias() {
            return self.alias_value()?.as_type().ok_or(Error::Unsupported);
        }
        Ok(Type::new(&TypeKind::Dialect(self.item()?)))
    }

    pub(super) fn dialect_attr(&mut self, given: Option<Type>) -> Result<Attr> {
        if self.at_alias() {
            return self.alias_value();
        }
        let item = self.item()?;
        let ty = if given.is_none() && self.eat(":") { Some(self.ty()?) } else { None };
        let ty = ty.filter(|_| item.params.get("value").and_then(Attr::as_str).is_none() || !item.exact);
        Ok(Attr::new(AttrKind::Dialect(Box::new(item), ty)))
    }

    /// `!dialect.name<…>` or `!dialect<name …>`, or the same with `#`.
    fn item(&mut self) -> Result<DialectItem> {
        let token = self.bump();
        let (sigil, name) = (if token.kind == TokenKind::Bang { '!' } else { '#' }, &token.text[1..]);
        let has_body = self.at("<") && self.offset() == token.end();
        if name.contains('.') {
            return match self.known_item(sigil, name, has_body)? {
                // MLIR accepts a body that the item's parser leaves unread.
                Some(_) if has_body && self.offset() == token.end() => self.unread_item(name, name),
                Some(item) => Ok(item),
                None if has_body => self.unread_item(name, name),
                None => Ok(DialectItem::exact(name, name.to_owned(), Attrs::default())),
            };
        }
        let (open, mnemonic) = (self.offset(), self.peek());
        if mnemonic.kind != TokenKind::Word {
            return self.unread_item(name, name);
        }
        let qualified = format!("{name}.{}", mnemonic.text);
        self.seek(mnemonic.end());
        if let Some(item) = self.known_item(sigil, &qualified, !self.at(">"))? {
            return self.expect(">").map(|()| item);
        }
        self.seek(open);
        self.unread_item(&qualified, name)
    }

    /// What follows the name of an item whose syntax we know.
    fn known_item(&mut self, sigil: char, name: &str, has_body: bool) -> Result<Option<DialectItem>> {
        if let Some(parse) = self.input.syntax.items.get(&(sigil, Name::new(name))) {
            return self.attempt(parse);
        }
        let Some(def) = self.dialects().item(sigil, name) else { return Ok(None) };
        match def.as_enum().filter(|_| sigil == '#' && has_body) {
            Some(cases) => {
                let bracketed = def.is_bracketed();
                let value =
                    if bracketed { self.within("<>", |p| p.enum_value(cases)) } else { self.enum_value(cases) }?;
                let attr = cases.keywords(value).and_then(|keywords| self.dialects().enum_attr(name, &keywords));
                attr.and_then(|attr| attr.as_dialect().cloned()).map(Some).ok_or(Error::Unsupported)
            }
            None if def.params.is_empty() && !(def.custom && has_body) => {
                Ok(Some(DialectItem::exact(name, name.to_owned(), Attrs::default())))
            }
            None => self.attempt(|p| match p.declared_item(name, def) {
                Err(Error::Invalid(problem)) if !def.strict && problem.code != Code::Limit => Err(Error::Unsupported),
                outcome => outcome,
            }),
        }
    }

    /// Goes back to where it started, and gives `None`, if `parse` meets something unsupported.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let (start, expansion) = (self.previous_end, self.expansion);
        match parse(self) {
            Err(Error::Unsupported) => {
                self.seek(start);
                self.expansion = expansion;
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    fn unread_item(&mut self, name: &str, prefix: &str) -> Result<DialectItem> {
        let text = format!("{prefix}<{}>", self.bracketed_text()?);
        Ok(DialectItem { exact: false, ..DialectItem::exact(name, text, Attrs::default()) })
    }

    /// An item in `<…>` whose text is kept as it is written. `read` takes the parameters that matter from its start.
    pub fn loose_item(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Result<Attrs>) -> Result<DialectItem> {
        let (start, expansion) = (self.previous_end, self.expansion);
        let params = self.expect("<").and_then(|()| read(self)).unwrap_or_default();
        self.seek(start);
        self.expansion = expansion;
        Ok(DialectItem { params, ..self.unread_item(name, name)? })
    }

    /// An item of a known name, written without its dialect and name, as a declarative format allows.
    fn stripped_item(&mut self, sigil: char, name: &str) -> Result<DialectItem> {
        match self.known_item(sigil, name, true)? {
            Some(item) => Ok(item),
            None if self.at("<") => self.unread_item(name, name),
            None => Err(Error::Unsupported),
        }
    }

    /// The dialect attribute `name`, in full or stripped.
    pub fn attr_named(&mut self, name: &str) -> Result<Attr> {
        if self.at_kind(TokenKind::Hash) { self.attr() } else { self.stripped_item('#', name).map(Attr::dialect) }
    }

    /// The dialect type `name`, in full or stripped.
    pub fn type_named(&mut self, name: &str) -> Result<Type> {
        if self.at_type() { self.ty() } else { Ok(Type::new(&TypeKind::Dialect(self.stripped_item('!', name)?))) }
    }

    /// The spelling of the alias at the current token inside text that is not parsed.
    pub(super) fn inlined_alias(&mut self) -> Option<Attr> {
        let token = self.token;
        let alias = self.at_alias().then(|| self.find_alias(token))??;
        let (value, expansion) = (alias.value.clone(), alias.expansion);
        let inlined = expansion <= KEPT_ALIAS_BYTES && !value.as_type().is_some_and(Type::is_unknown);
        // Counting a kept alias as just too large keeps the aliases that hold it named as well, at no growing cost.
        self.expansion = if inlined { self.expansion + expansion } else { self.expansion.max(KEPT_ALIAS_BYTES) };
        inlined.then_some(value)
    }

    /// The text between the current `<` and its `>`, with aliases written out.
    pub fn bracketed_text(&mut self) -> Result<String> {
        self.expect("<")?;
        let (mut text, mut copied, mut closers) = (String::new(), self.previous_end, vec![">"]);
        while let Some(&closer) = closers.last() {
            match self.token.text {
                "<" => closers.push(">"),
                "(" => closers.push(")"),
                "[" => closers.push("]"),
                "{" => closers.push("}"),
                found if found == closer => drop(closers.pop()),
                // Or each of many unclosed bodies would be searched to the end of the file.
                _ if closers.len() > WRAPPED_DEPTH && self.indentation(self.offset()).1 => {
                    return Err(Error::Unsupported);
                }
                ")" | "]" | "}" | "" => return Err(self.expected(&format!("`{closer}`"))),
                _ if self.at_kind(TokenKind::String) => self.check_escapes()?,
                _ => {}
            }
            let alias = self.inlined_alias();
            if alias.is_some() || closers.is_empty() {
                text += self.lexer.slice(Span { start: copied, end: self.offset() });
                text.extend(alias.map(|value| value.to_string()));
                copied = self.token.end();
            }
            self.bump();
        }
        Ok(text)
    }
}
