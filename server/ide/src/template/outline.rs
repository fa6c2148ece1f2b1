//! Turns an outline of hand-written syntax into a template's parts. `dialects/manual/outlines.txt` has the notation.

use super::{Part, Presence, Role, attribute};
use ods::OpDef;

/// `argument` is what `$@` stands for.
pub fn parts(outline: &str, definition: &'static OpDef, argument: &str) -> Vec<Part> {
    let outline = outline.replace("$@", &format!("${argument}"));
    sequence(&mut outline.split_whitespace(), definition)
}

/// Reads up to the end of the current group.
fn sequence<'a>(words: &mut impl Iterator<Item = &'a str>, definition: &'static OpDef) -> Vec<Part> {
    let mut parts = Vec::new();

    while let Some(word) = words.next() {
        match word {
            "⟧" | "⟫" | "⟩" => break,
            "⟦" => parts.push(Part::Group(Presence::Optional, sequence(words, definition))),
            "⟪" => parts.push(Part::Group(Presence::WithResults, sequence(words, definition))),
            "⟨" => parts.push(Part::Group(Presence::PerResult, sequence(words, definition))),
            "{}" | "{^}" => parts.push(Part::Region { has_label: word == "{^}" }),
            "attr-dict" | "attr-dict-with-keyword" => parts.push(Part::Attributes { has_keyword: word != "attr-dict" }),
            _ => match word.strip_prefix('$') {
                Some(hole) => parts.extend(holes(hole, definition)),
                None => parts.push(Part::literal(word)),
            },
        }
    }

    parts
}

fn holes(word: &str, definition: &'static OpDef) -> Vec<Part> {
    let is_list = word.contains('…');
    let word = word.replace('…', "");
    let operand_group = |name: &str| definition.operands.iter().find(|group| group.name == name);

    let hole = match word.split_at_checked(1) {
        Some(("#", name)) => return definition.attr(name).map(attribute::parts).unwrap_or_default(),
        Some(("%", name)) => Part::hole(&word, Role::Operand(operand_group(name)), is_list),
        Some(("=", name)) if name.starts_with(['%', '@']) => Part::hole(name, Role::Definition, false),
        Some(("=", name)) => Part::hole(name, Role::Declarations, true),
        Some((":", rest)) => match rest.split_once('=') {
            Some((name, value)) => {
                Part::hole(name, Role::Type { of: Some(format!("%{value}")), group: operand_group(value) }, is_list)
            }
            None => Part::hole(rest, Role::Type { of: None, group: None }, is_list),
        },
        _ => Part::hole(&word, Role::Other, is_list),
    };
    vec![hole]
}
