//! Turns a printed line into a pattern, with captures for the names that the printer has chosen.

use super::names::{Namer, capture_spelling};
use super::printed::PrintedLine;
use crate::script::KEYWORDS;
use asm::TokenKind;
use rustc_hash::{FxHashMap, FxHashSet};

/// A value that is in scope in the output.
struct Value<'a> {
    printed_name: &'a str,
    capture: String,
    input_name: Option<String>,
    /// The indentation of the region that it belongs to.
    depth: usize,
}

pub struct PatternWriter<'a> {
    path: &'a str,
    /// Outermost first.
    values: Vec<Value<'a>>,
    value_indices: FxHashMap<&'a str, usize>,
    /// For each alias, how a pattern refers to it once it is captured.
    aliases: FxHashMap<&'a str, Option<String>>,
}

/// The text as a pattern that matches just that, and that neither lit nor MLIR takes for a comment of their own.
fn escaped(text: &str) -> String {
    let is_opening = |letter: char| letter == '[' || letter == '{';
    let mut pattern = String::new();
    let mut rest = text;

    // A whole run of brackets becomes one regex, since a brace before a regex would open it too early.
    while let Some(start) = rest.find(is_opening) {
        let after = rest[start..].trim_start_matches(is_opening);
        let run = &rest[start..rest.len() - after.len()];

        pattern += &rest[..start];
        if run.contains("[[") || run.contains("{{") {
            pattern += &format!("{{{{{}}}}}", run.replace('[', "\\[").replace('{', "\\{"));
        } else {
            pattern += run;
        }
        rest = after;
    }
    pattern += rest;

    for keyword in KEYWORDS {
        pattern = pattern.replace(&format!("{keyword}:"), &format!("{keyword}{{{{:}}}}"));
    }
    pattern.replace("END.", "END{{\\.}}").replace("expected-", "expected{{-}}").replace("// -----", "// {{-----}}")
}

impl<'a> PatternWriter<'a> {
    pub fn new(
        lines: &[PrintedLine<'a>],
        path: &'a str,
        known_aliases: &FxHashMap<String, String>,
    ) -> PatternWriter<'a> {
        let alias = |line: &PrintedLine<'a>| {
            let name = line.defined_alias()?;
            let definition: String = line.tokens[2..].iter().map(|token| token.text).collect();
            Some((name, known_aliases.get(&definition).cloned()))
        };

