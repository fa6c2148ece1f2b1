//! Aliases, and dialects' types and attributes.

use super::{Error, Parser, Result};
use crate::{Alias, Problem, Span, Token, TokenKind};
use ir::{Attr, AttrKind, Attrs, Code, DialectItem, Name, Traits, Type, TypeKind, limits};
use ods::{ItemDef, Origin};

/// A body is not read past a line break within so many brackets.
const WRAPPED_DEPTH: usize = 32;

/// Inside text that we do not parse, an alias that stands for more than this keeps its name, since chains of them,
/// as in debug information, would grow without bound.
pub(crate) const KEPT_ALIAS_BYTES: u64 = 16 << 10;

/// An item that stands in more items than this is read in one way only.
const RETRIED_DEPTH: u32 = 4;

/// Keeps a complaint about a parameter that has been read, and drops one about the syntax.
fn doubt_syntax(error: Error) -> Error {
    match error {
        Error::Invalid(problem) if problem.code == Code::InvalidType => Error::Invalid(problem),
        other => other.doubted(),
    }
}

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
        let aliases = self.shared.map_or(&self.unit.aliases, |shared| &shared.aliases);
        aliases.get(&Name::new(token.text)).filter(|alias| alias.end <= token.start)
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

        // MLIR reads a type after an enum, and drops it.
        let is_enum = item.exact && item.params.get("value").and_then(Attr::as_str).is_some();
        let ty = if is_enum { None } else { ty };
        Ok(Attr::new(AttrKind::Dialect(Box::new(item), ty)))
    }

    /// `!dialect.name<…>` or `!dialect<name …>`, or the same with `#`.
    fn item(&mut self) -> Result<DialectItem> {
        let token = self.bump();
        let sigil = if token.kind == TokenKind::Bang { '!' } else { '#' };
        let name = &token.text[1..];
        if name.contains('.') {
            let newer = if sigil == '#' { self.newer_enum(name)? } else { None };
            return newer.map_or_else(|| self.item_body(sigil, name), Ok);
        }

        let open = self.offset();
        let mnemonic = self.peek();
        if mnemonic.kind != TokenKind::Word {
            return self.unread_item(name, name);
        }

        let qualified = format!("{name}.{}", mnemonic.text);
        self.seek(mnemonic.end());
        if let Some(item) = self.known_item(sigil, &qualified, !self.at(">"))?
            && (self.at(">") || self.is_upstream_item(&qualified))
        {
            return self.expect(">").map(|()| item);
        }

        self.seek(open);
        self.unread_item(&qualified, name)
    }

    /// What follows `!dialect.name` or `#dialect.name`.
    pub fn item_body(&mut self, sigil: char, name: &str) -> Result<DialectItem> {
        let name_end = self.previous_end;
        let has_body = self.at("<") && self.offset() == name_end;

        match self.known_item(sigil, name, has_body)? {
            // MLIR accepts a body that the item's parser leaves unread.
            Some(_) if has_body && self.offset() == name_end => self.unread_item(name, name),
            Some(item) => Ok(item),
            None if has_body => self.guessed_item(sigil, name),
            None => {
                let is_shorthand = self.is_shorthand(sigil, name);
                Ok(DialectItem { is_shorthand, ..DialectItem::exact(name, name.to_owned(), Attrs::default()) })
            }
        }
    }

    fn origin_of_item(&self, name: &str) -> Option<Origin> {
        self.dialects().origin(name.split_once('.')?.0)
    }

    pub(crate) fn is_upstream_item(&self, name: &str) -> bool {
        self.origin_of_item(name) == Some(Origin::Upstream)
    }

    /// Whether a foreign dialect's own parser makes the item, from a name that no definition has.
    fn is_shorthand(&self, sigil: char, name: &str) -> bool {
        let is_foreign = matches!(self.origin_of_item(name), Some(Origin::Project(_) | Origin::User));
        is_foreign && self.dialects().item(sigil, name).is_none()
    }

    /// Keeps the text of an item that C++ reads. If its parameters are a shape and an element type, or start with a
    /// type, and the text starts so too, they are taken from it.
    fn guessed_item(&mut self, sigil: char, name: &str) -> Result<DialectItem> {
        let may_guess = self.may_read_again() && !self.is_upstream_item(name);
        let definition = if may_guess { self.dialects().item(sigil, name) } else { None };

        let (shape, element) = match definition.map_or(&[][..], |definition| &definition.params) {
            [element, ..] if element.class == "Type" => (None, element),
            [shape, element, ..] if shape.class == "ArrayRef<int64_t>" && element.class == "Type" => {
                (Some(shape), element)
            }
            _ => {
                return Ok(DialectItem {
                    is_shorthand: self.is_shorthand(sigil, name),
                    ..self.unread_item(name, name)?
                });
            }
        };

        self.loose_item(name, |parser| {
            let mut params = Attrs::default();
            if let Some(shape) = shape {
                params.set(shape.name.as_str(), Attr::i64_array(&parser.dims()?));
            }

            params.set(element.name.as_str(), Attr::of_type(parser.inside_item(Parser::ty)?));

            if parser.at(">") || parser.at(",") { Ok(params) } else { Err(Error::Unsupported) }
        })
    }

    /// Trying several readings of nested items takes time that is exponential in their depth.
    fn may_read_again(&self) -> bool {
        self.item_depth < RETRIED_DEPTH
    }

    fn inside_item<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.item_depth += 1;
        let outcome = read(self);
        self.item_depth -= 1;
        outcome
    }

    /// What follows the name of an item whose syntax we know.
    fn known_item(&mut self, sigil: char, name: &str, has_body: bool) -> Result<Option<DialectItem>> {
        let start = self.checkpoint();

        let outcome = match self.input.syntax.items.get(&(sigil, Name::new(name))) {
            Some(parse) if self.is_upstream_item(name) => return self.attempt(parse),
            // Our copy of another project's parser may be of another version than the file.
            Some(parse) => self.attempt(|parser| parser.inside_item(parse).map_err(doubt_syntax)),
            None => self.by_any_definition(sigil, name, has_body),
        };

        let Err(Error::Invalid(problem)) = outcome else { return outcome };
        let project = self.dialects().item(sigil, name).and_then(|definition| definition.project.get());
        let (Some(project), false) = (project, problem.is_certain()) else { return Err(Error::Invalid(problem)) };

        let message = project.with_caveat(&problem.message);
        self.op.problems.push(Problem { code: Code::Misfit, message, ..*problem });

        self.rewind(start);
        Ok(None)
    }

    /// If no definition of that name fits, the error is that of the first.
    fn by_any_definition(&mut self, sigil: char, name: &str, has_body: bool) -> Result<Option<DialectItem>> {
        let start = self.checkpoint();
        let mut first_error = None;

        for definition in self.dialects().rival_items(sigil, name) {
            if first_error.is_some() {
                self.rewind(start);
                if !self.may_read_again() {
                    return Ok(None);
                }
            }

            match self.inside_item(|parser| parser.defined_item(sigil, name, definition, has_body)) {
                Err(error @ Error::Invalid(_)) if definition.project.get().is_some() => {
                    _ = first_error.get_or_insert(error)
                }
                outcome => return outcome,
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    fn defined_item(
        &mut self,
        sigil: char,
        name: &str,
        def: &'static ItemDef,
        has_body: bool,
    ) -> Result<Option<DialectItem>> {
        if let Some(cases) = def.as_enum()
            && sigil == '#'
            && has_body
        {
            let value = match def.is_bracketed() {
                true => self.within("<>", |parser| parser.enum_value(cases))?,
                false => self.enum_value(cases)?,
            };
            let attr = cases.keywords(value).and_then(|keywords| def.enum_attr(name, &keywords));
            return attr.and_then(|attr| attr.as_dialect().cloned()).map(Some).ok_or(Error::Unsupported);
        }

        let has_text = has_body && (def.custom || def.is_bracketed());
        if def.params.is_empty() && !has_text {
            return Ok(Some(DialectItem::exact(name, name.to_owned(), Attrs::default())));
        }

        self.attempt(|parser| match parser.declared_item(name, def) {
            Err(Error::Invalid(problem)) if !def.strict && problem.code != Code::Limit => Err(Error::Unsupported),
            outcome => outcome,
        })
    }

    /// Goes back to where it started, and gives `None`, if `parse` meets something unsupported.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let start = self.checkpoint();
        match parse(self) {
            Err(Error::Unsupported) => {
                self.rewind(start);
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
        let start = self.checkpoint();
        let problem_count = self.op.problems.len();
        let params = self.expect("<").and_then(|()| read(self)).unwrap_or_default();

        self.op.problems.truncate(problem_count);
        self.rewind(start);
        Ok(DialectItem { params, ..self.unread_item(name, name)? })
    }

    /// An item of a known name, written without its dialect and name, as a declarative format allows.
    pub(crate) fn stripped_item(&mut self, sigil: char, name: &str) -> Result<DialectItem> {
        if let Some(item) = self.known_item(sigil, name, true)? {
            return Ok(item);
        }
        if !self.at("<") {
            return Err(Error::Unsupported);
        }

        // The item's parser may read more than what is in the brackets.
        self.op.is_guessed |= self.op.state.kind.traits.contains(Traits::NOVEL);
        self.guessed_item(sigil, name)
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
        let Alias { value, expansion, .. } = alias.clone();

        let inlined = expansion <= KEPT_ALIAS_BYTES && !value.as_type().is_some_and(Type::is_unknown);
        // Counting a kept alias as just too large keeps the aliases that hold it named as well, at no growing cost.
        self.expansion = if inlined { self.expansion + expansion } else { self.expansion.max(KEPT_ALIAS_BYTES) };
        inlined.then_some(value)
    }

    /// The text between the current `<` and its `>`, with aliases written out.
    pub fn bracketed_text(&mut self) -> Result<String> {
        self.expect("<")?;
        let mut text = String::new();
        let mut copied = self.previous_end;
        let mut closers = vec![">"];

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
