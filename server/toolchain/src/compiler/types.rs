//! Reads the types of values off the compiler's generic print, in which each op and argument has its location.

use crate::messages::Place;
use asm::{Lexer, Token, TokenKind};

/// How many brackets are open before each token.
fn depths(tokens: &[Token]) -> Vec<i32> {
    let mut depth = 0;
    let step = |(index, token): (usize, &Token)| {
        let before = depth;

        // An affine set compares with `>=`.
        let compares = tokens.get(index + 1).is_some_and(|next| next.text == "=" && next.start == token.end());
        match token.text {
            "(" | "[" | "{" | "<" => depth += 1,
            ">" if compares => {}
            ")" | "]" | "}" | ">" => depth -= 1,
            _ => {}
        }
        before.min(depth)
    };
    tokens.iter().enumerate().map(step).collect()
}

/// The text of each item of a list.
fn items<'a>(line: &'a str, tokens: &[Token]) -> Vec<&'a str> {
    let with_depths: Vec<(&Token, i32)> = tokens.iter().zip(depths(tokens)).collect();
    let items = with_depths.split(|(token, depth)| token.text == "," && *depth == 0);

    items.filter_map(|item| Some(&line[item.first()?.0.start as usize..item.last()?.0.end() as usize])).collect()
}

/// Parts `rest loc("file":1:2)` into the rest and the place.
fn split_location(text: &str) -> Option<(&str, Place)> {
    let (rest, location) = text.strip_suffix(')')?.rsplit_once(" loc(\"")?;
    let (file, numbers) = location.rsplit_once("\":")?;
    let (line, column) = numbers.split_once(':')?;

    Some((rest, Place::new(file, line.parse().ok()?, column.parse().ok()?)))
}

/// For `^bb0(%a: i32 loc(…), …):`.
fn argument_types(line: &str, all: &mut Vec<(Place, Vec<String>)>) {
    let tokens: Vec<Token> = Lexer::new(line, 0).filter(|token| token.kind != TokenKind::Comment).collect();
    let [_label, _opening, arguments @ .., _closing, _colon] = &tokens[..] else { return };

    for (argument, place) in items(line, arguments).into_iter().filter_map(split_location) {
        all.extend(argument.split_once(": ").map(|(_, ty)| (place, vec![ty.to_owned()])));
    }
}

/// For a line that ends in `: (…) -> results loc(…)`.
fn result_types(line: &str) -> Option<(Place, Vec<String>)> {
    let (op, place) = split_location(line)?;
    let tokens: Vec<Token> = Lexer::new(op, 0).collect();

    // The line may start with the brackets that close the op's regions.
    let depths = depths(&tokens);
    let outermost = depths.iter().min()?;
    let arrow = (0..tokens.len()).find(|&index| tokens[index].text == "->" && depths[index] == *outermost)?;

    let results = match &tokens[arrow + 1..] {
        [opening, inside @ .., _closing] if opening.text == "(" => inside,
        single => single,
    };
    Some((place, items(op, results).into_iter().map(String::from).collect()))
}

/// The place of each op with the types of its results, and of each argument with its type.
pub fn in_generic_print(output: &str) -> Vec<(Place, Vec<String>)> {
    let mut all = Vec::new();

    for line in output.lines().map(str::trim) {
        if line.starts_with('^') {
            argument_types(line, &mut all);
        } else {
            all.extend(result_types(line).filter(|(_, types)| !types.is_empty()));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    #[test]
    fn results_and_arguments_have_their_types() {
        let output = r#"%0:2 = "a.b"() <{f = (i1) -> i1, s = affine_set<(d0) : (d0 >= 0)>}> ({
            ^bb0(%arg0: !a.t<1, 2> loc("<stdin>":2:3), %arg1: (i1) -> i1 loc("<stdin>":2:9)):  // no predecessors
              "a.end"() : () -> () loc("<stdin>":3:1)
            }) {m = affine_map<(d0) -> (d0)>} : () -> (tuple<i1, i2>, f32) loc("<stdin>":1:8)"#;

        let found = super::in_generic_print(output);
        let shown = found.iter().map(|(place, types)| format!("{}:{} {}", place.line, place.column, types.join("; ")));
        assert_eq!(Vec::from_iter(shown), ["1:2 !a.t<1, 2>", "1:8 (i1) -> i1", "0:7 tuple<i1, i2>; f32"]);
    }
}
