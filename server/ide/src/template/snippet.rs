//! Writes a template in the snippet syntax of editors, fitted to the place where the op will stand.

use super::attribute::{self, Spelling, attribute_values};
use super::label::Spacing;
use super::{Hole, Part, Presence, Role, Template};
use ods::{AttrDef, AttrForm, DialectSet};
use std::fmt::Write;

/// What the op's place says about its text.
#[derive(Default)]
pub struct Filling {
    /// How many results the line names.
    pub results: usize,
    /// For a terminator, the name and the type of each value that it should hand on.
    pub handed_on: Option<Vec<(String, String)>>,
}

/// Text with numbered tab stops. Whatever is put in stays text.
#[derive(Default)]
pub struct Snippet {
    text: String,
    stops: usize,
}

fn escaped(text: &str, special: &[char]) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character == '\\' || special.contains(&character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

impl Snippet {
    pub fn new(text: &str) -> Snippet {
        let mut snippet = Snippet::default();
        snippet.text(text);
        snippet
    }

    pub fn text(&mut self, text: &str) {
        self.text += &escaped(text, &['$', '}']);
    }

    pub fn stop(&mut self, placeholder: &str) {
        self.stops += 1;
        let _ = match placeholder {
            "" => write!(self.text, "${}", self.stops),
            _ => write!(self.text, "${{{}:{}}}", self.stops, escaped(placeholder, &['$', '}'])),
        };
    }

    pub fn stops<'a>(&mut self, placeholders: impl IntoIterator<Item = &'a str>) {
        for (index, placeholder) in placeholders.into_iter().enumerate() {
            self.text(if index > 0 { ", " } else { "" });
            self.stop(placeholder);
        }
    }

    fn choice<'a>(&mut self, options: impl Iterator<Item = &'a str>) {
        self.stops += 1;
        let options = ir::join(options.map(|option| escaped(option, &[',', '|'])), ",");
        let _ = write!(self.text, "${{{}|{options}|}}", self.stops);
    }

    /// A value of the attribute, with its type where a dictionary needs one.
    pub fn attribute_value(&mut self, dialects: DialectSet, attr: &AttrDef, placeholder: &str, spelling: Spelling) {
        let values = attribute_values(dialects, attr, spelling);

        // A choice among the bare numbers of an enum would tell the user nothing, where completion shows its keywords.
        if !values.is_empty() && values.iter().all(|value| value.text.contains(&value.keyword)) {
            return self.choice(values.iter().map(|value| value.text.as_str()));
        }

        let (before, after) = attribute::delimiters(dialects, attr, spelling);
        self.text(&before);
        self.stop(placeholder);
        self.text(&after);

        if spelling == Spelling::Dictionary && attribute::needs_type(attr) {
            self.text(" : ");
            self.stop("type");
        }
    }

    /// `name = value`, as in a dictionary.
    pub fn attribute(&mut self, dialects: DialectSet, attr: &AttrDef) {
        self.text(&attr.name);

        if attr.form != AttrForm::Unit {
            self.text(" = ");
            self.attribute_value(dialects, attr, "value", Spelling::Dictionary);
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

struct Writer<'a> {
    template: &'a Template,
    filling: &'a Filling,
    snippet: Snippet,
    spacing: Spacing,
    /// The position of the result that a repeated group is being written for.
    repetition: usize,
}

impl Writer<'_> {
    fn literal(&mut self, text: &str) {
        self.snippet.text(self.spacing.before_literal(text));
        self.snippet.text(text);
    }

    fn parts(&mut self, parts: &[Part]) {
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Literal(text) => self.literal(text),
                Part::Hole(hole) => self.hole(hole, is_alone_in_parentheses(parts, index)),
                Part::Region { has_label } => self.region(*has_label, part),
                Part::Attributes { has_keyword } => self.required_attributes(*has_keyword),
                Part::Group(presence, inner) => self.group(*presence, inner),
            }
        }
    }

    fn group(&mut self, presence: Presence, parts: &[Part]) {
        match presence {
            Presence::WithResults if self.filling.results > 0 => self.parts(parts),
            Presence::Optional if parts.iter().any(|part| self.hands_something_on(part)) => self.parts(parts),
            Presence::WithResults | Presence::Optional => {}
            Presence::PerResult => {
                for repetition in 0..self.filling.results.max(1) {
                    if repetition > 0 {
                        self.literal(",");
                    }
                    self.repetition = repetition;
                    self.parts(parts);
                }
                self.repetition = 0;
            }
        }
    }

    /// What a terminator hands on, if the hole is for those values or their types.
    fn handed_on(&self, hole: &Hole) -> Option<Vec<String>> {
        let values = self.filling.handed_on.as_ref()?;
        let last_operands = format!("%{}", self.template.definition.operands.last()?.name);

        match &hole.role {
            Role::Operand(_) if hole.name == last_operands => {
                Some(values.iter().map(|(name, _)| name.clone()).collect())
            }
            Role::Type { of: Some(of), .. } if *of == last_operands => {
                Some(values.iter().map(|(_, ty)| ty.clone()).collect())
            }
            _ => None,
        }
    }

    fn hands_something_on(&self, part: &Part) -> bool {
        matches!(part, Part::Hole(hole) if self.handed_on(hole).is_some_and(|items| !items.is_empty()))
    }

    fn hole(&mut self, hole: &Hole, is_alone_in_parentheses: bool) {
        if let Some(items) = self.handed_on(hole) {
            return self.known_items(hole, &items);
        }

        let start = match hole.role {
            Role::Attribute(attr) => attribute::delimiters(self.template.dialects, attr, Spelling::Format).0,
            _ => String::new(),
        };
        self.snippet.text(self.spacing.before_hole(&start));

        match hole.role {
            Role::Attribute(attr) => {
                self.snippet.attribute_value(self.template.dialects, attr, &hole.name, Spelling::Format)
            }
            Role::ResultTypes => self.result_types(hole),
            // Such a list is often empty, as in `memref.alloc()`.
            _ if hole.is_list && is_alone_in_parentheses => self.snippet.stop(""),
            // A second name must differ from the first.
            _ if self.repetition > 0 => self.snippet.stop(&format!("{}{}", hole.name, self.repetition + 1)),
            _ => self.snippet.stop(&hole.name),
        }
    }

    fn known_items(&mut self, hole: &Hole, items: &[String]) {
        if items.is_empty() {
            return;
        }

        self.snippet.text(self.spacing.before_hole(""));
        match hole.role {
            Role::Operand(_) => self.snippet.stops(items.iter().map(String::as_str)),
            _ => self.snippet.text(&items.join(", ")),
        }
    }

    fn result_types(&mut self, hole: &Hole) {
        let defined = &self.template.definition.results;
        let fixed = defined.iter().filter(|group| group.arity == ods::Arity::One).count();
        let count = self.filling.results.max(fixed);
        if count == 1 {
            return self.snippet.stop(&hole.name);
        }

        self.snippet.text("(");
        self.snippet.stops(std::iter::repeat_n(hole.name.as_str(), count));
        self.snippet.text(")");
    }

    fn region(&mut self, has_label: bool, region: &Part) {
        self.literal("{");

        if has_label {
            self.snippet.text("\n^bb0(");
            self.snippet.stop("arguments");
            self.snippet.text("):");
        }

        // The snippet ends in its last region, so that the ops written there start snippets of their own.
        self.snippet.text("\n\t");
        if self.template.parts.last().is_some_and(|last| std::ptr::eq(last, region)) {
            self.snippet.text += "$0";
        } else {
            self.snippet.stop("");
        }
        self.snippet.text("\n}");
    }

    /// The attributes that the op needs and that have no other place.
    fn required_attributes(&mut self, has_keyword: bool) {
        let attrs = self.template.definition.attrs.iter();
        let is_segment_list = |attr: &AttrDef| {
            self.template.definition.operands.iter().any(|group| group.segments.as_ref() == Some(&attr.name))
        };
        let required: Vec<_> =
            attrs.filter(|attr| !attr.optional && !self.template.spells(attr) && !is_segment_list(attr)).collect();
        if required.is_empty() {
            return;
        }

        if has_keyword {
            self.literal("attributes");
        }

        self.literal("{");
        for (index, attr) in required.into_iter().enumerate() {
            self.snippet.text(if index > 0 { ", " } else { "" });
            self.snippet.attribute(self.template.dialects, attr);
        }
        self.snippet.text("}");
    }
}

fn is_alone_in_parentheses(parts: &[Part], index: usize) -> bool {
    let around = parts.get(index.saturating_sub(1)..index + 2);
    matches!(around, Some([Part::Literal(open), _, Part::Literal(close)]) if open == "(" && close == ")")
}

impl Template {
    fn write(&self, start: &str, parts: &[Part], spacing: Spacing, filling: &Filling) -> String {
        let mut writer = Writer { template: self, filling, snippet: Snippet::new(start), spacing, repetition: 0 };
        writer.parts(parts);
        writer.snippet.finish()
    }

    /// The whole op, with its name written as `name`.
    pub fn snippet(&self, name: &str, filling: &Filling) -> String {
        self.write(name, &self.parts, Spacing::after_name(self), filling)
    }

    /// A keyword, and the rest of the optional group that it starts.
    pub fn clause_snippet(&self, keyword: &str, rest: &[Part], filling: &Filling) -> String {
        let mut spacing = Spacing::after_keyword();
        spacing.before_literal(keyword);

        self.write(keyword, rest, spacing, filling)
    }
}
