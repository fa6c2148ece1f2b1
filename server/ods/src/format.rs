//! Declarative assembly formats as trees. One tree drives both parsing and printing.

use crate::Slot;

#[derive(Clone, PartialEq, Debug)]
pub enum Element {
    /// A keyword or punctuation. The empty string, a space and `\n` only shape the printed text.
    Literal(String),
    Variable(Slot),
    Directive(Directive, Vec<Element>),
    Custom(String, Vec<Element>),
    /// A constant argument of a custom directive.
    Text(String),
    /// `(then)?` or `(then):(otherwise)?`. The element of `then` at `anchor` decides which is printed.
    Optional {
        then: Vec<Element>,
        anchor: usize,
        otherwise: Vec<Element>,
    },
    /// `oilist`: clauses that start with a keyword and may come in any order.
    Clauses(Vec<Vec<Element>>),
}

impl Element {
    /// Whether the elements, and all elements in them, pass the test.
    pub fn all(elements: &[Element], test: &dyn Fn(&Element) -> bool) -> bool {
        let inside = |element: &Element| match element {
            Element::Directive(_, inner) | Element::Custom(_, inner) => Element::all(inner, test),
            Element::Optional { then, otherwise, .. } => Element::all(then, test) && Element::all(otherwise, test),
            Element::Clauses(clauses) => clauses.iter().all(|clause| Element::all(clause, test)),
            _ => true,
        };
        elements.iter().all(|element| test(element) && inside(element))
    }

    /// Whether the element only shapes the printed text.
    pub fn is_layout(&self) -> bool {
        matches!(self, Element::Literal(text) if text.trim().is_empty())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Directive {
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Operands,
    Results,
    Regions,
    Successors,
    Type,
    FunctionalType,
    Qualified,
    Ref,
    Params,
    Struct,
}

impl Directive {
    fn takes_arguments(self) -> bool {
        matches!(self, Self::Type | Self::FunctionalType | Self::Qualified | Self::Ref | Self::Struct)
    }
}

const DIRECTIVES: &[(&str, Directive)] = &[
    ("attr-dict", Directive::AttrDict),
    ("attr-dict-with-keyword", Directive::AttrDictWithKeyword),
    ("prop-dict", Directive::PropDict),
    ("operands", Directive::Operands),
    ("results", Directive::Results),
    ("regions", Directive::Regions),
    ("successors", Directive::Successors),
    ("type", Directive::Type),
    ("functional-type", Directive::FunctionalType),
    ("qualified", Directive::Qualified),
    ("ref", Directive::Ref),
    ("params", Directive::Params),
    ("struct", Directive::Struct),
];

/// `None` if the format is malformed or names a variable that `slot` does not know.
pub fn parse_format(text: &str, slot: &dyn Fn(&str) -> Option<Slot>) -> Option<Vec<Element>> {
    let mut reader = FormatReader { rest: text, slot };
    let (elements, _) = reader.sequence()?;
    reader.rest.is_empty().then_some(elements)
}

struct FormatReader<'a> {
    rest: &'a str,
    slot: &'a dyn Fn(&str) -> Option<Slot>,
}

impl<'a> FormatReader<'a> {
    fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char) -> Option<()> {
        self.eat(symbol).then_some(())
    }

    fn until(&mut self, end: char) -> Option<String> {
        let (text, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(text.to_owned())
    }

    /// Up to a quote that is not escaped.
    fn string(&mut self) -> Option<String> {
        let mut text = self.until('"')?;
        while text.ends_with('\\') {
            text = format!("{text}\"{}", self.until('"')?);
        }
        Some(text)
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    /// The elements up to a `)`, a `|` or the end, and the position of the anchor among them.
    fn sequence(&mut self) -> Option<(Vec<Element>, usize)> {
        let (mut elements, mut anchor) = (Vec::new(), 0);
        while self.eat(',') || !(self.rest.is_empty() || self.rest.starts_with([')', '|'])) {
            elements.push(self.element()?);
            if self.eat('^') {
                anchor = elements.len() - 1;
            }
        }
        Some((elements, anchor))
    }

    fn arguments(&mut self) -> Option<Vec<Element>> {
        self.expect('(')?;
        let (arguments, _) = self.sequence()?;
        self.expect(')').map(|()| arguments)
    }

    fn element(&mut self) -> Option<Element> {
        if self.eat('`') {
            return self.until('`').map(|text| Element::Literal(text.replace("\\n", "\n")));
        }
        if self.eat('"') {
            return self.string().map(Element::Text);
        }
        if self.eat('$') {
            let name = self.word();
            return (self.slot)(name).map(Element::Variable);
        }
        if self.eat('(') {
            let (then, anchor) = self.sequence()?;
            self.expect(')')?;
            let otherwise = if self.eat(':') { self.arguments()? } else { Vec::new() };
            return self.expect('?').map(|()| Element::Optional { then, anchor, otherwise });
        }
        match self.word() {
            "custom" => {
                self.expect('<')?;
                Some(Element::Custom(self.until('>')?.trim().to_owned(), self.arguments()?))
            }
            "oilist" => {
                self.expect('(')?;
                let mut clauses = vec![self.sequence()?.0];
                while self.eat('|') {
                    clauses.push(self.sequence()?.0);
                }
                self.expect(')').map(|()| Element::Clauses(clauses))
            }
            word => {
                let &(_, directive) = DIRECTIVES.iter().find(|(name, _)| *name == word)?;
                let arguments = if directive.takes_arguments() { self.arguments()? } else { Vec::new() };
                Some(Element::Directive(directive, arguments))
            }
        }
    }
}
