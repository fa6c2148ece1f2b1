//! What follows a directive: fixed text, `{{regex}}`, `[[NAME:regex]]`, `[[NAME]]` and `[[#NAME:expression]]`.

use crate::captures::is_capture_name;
use crate::lines::range_in;
use crate::{TextRange, regex};

/// A variable's name in a pattern.
pub struct Variable {
    pub name: TextRange,
    /// With its brackets.
    pub block: TextRange,
    pub is_definition: bool,
    pub is_numeric: bool,
}

#[derive(Default)]
pub struct Pattern {
    pub range: TextRange,
    /// In text order.
    pub variables: Vec<Variable>,
    /// Each without its brackets.
    pub regexes: Vec<TextRange>,
    /// Why FileCheck would refuse the pattern.
    pub fault: Option<(TextRange, String)>,
}

/// Where the `]]` stands that closes a block whose inside starts `text`.
fn block_end(text: &str) -> Result<usize, &'static str> {
    let bytes = text.as_bytes();
    let mut depth = 0;
    let mut index = 0;

    while index < bytes.len() {
        match bytes[index..] {
            [b']', b']', ..] if depth == 0 => return Ok(index),
            [b']', ..] if depth == 0 => return Err("a `]` in this capture closes no `[`"),
            [b']', ..] => depth -= 1,
            [b'[', ..] => depth += 1,
            [b'\\', ..] => index += 1,
            _ => {}
        }
        index += 1;
    }
    Err("no `]]` closes this `[[`")
}

/// The variables of a numeric expression. `@LINE`, numbers and the names of functions are none.
fn operands(expression: &str) -> impl Iterator<Item = &str> {
    let words = expression.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_$@".contains(letter));
    let is_called = |word: &str| expression[range_in(expression, word).end..].trim_start().starts_with('(');

    words.filter(move |word| is_capture_name(word) && !is_called(word))
}

impl Pattern {
    pub(crate) fn literal(range: TextRange) -> Pattern {
        Pattern { range, ..Pattern::default() }
    }

    pub fn parse(text: &str, range: TextRange) -> Pattern {
        let mut pattern = Pattern::literal(range.clone());
        let mut rest = &text[range];

        while let Some(start) = rest.find(['{', '[']) {
            rest = &rest[start..];

            // Of three brackets, the first is fixed text.
            let length = match rest.as_bytes() {
                [b'{', b'{', ..] => pattern.read_regex_block(text, rest),
                [b'[', b'[', b'[', ..] => 1,
                [b'[', b'[', ..] => pattern.read_variable_block(text, rest),
                _ => 1,
            };
            rest = &rest[length..];
        }
        pattern
    }

    fn refuse(&mut self, range: TextRange, reason: impl ToString) {
        self.fault.get_or_insert_with(|| (range, reason.to_string()));
    }

    fn add_regex(&mut self, text: &str, regex: &str, block: TextRange) {
        self.regexes.push(range_in(text, regex));
        if let Err(reason) = regex::validate(regex) {
            self.refuse(block, format!("the regex is invalid: {reason}"));
        }
    }

    /// Gives the length of the block, which starts `rest`.
    fn read_regex_block(&mut self, text: &str, rest: &str) -> usize {
        let Some(end) = rest.find("}}") else {
            self.refuse(range_in(text, rest), "no `}}` closes this `{{`");
            return rest.len();
        };

        self.add_regex(text, &rest[2..end], range_in(text, &rest[..end + 2]));
        end + 2
    }

    /// Gives the length of the block, which starts `rest`.
    fn read_variable_block(&mut self, text: &str, rest: &str) -> usize {
        let inside = match block_end(&rest[2..]) {
            Ok(length) => &rest[2..2 + length],
            Err(reason) => {
                self.refuse(range_in(text, rest), reason);
                return rest.len();
            }
        };
        let block = range_in(text, &rest[..inside.len() + 4]);

        if let Some(numeric) = inside.strip_prefix('#') {
            self.read_number(text, numeric, &block);
        } else if !inside.starts_with("@LINE") {
            let (name, regex) = inside.split_once(':').map_or((inside, None), |(name, regex)| (name, Some(regex)));
            self.add_variable(text, name, &block, regex.is_some(), false);

            if let Some(regex) = regex.filter(|regex| !regex.is_empty()) {
                self.add_regex(text, regex, block.clone());
            }
        }
        block.len()
    }

    /// Reads `%x, NAME: A + 1`, each part of which is optional.
    fn read_number(&mut self, text: &str, mut inside: &str, block: &TextRange) {
        if inside.trim_start().starts_with('%') {
            inside = inside.split_once(',').map_or(&inside[inside.len()..], |(_, rest)| rest);
        }
        if let Some((name, expression)) = inside.split_once(':') {
            self.add_variable(text, name.trim(), block, true, true);
            inside = expression;
        }

        for name in operands(inside) {
            self.add_variable(text, name, block, false, true);
        }
    }

    fn add_variable(&mut self, text: &str, name: &str, block: &TextRange, is_definition: bool, is_numeric: bool) {
        if !is_capture_name(name) {
            let advice = "write `{{\\[\\[}}` for two brackets, or use the `{LITERAL}` modifier";
            return self.refuse(block.clone(), format!("`{name}` is no name of a capture; {advice}"));
        }
        self.variables.push(Variable { name: range_in(text, name), block: block.clone(), is_definition, is_numeric });
    }
}
