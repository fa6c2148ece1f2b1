//! Gives affine maps and sets the aliases that `mlir-opt` prints them with, since FileCheck tests match those.

use asm::{Lexer, Token, TokenKind};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

/// Where the `<…>` that comes next ends. A `>` in parentheses is part of a comparison.
fn closing_angle<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<usize> {
    let (mut angles, mut parentheses) = (0, 0);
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

pub fn with_affine_aliases(printed: &str) -> String {
    let hashes = Lexer::new(printed, 0).filter(|token| token.kind == TokenKind::Hash);
    let taken: FxHashSet<&str> = hashes.map(|token| token.text).collect();
    let alias = |stem: &str, number: usize| {
        let name = format!("#{stem}{}", if number > 0 { number.to_string() } else { String::new() });
        std::iter::successors(Some(name), |name| Some(format!("{name}_")))
            .find(|name| !taken.contains(name.as_str()))
            .unwrap_or_default()
    };
    let (mut maps, mut sets) = (IndexSet::new(), IndexSet::new());
    let (mut tokens, mut body, mut copied) = (Lexer::new(printed, 0), String::new(), 0);
    while let Some(token) = tokens.next() {
        let is_affine = matches!(token.text, "affine_map" | "affine_set");
        // The text of a dialect's type or attribute stays as it is.
        let has_body = is_affine || matches!(token.kind, TokenKind::Hash | TokenKind::Bang);
        let end = (has_body && printed[token.end() as usize..].starts_with('<')).then(|| closing_angle(&mut tokens));
        if let Some(end) = end.flatten().filter(|_| is_affine) {
            let (stem, known) = if token.text == "affine_map" { ("map", &mut maps) } else { ("set", &mut sets) };
            let (number, _) = known.insert_full(&printed[token.start as usize..end]);
            body.extend([&printed[copied..token.start as usize], &alias(stem, number)]);
            copied = end;
        }
    }
    let numbered = [("map", maps), ("set", sets)]
        .into_iter()
        .flat_map(|(stem, known)| (0..).zip(known).map(move |entry| (stem, entry)));
    numbered.map(|(stem, (number, text))| format!("{} = {text}\n", alias(stem, number))).collect::<String>()
        + &body
        + &printed[copied..]
}
