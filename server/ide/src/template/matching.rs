//! Finds what may follow the tokens that have been typed of an op.
//!
//! The text is usually broken at the cursor, so the parser cannot tell. Here every way through the template's optional
//! groups is followed at once, as a set of positions among the tokens.

use super::{Hole, Part, Presence, Role, Template};
use crate::tokens::{Piece, closing_bracket, is_closing, is_opening};
use asm::TokenKind;
use std::collections::BTreeSet;

/// An op with more tokens than this before the cursor is not matched.
const MAX_TOKENS: usize = 2000;

type Positions = BTreeSet<usize>;

/// A part of the template that the next token may belong to.
pub struct Expected<'t> {
    pub part: &'t Part,
    /// What follows the part in its optional group.
    pub rest_of_group: &'t [Part],
    /// How many items of its list or repeated group come before.
    pub index: usize,
    /// Whether the cursor is within brackets that the part has opened.
    pub is_inside: bool,
}

#[derive(Default)]
pub struct Match<'t> {
    /// In the order of the template.
    pub expected: Vec<Expected<'t>>,
    /// The index of each token that is an operand, with the name of its hole.
    pub operands: BTreeSet<(usize, &'t str)>,
}

impl<'t> Match<'t> {
    pub fn holes(&self) -> impl Iterator<Item = (&'t Hole, &Expected<'t>)> {
        self.expected.iter().filter_map(|expected| match expected.part {
            Part::Hole(hole) => Some((hole, expected)),
            _ => None,
        })
    }
}

/// A part, with what the matcher knows of its surroundings.
#[derive(Clone, Copy)]
struct Place<'t> {
    part: &'t Part,
    rest_of_group: &'t [Part],
    index: usize,
}

struct Matcher<'t, 'a> {
    tokens: &'a [Piece],
    found: Match<'t>,
}

impl<'t> Matcher<'t, '_> {
    fn is_at(&self, position: usize, text: &str) -> bool {
        self.tokens.get(position).is_some_and(|token| token.text == text)
    }

    fn expect(&mut self, place: Place<'t>, is_inside: bool) {
        let Place { part, rest_of_group, index } = place;
        self.found.expected.push(Expected { part, rest_of_group, index, is_inside });
    }

    /// Gives the positions at which the parts can end.
    fn sequence(&mut self, parts: &'t [Part], start: usize, is_optional: bool, index: usize) -> Positions {
        let mut positions = Positions::from([start]);

        for (number, part) in parts.iter().enumerate() {
            let rest_of_group = if is_optional { &parts[number + 1..] } else { &[] };
            let place = Place { part, rest_of_group, index };
            positions = positions.into_iter().flat_map(|position| self.part(place, position)).collect();
        }

        positions
    }

    fn part(&mut self, place: Place<'t>, position: usize) -> Positions {
        if position == self.tokens.len() && !matches!(place.part, Part::Group(..)) {
            self.expect(place, false);
        }

        match place.part {
            Part::Literal(text) => self.is_at(position, text).then_some(position + 1).into_iter().collect(),
            Part::Region { .. } => self.braces(place, position).into_iter().collect(),
            Part::Attributes { has_keyword } => {
                let is_announced = !has_keyword || self.is_at(position, "attributes");
                let end = if is_announced { self.braces(place, position + usize::from(*has_keyword)) } else { None };
                end.into_iter().chain([position]).collect()
            }
            Part::Group(Presence::PerResult, inner) => self.repeated(inner, position),
            Part::Group(_, inner) => {
                let mut ends = self.sequence(inner, position, true, place.index);
                ends.insert(position);
                ends
            }
            Part::Hole(hole) if !hole.is_list => self.item(place, hole, position).into_iter().collect(),
            Part::Hole(Hole { role: Role::Other | Role::Declarations, .. }) => self.free_text(place, position),
            Part::Hole(hole) => self.list(place, hole, position),
        }
    }

    fn repeated(&mut self, parts: &'t [Part], start: usize) -> Positions {
        let mut all_ends = Positions::new();
        let mut next = Some(start);

        for index in 0.. {
            let Some(position) = next else { break };
            let ends = self.sequence(parts, position, false, index);
            next = ends.last().filter(|&&end| self.is_at(end, ",")).map(|end| end + 1);
            all_ends.extend(ends);
        }

        all_ends
    }

    /// Any number of items, with commas between.
    fn list(&mut self, mut place: Place<'t>, hole: &'t Hole, start: usize) -> Positions {
        let mut ends = Positions::from([start]);
        let mut position = start;

        while let Some(end) = self.item(place, hole, position) {
            ends.insert(end);
            if !self.is_at(end, ",") {
                break;
            }

            position = end + 1;
            place.index += 1;
            if position == self.tokens.len() {
                self.expect(place, false);
            }
        }

        ends
    }

    /// Anything up to the bracket that closes around it.
    fn free_text(&mut self, place: Place<'t>, start: usize) -> Positions {
        let mut ends = Positions::from([start]);
        let mut position = start;

        while let Some(token) = self.tokens.get(position).filter(|token| !is_closing(&token.text)) {
            let end = if is_opening(&token.text) { self.brackets(place, position) } else { Some(position + 1) };
            let Some(end) = end else { return ends };

            ends.insert(end);
            position = end;
        }

        if position == self.tokens.len() && position > start {
            self.expect(place, true);
        }
        ends
    }

    fn braces(&mut self, place: Place<'t>, position: usize) -> Option<usize> {
        if self.is_at(position, "{") { self.brackets(place, position) } else { None }
    }

    /// Passes the bracket that opens at `position`. If it is still open, the cursor is in the part.
    fn brackets(&mut self, place: Place<'t>, position: usize) -> Option<usize> {
        let close = closing_bracket(self.tokens, position);
        if close.is_none() {
            self.expect(place, true);
        }
        close.map(|close| close + 1)
    }

    /// One operand, name, type or attribute.
    fn item(&mut self, place: Place<'t>, hole: &'t Hole, position: usize) -> Option<usize> {
        let token = self.tokens.get(position)?;
        let next = self.tokens.get(position + 1);

        match (&hole.role, token.kind) {
            (Role::Operand(_), TokenKind::Value) => {
                self.found.operands.insert((position, &hole.name));
                let has_member =
                    next.is_some_and(|next| next.kind == TokenKind::Hash && next.span.start == token.span.end);
                Some(position + 1 + usize::from(has_member))
            }
            (Role::Definition, TokenKind::Value | TokenKind::Symbol) => Some(position + 1),
            (Role::Operand(_) | Role::Definition, _) => None,
            (_, TokenKind::Punctuation) if token.text == "-" => self.item(place, hole, position + 1),
            (_, TokenKind::Punctuation) if is_opening(&token.text) => self.brackets(place, position),
            (_, TokenKind::Punctuation) => None,
            _ if self.is_at(position + 1, "<") => self.brackets(place, position + 1),
            _ => Some(position + 1),
        }
    }
}

impl Template {
    /// `tokens` are those after the op's name, with each region reduced to its braces.
    pub fn matched(&self, tokens: &[Piece]) -> Match<'_> {
        let mut matcher = Matcher { tokens, found: Match::default() };

        if tokens.len() <= MAX_TOKENS {
            matcher.sequence(&self.parts, 0, false, 0);
        }
        matcher.found
    }
}
