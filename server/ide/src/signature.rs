//! An op's syntax as a template, for signature help, hover and snippets.

use crate::{Document, TextRange};
use asm::{Span, TokenKind};
use ods::{Arity, Directive, Element, OpDef, Slot};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Signature {
    pub label: String,
    /// The parts of the label that the user fills in.
    pub parameters: Vec<TextRange>,
    pub active: usize,
}

#[derive(Clone, PartialEq, Eq)]
enum Part {
    Literal(String),
    Hole(String),
    Region,
}

pub struct Template {
    /// Each part, and whether it may be left out.
    parts: Vec<(Part, bool)>,
}

/// For the common ops whose syntax is written by hand. `$name` is a hole, `{}` a region, `?` starts what is optional.
const HAND_WRITTEN: &[(&str, &str)] = &[
    ("func.func", "$@name ( $arguments ) -> $results {}"),
    ("builtin.module", "{}"),
    ("scf.for", "$%i = $%lower to $%upper step $%step ? iter_args ( $%carried = $%initial ) -> ( $types ) ? {}"),
    ("scf.if", "$%condition ? -> ( $types ) ? {} ? else {}"),
    ("scf.while", "( $%carried = $%initial ) : ( $types ) -> ( $results ) {} do {}"),
    ("scf.parallel", "( $%i ) = ( $%lower ) to ( $%upper ) step ( $%step ) {}"),
    ("scf.forall", "( $%i ) in ( $bounds ) {}"),
    ("affine.for", "$%i = $lower to $upper ? step $step ? {}"),
    ("affine.if", "$#set ( $%dims ) {} ? else {}"),
    ("affine.apply", "$#map ( $%dims ) ? [ $%symbols ]"),
    ("affine.load", "$%memref [ $indices ] : $type"),
    ("affine.store", "$%value , $%memref [ $indices ] : $type"),
    ("arith.select", "$%condition , $%true_value , $%false_value : $type"),
    ("linalg.generic", "$attributes ins ( $%inputs : $types ) outs ( $%outputs : $types ) {} ? -> $results"),
];
const STRUCTURED: &str = "ins ( $%inputs : $types ) outs ( $%outputs : $types ) ? -> $results";

pub fn definition(name: &str) -> Option<&'static OpDef> {
    ods::lookup(name)?.definition?.downcast_ref()
}

fn hole(def: &OpDef, slot: Slot) -> Part {
    let name = def.slot_name(slot);
    let more = if def.group(slot).is_some_and(|group| group.arity == Arity::Many) { "…" } else { "" };
    match slot {
        Slot::Operand(_) => Part::Hole(format!("%{name}{more}")),
        Slot::Successor(_) => Part::Hole(format!("^{name}")),
        Slot::Region(_) => Part::Region,
        Slot::Attr(_) | Slot::Result(_) => Part::Hole(name.into()),
    }
}

impl Template {
    pub fn new(name: &str, def: &OpDef) -> Option<Template> {
        let mut template = Template { parts: vec![(Part::Literal(name.into()), false)] };
        let structured = def.has_trait("LinalgOp").then_some(STRUCTURED).filter(|_| def.format.is_none());
        match HAND_WRITTEN.iter().find(|(op, _)| *op == name).map(|(_, words)| *words).or(structured) {
            Some(words) => template.add_words(words),
            None => template.add(def, def.format_elements()?, false),
        }
        Some(template)
    }

    fn add_words(&mut self, words: &str) {
        for (stretch, is_optional) in words.split('?').zip([false, true].into_iter().cycle()) {
            let part = |word: &str| match word.strip_prefix('$') {
                Some(hole) => Part::Hole(hole.into()),
                None if word == "{}" => Part::Region,
                None => Part::Literal(word.into()),
            };
            self.parts.extend(stretch.split_whitespace().map(|word| (part(word), is_optional)));
        }
    }

    fn add(&mut self, def: &OpDef, elements: &[Element], is_optional: bool) {
        for element in elements {
            let mut push = |part| self.parts.push((part, is_optional));
            match element {
                Element::Literal(text) if !text.trim().is_empty() && text != "\\n" => push(Part::Literal(text.clone())),
                Element::Variable(slot) => push(hole(def, *slot)),
                Element::Directive(Directive::Type, inner) => push(Part::Hole(match inner.first() {
                    Some(Element::Variable(slot)) => format!("{}_type", def.slot_name(*slot)),
                    _ => "types".into(),
                })),
                Element::Directive(Directive::FunctionalType, _) => {
                    let words = [
                        Part::Literal("(".into()),
                        Part::Hole("operand_types".into()),
                        Part::Literal(")".into()),
                        Part::Literal("->".into()),
                    ];
                    words.into_iter().chain([Part::Hole("result_types".into())]).for_each(push);
                }
                Element::Directive(Directive::Operands, _) => {
                    for index in 0..def.operands.len() {
                        (index > 0)
                            .then(|| Part::Literal(",".into()))
                            .into_iter()
                            .chain([hole(def, Slot::Operand(index))])
                            .for_each(&mut push);
                    }
                }
                Element::Directive(Directive::Regions, _) => push(Part::Region),
                Element::Directive(Directive::Qualified, inner) => self.add(def, inner, is_optional),
                Element::Custom(name, inner) if name == "DynamicIndexList" => {
                    push(Part::Literal("[".into()));
                    self.add(def, &inner[..inner.len().min(1)], is_optional);
                    self.parts.push((Part::Literal("]".into()), is_optional));
                }
                Element::Custom(_, inner) => self.add(def, &inner[..inner.len().min(1)], is_optional),
                Element::Optional { then, .. } => self.add(def, then, true),
                Element::Clauses(clauses) => clauses.iter().for_each(|clause| self.add(def, clause, true)),
                Element::Literal(_) | Element::Text(_) | Element::Directive(..) => {}
            }
        }
    }

