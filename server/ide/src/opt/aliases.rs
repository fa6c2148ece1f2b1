//! Gives affine maps, sets and locations the aliases that `mlir-opt` prints them with, since FileCheck tests match those.

use asm::{Lexer, Token, TokenKind};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

/// Where the `<…>` that comes next ends. A `>` in parentheses is part of a comparison.
fn closing_angle<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<usize> {
    let mut angles = 0;
    let mut parentheses = 0;

    let last = tokens.find(|token| {
        match token.text {
            "(" => parentheses += 1,
            ")" => parentheses -= 1,
            "<" if parentheses == 0 => angles += 1,
            ">" if parentheses == 0 => angles -= 1,
            _ => {}
        }
        angles == 0
    });
    last.map(|last| last.end() as usize)
}

/// Makes the names `#map`, `#map1` and so on, apart from those that a text has already.
struct AliasNames<'a> {
    taken: FxHashSet<&'a str>,
}

impl AliasNames<'_> {
    fn outside(text: &str) -> AliasNames<'_> {
        let hashes = Lexer::new(text, 0).filter(|token| token.kind == TokenKind::Hash);
        AliasNames { taken: hashes.map(|token| token.text).collect() }
    }

    fn name(&self, stem: &str, number: usize) -> String {
        let mut name = if number == 0 { format!("#{stem}") } else { format!("#{stem}{number}") };
        while self.taken.contains(name.as_str()) {
            name.push('_');
        }
        name
    }
}

/// The line before the location of its op, and what is inside that `loc(…)`.
fn split_op_location(line: &str) -> Option<(&str, &str)> {
    let is_alias_definition = line.starts_with('#');
    if is_alias_definition || !line.ends_with(')') {
        return None;
    }

    // A line that ends a region may close parentheses that it has not opened, so the search runs backward.
    let tokens: Vec<Token> = Lexer::new(line, 0).collect();
    let mut depth = 0;
    let opening = tokens.iter().rposition(|token| {
        depth += i32::from(token.text == ")") - i32::from(token.text == "(");
        depth == 0
    })?;

    let keyword = tokens[..opening].last().filter(|keyword| keyword.text == "loc")?;
    Some((&line[..keyword.start as usize], &line[tokens[opening].end() as usize..line.len() - 1]))
}

/// The aliases are defined at the end. The locations of arguments stay in place, as they do upstream.
pub fn with_location_aliases(printed: &str) -> String {
    let names = AliasNames::outside(printed);
    let mut locations = IndexSet::new();
    let mut aliased = String::new();

    for line in printed.lines() {
        match split_op_location(line) {
            Some((op, location)) => {
                let (number, _) = locations.insert_full(location);
                aliased += &format!("{op}loc({})\n", names.name("loc", number));
            }
            None => aliased.extend([line, "\n"]),
        }
    }

    for (number, location) in locations.iter().enumerate() {
        aliased += &format!("{} = loc({location})\n", names.name("loc", number));
    }
    aliased
}

pub fn with_affine_aliases(printed: &str) -> String {
    let names = AliasNames::outside(printed);
    let mut maps = IndexSet::new();
    let mut sets = IndexSet::new();

    let mut tokens = Lexer::new(printed, 0);
    let mut body = String::new();
    let mut copied = 0;

    while let Some(token) = tokens.next() {
        let start = token.start as usize;
        if !printed[token.end() as usize..].starts_with('<') {
            continue;
        }

        let (stem, known) = match (token.kind, token.text) {
            (_, "affine_map") => ("map", &mut maps),
            (_, "affine_set") => ("set", &mut sets),
            // The text of a dialect's type or attribute stays as it is.
            (TokenKind::Hash | TokenKind::Bang, _) => {
                closing_angle(&mut tokens);
                continue;
            }
            _ => continue,
        };

        let Some(end) = closing_angle(&mut tokens) else { break };
        let (number, _) = known.insert_full(&printed[start..end]);
        body.extend([&printed[copied..start], &names.name(stem, number)]);
        copied = end;
    }

    let mut definitions = String::new();
    for (stem, known) in [("map", maps), ("set", sets)] {
        for (number, text) in known.iter().enumerate() {
            definitions += &format!("{} = {text}\n", names.name(stem, number));
        }
    }
    definitions + &body + &printed[copied..]
}