        let aliases = lines.iter().filter_map(alias).collect();
        PatternWriter { path, values: Vec::new(), value_indices: FxHashMap::default(), aliases }
    }

    /// Lines must be given in their order.
    pub fn pattern(&mut self, line: &PrintedLine<'a>, namer: &mut Namer) -> String {
        self.pieces(line, namer, 0).concat()
    }

    /// The pattern of a line. That of a header, which has a `label_length`, is cut there and before each argument.
    pub fn pieces(&mut self, line: &PrintedLine<'a>, namer: &mut Namer, label_length: usize) -> Vec<String> {
        let is_header = label_length > 0;
        if line.text.starts_with('}') {
            self.leave_regions(line.indent);
        }

        let result_tokens = line.result_tokens();
        let used = line.tokens[result_tokens..].iter().filter(|token| token.kind == TokenKind::Value);
        let known = used.filter_map(|token| self.value_indices.get(token.text));
        let operands: Vec<&str> = known.map(|&index| self.values[index].input_name.as_deref().unwrap_or("?")).collect();
        let input_op = namer.claim(line, &operands, is_header);
        let mut input_results = input_op.into_iter().flat_map(|op| &op.results);

        let mut pieces = vec![String::new()];
        let mut copied = 0;
        let mut defined_here = FxHashSet::default();

        for (index, token) in line.tokens.iter().enumerate() {
            let is_result = index < result_tokens;
            let replacement = match token.kind {
                // A pattern can refer back to only a few of its own captures.
                TokenKind::Value if defined_here.contains(token.text) => Some("%{{.*}}".to_owned()),
                TokenKind::Value if self.value_indices.contains_key(token.text) => {
                    Some(format!("%[[{}]]", self.values[self.value_indices[token.text]].capture))
                }
                TokenKind::Value => {
                    let input_name = if is_result {
                        input_results.next().map(String::as_str)
                    } else {
                        namer.next_argument(line.indent)
                    };
                    defined_here.insert(token.text);
                    Some(self.define_value(line, index, input_name, namer))
                }
                TokenKind::Hash | TokenKind::Bang => self.alias(token.text, index == 0),
                _ => None,
            };

            if let Some(replacement) = replacement {
                let starts_argument = is_header && token.kind == TokenKind::Value && line.tokens[index - 1].text == ",";
                self.copy(&mut pieces, line, copied..token.start as usize, label_length);
                if starts_argument {
                    pieces.push(String::new());
                }
                pieces.last_mut().into_iter().for_each(|piece| *piece += &replacement);
                copied = token.end() as usize;
            }
        }

        self.copy(&mut pieces, line, copied..line.text.len(), label_length);
        if is_header && !line.opens_region() {
            self.leave_regions(line.indent);
        }
        pieces
    }

    /// Adds fixed text to the last piece, and starts another where the label ends.
    fn copy(&self, pieces: &mut Vec<String>, line: &PrintedLine, range: std::ops::Range<usize>, label_length: usize) {
        let ends_label = range.start < label_length && label_length <= range.end;
        let cut = if ends_label { label_length } else { range.end };

        let fixed = self.fixed(&line.text[range.start..cut]);
        pieces.last_mut().into_iter().for_each(|piece| *piece += &fixed);
        if ends_label {
            pieces.push(self.fixed(&line.text[cut..range.end]));
        }
    }

    /// The test's own path and its line numbers change, the latter already when the checks are inserted.
    fn fixed(&self, text: &str) -> String {
        let mut parts = text.split(self.path).flat_map(|part| part.split("<stdin>"));
        let mut pattern = escaped(parts.next().unwrap_or_default());

        for after_path in parts {
            // Within a string, the quote after the path is escaped.
            let quote = ["\"", "\\22"].into_iter().find(|quote| after_path.starts_with(quote)).unwrap_or_default();
            let rest = &after_path[quote.len()..];
            let after_place = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ':');

            pattern.extend(["{{.*}}", quote]);
            if after_place.len() < rest.len() {
                pattern += ":{{[0-9:]+}}";
            }
            pattern += &escaped(after_place);
        }
        pattern
    }

    fn leave_regions(&mut self, indent: usize) {
        while let Some(value) = self.values.pop_if(|value| value.depth > indent) {
            self.value_indices.remove(value.printed_name);
        }
    }

    fn define_value(
        &mut self,
        line: &PrintedLine<'a>,
        index: usize,
        input_name: Option<&str>,
        namer: &mut Namer,
    ) -> String {
        let printed_name = line.tokens[index].text;
        let is_result = index < line.result_tokens();
        let op_name = line.op_name().filter(|_| is_result);
        let capture = namer.capture(input_name, &printed_name[1..], op_name);

        // Only a colon can end the capture of an argument that may be the last in its pattern.
        let is_typed = !is_result
            && line
                .tokens
                .get(index + 1)
                .is_some_and(|next| next.start == line.tokens[index].end() && next.text == ":");
        let pattern = format!("%[[{capture}:{}]]", if is_typed { "[^:]+" } else { ".*" });

        // The results of an op outlast its regions, so they lie below its arguments.
        let is_argument = !is_result && (is_typed || line.opens_region());
        let depth = line.indent + usize::from(is_argument);
        self.value_indices.insert(printed_name, self.values.len());
        self.values.push(Value { printed_name, capture, input_name: input_name.map(String::from), depth });
        pattern
    }

    /// The `$` lets the capture outlast labels. A location is used before its alias is defined.
    fn alias(&mut self, name: &str, is_definition: bool) -> Option<String> {
        let reference = self.aliases.get_mut(name)?;
        if let Some(reference) = reference {
            return Some(reference.clone());
        }

        let (sigil, rest) = name.split_at(1);
        let capture = format!("${}{}", capture_spelling(rest), if sigil == "!" { "_TYPE" } else { "" });
        *reference = Some(format!("{sigil}[[{capture}]]"));

        Some(format!("{sigil}[[{capture}:{}]]", if is_definition { ".+" } else { "[A-Za-z0-9_]+" }))
    }
}