    /// What goes between the part at `index` and the one before.
    fn gap(parts: &[&(Part, bool)], index: usize) -> &'static str {
        let literal = |index: usize| if let Part::Literal(text) = &parts[index].0 { text.as_str() } else { "$" };
        let Some(before) = index.checked_sub(1).map(literal) else { return "" };
        let follows_name = before == "$"
            || index > 1 && before.ends_with(char::is_alphanumeric) && !matches!(before, "to" | "in" | "step");
        let hugs = matches!(literal(index), "," | ")" | "]" | ">")
            || matches!(literal(index), "(" | "[" | "<") && follows_name;
        if hugs || matches!(before, "(" | "[" | "<") { "" } else { " " }
    }

    /// The label, and where each hole stands in it. What is optional stands in `⟦…⟧`.
    fn labelled(&self) -> (String, Vec<TextRange>) {
        let (mut label, mut holes, parts) = (String::new(), Vec::new(), self.parts.iter().collect::<Vec<_>>());
        let is_optional = |index: Option<usize>| {
            index.and_then(|index| parts.get(index)).is_some_and(|(_, is_optional)| *is_optional)
        };
        for (index, (part, optional)) in parts.iter().enumerate() {
            label += Template::gap(&parts, index);
            label += if *optional && !is_optional(index.checked_sub(1)) { "⟦" } else { "" };
            match part {
                Part::Literal(text) => label += text,
                Part::Region => label += "{…}",
                Part::Hole(name) => {
                    holes.push(label.len()..label.len() + name.len());
                    label += name;
                }
            }
            label += if *optional && !is_optional(Some(index + 1)) { "⟧" } else { "" };
        }
        (label, holes)
    }

    pub fn label(&self) -> String {
        self.labelled().0
    }

    /// What follows the op's name, in the snippet syntax of editors. What is optional is left out.
    pub fn snippet(&self) -> String {
        let parts: Vec<_> = self.parts.iter().filter(|(_, is_optional)| !is_optional).collect();
        let text = |index: usize| match &parts[index].0 {
            Part::Literal(text) => escaped_for_snippet(text),
            Part::Hole(name) => format!("${{{index}:{}}}", escaped_for_snippet(name.trim_end_matches('…'))),
            Part::Region => format!("{{\n\t${index}\n\\}}"),
        };
        (1..parts.len()).map(|index| Template::gap(&parts, index).to_owned() + &text(index)).collect()
    }

    /// The hole that the user is at, after typing these tokens behind the op's name.
    fn hole_after(&self, typed: &[String]) -> usize {
        let (mut next, mut depth) = (1, 0);
        for token in typed {
            let ahead =
                self.parts[next..].iter().position(|(part, _)| matches!(part, Part::Literal(text) if text == token));
            match ahead.filter(|_| depth == 0) {
                Some(distance) => next += distance + 1,
                None => {
                    depth += i32::from(matches!(token.as_str(), "<" | "(" | "[" | "{"))
                        - i32::from(matches!(token.as_str(), ">" | ")" | "]" | "}"))
                }
            }
        }
        self.parts[..next].iter().filter(|(part, _)| matches!(part, Part::Hole(_))).count()
    }
}

pub fn escaped_for_snippet(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}")
}

impl Document {
    pub fn signature(&self, offset: usize) -> Option<Signature> {
        let (view, offset) = self.view_at(offset);
        let op = view.op_being_typed(offset)?;
        let (name, name_end) = (view.ir().name(op), view.unit().name_span(op).end);
        let template = Template::new(name, definition(name).filter(|_| name_end < offset)?)?;
        let typed = view
            .pieces(Span { start: name_end, end: offset })
            .into_iter()
            .filter(|piece| piece.kind != TokenKind::Comment);
        let (label, parameters) = template.labelled();
        let active = template
            .hole_after(&typed.map(|piece| piece.text).collect::<Vec<_>>())
            .min(parameters.len().saturating_sub(1));
        Some(Signature { label, parameters, active })
    }
}
