//! Reads a chunk: its aliases, its metadata and its ops. The submodules read ops, regions and opaque text.

mod again;
mod ahead;
mod foreign;
mod literal;
mod newer;
mod older;
mod opaque;
mod operation;
mod region;
mod shift;
mod wrapped;

pub(crate) use again::KeptBody;
pub use again::{Changed, Changes, Header, Retry, Run, Splice};
pub(crate) use ahead::Shared;
pub use literal::read_attr;
pub(crate) use newer::with_newer_enums;
pub use newer::{AddedAttr, Differences, Style};
pub use older::{Dated, Month, OlderForm, Spelling, upgrade_types};

use crate::source::{RegionContext, RegionSource, TopLevelText};
use crate::{Alias, Error, Parser, Problem, Span, Syntax, TokenKind, Unit};
use grammar::Mark;
use ir::{Attr, AttrKind, Code, Name, Op, Type};
use ods::DialectSet;

/// Makes a handle to a part of the text that outlives the `Input`.
pub type Retain<'a> = &'a (dyn Fn(Span) -> Box<dyn FnOnce() -> String + Send> + Sync);

/// A chunk's text, or a run of its lines.
pub struct Input<'a> {
    pub text: &'a str,
    /// The offset of `text` in the chunk.
    pub base: u32,
    pub syntax: &'a Syntax,
    /// The grammar's marks in `text`, with offsets into the chunk. Only text that no format explains asks for them.
    pub marks: &'a (dyn Fn() -> &'a [Mark] + Sync),
    /// Whether the chunk has as many `}` as `{`. If not, indentation tells where a region should have ended.
    pub balanced: bool,
    pub retain: Option<Retain<'a>>,
}

impl Unit {
    /// Gives all its ops too, in text order: following their links again would miss the cache at every step.
    pub fn read(input: &Input, dialects: DialectSet) -> (Unit, Vec<Op>) {
        let (mut unit, block) = Unit::empty(dialects);
        unit.reserve(input.text);

        let root = unit.root;
        let region = unit.ir.regions(root)[0];
        let context = RegionContext { default_dialect: "builtin", ..RegionContext::default() };
        unit.regions[region] = RegionSource { span: Span::default(), context };

        let input = Input { marks: &|| (input.marks)(), ..*input };
        let mut parser = Parser::new(&input, &mut unit);
        parser.context = context;
        parser.read_ahead_lead = Some(ahead::FIRST_LEAD);

        let mut branches = Vec::new();
        let mut serial_start = parser.offset();
        while !parser.at_kind(TokenKind::End) {
            if parser.at_top_level_text() {
                let text = parser.top_level_text();
                parser.unit.top_level_text.push(text);
                serial_start = parser.offset();
            } else {
                parser.operations(&mut serial_start, |unit, op| unit.append_op(op, block, &mut branches));
            }
        }

        parser.unit.link_successors(region, &branches);
        parser.check_later_aliases();
        let ops = unit.bind(&[root]);
        (unit, ops)
    }
}

impl Parser<'_> {
    pub(crate) fn at_top_level_text(&mut self) -> bool {
        self.at("{-#") || matches!(self.token.kind, TokenKind::Hash | TokenKind::Bang) && self.peek().text == "="
    }

    fn top_level_text(&mut self) -> TopLevelText {
        let start = self.offset();
        let is_metadata = self.at("{-#");

        let alias = if is_metadata {
            self.metadata();
            None
        } else {
            self.define_alias()
        };
        TopLevelText { span: Span { start, end: self.reach + operation::LOOKAHEAD }, alias, is_metadata }
    }

    fn report(&mut self, error: Error) {
        if let Error::Invalid(problem) = error {
            self.unit.add_problem(self.unit.root, *problem);
        }
    }

    fn metadata(&mut self) {
        let open = self.bump();
        let checked = self.metadata_sections(open.start);
        while !self.eat("#-}") {
            if self.bump().kind == TokenKind::End {
                return self.report(Error::new(open.span(), Code::Syntax, "this `{-#` has no `#-}`"));
            }
        }
        checked.unwrap_or_else(|error| self.report(error));
        self.unit.metadata.push(self.span_from(open.start));
    }

    /// Gives the name, unless that is taken or not allowed.
    fn define_alias(&mut self) -> Option<Name> {
        let name = self.bump();
        let equals = self.bump();
        // Until 2022 a type alias was written `!name = type …`.
        if name.kind == TokenKind::Bang {
            self.eat("type");
        }
        let alias = self.alias_definition(name).unwrap_or_else(|error| {
            self.seek(equals.end());
            self.skip_to_next_item();
            let error = self.confined(error, name.start);
            if !matches!(&error, Error::Invalid(problem) if self.is_newer_word(problem.span.start)) {
                self.report(error);
            }
            Alias {
                value: Attr::of_type(Type::unknown()),
                name: name.span(),
                end: self.previous_end,
                depth: 0,
                expansion: 0,
            }
        });

        let problems = std::mem::take(&mut self.op.problems);
        for misfit in problems.into_iter().filter(|problem| problem.code == Code::Misfit) {
            self.unit.add_problem(self.unit.root, misfit);
        }

        let (code, message, related) = match self.unit.aliases.get(&Name::new(name.text)) {
            Some(first) => {
                (Code::RedefinedAlias, "is already defined", Some((first.name, "first defined here".into())))
            }
            None if name.text.contains('.') => (Code::Syntax, "has a dot, which only a dialect's names may have", None),
            None => {
                self.unit.aliases.insert(Name::new(name.text), alias);
                return Some(Name::new(name.text));
            }
        };
        let message = format!("the alias `{}` {message}", name.text);
        self.unit.add_problem(self.unit.root, Problem { span: name.span(), code, message, related });
        None
    }

    pub(crate) fn check_later_aliases(&mut self) {
        for (op, name, span) in std::mem::take(&mut self.later_aliases) {
            let (code, complaint) = match self.unit.aliases.get(&name).map(|alias| alias.value.kind()) {
                None => (Code::UndefinedAlias, "is not defined"),
                Some(AttrKind::Location(_) | AttrKind::Dialect(..)) => continue,
                Some(AttrKind::Type(ty)) if ty.is_unknown() => continue,
                Some(_) => (Code::InvalidAttribute, "is no location"),
            };
            self.unit.add_problem(op, Problem { span, code, message: format!("`{name}` {complaint}"), related: None });
        }
    }
}
