//! Skims a TableGen file for its includes and the heads of its records. `#ifdef` is not followed, so all branches count.

use std::iter::Peekable;

#[derive(Default)]
pub struct Outline {
    pub includes: Vec<String>,
    pub records: Vec<Record>,
}

/// A `def`, `defm`, `class` or `multiclass`.
#[derive(Default)]
pub struct Record {
    /// Empty if it has none.
    pub name: String,
    pub is_class: bool,
    /// For a multiclass, also those of the records in it.
    pub parents: Vec<String>,
    /// The names that it passes to its parents or sets as its dialect. An op's dialect is one of them, or of theirs.
    pub arguments: Vec<String>,
    /// Its field `name`, or else the first string that it passes to a parent.
    pub title: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
    Mark(u8),
}

/// Leaves out comments and `[{ code }]`.
struct Lexer<'a> {
    rest: &'a str,
}

impl<'a> Lexer<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        self.rest = rest;
        taken
    }

    fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
    }

    /// Such comments nest.
    fn skip_block_comment(&mut self) {
        let mut depth = 0;
        loop {
            let (step, length) = match self.rest.as_bytes() {
                [] => return,
                [b'/', b'*', ..] => (1, 2),
                [b'*', b'/', ..] => (-1, 2),
                _ => (0, 1),
            };
            self.take(length);

            depth += step;
            if depth == 0 {
                return;
            }
        }
    }

    fn string(&mut self) -> &'a str {
        self.take(1);

        let bytes = self.rest.as_bytes();
        let mut length = 0;
        while let Some(&byte) = bytes.get(length).filter(|byte| !matches!(byte, b'"' | b'\n')) {
            length += if byte == b'\\' { 2 } else { 1 };
        }

        let content = self.take(length);
        self.take(1);
        content
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');

        loop {
            self.rest = self.rest.trim_ascii_start();
            match self.rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => self.skip_past("\n"),
                [b'/', b'*', ..] => self.skip_block_comment(),
                [b'[', b'{', ..] => self.skip_past("}]"),
                [b'"', ..] => return Some(Token::Text(self.string())),
                [first, ..] if is_in_word(first) => {
                    let length = self.rest.bytes().take_while(is_in_word).count();
                    return Some(Token::Word(self.take(length)));
                }
                &[first, ..] => {
                    self.take(1);
                    return Some(Token::Mark(first));
                }
            }
        }
    }
}

type Tokens<'a> = Peekable<Lexer<'a>>;

impl Outline {
    pub fn of(text: &str) -> Outline {
        let mut outline = Outline::default();
        let mut tokens = Lexer { rest: text }.peekable();

        while let Some(token) = tokens.next() {
            match (token, tokens.peek()) {
                (Token::Word("include"), Some(Token::Text(name))) => outline.includes.push(name.to_string()),
                (Token::Word("def" | "defm"), _) => outline.records.push(record(&mut tokens)),
                (Token::Word("class" | "multiclass"), _) => {
                    outline.records.push(Record { is_class: true, ..record(&mut tokens) });
                }
                _ => {}
            }
        }

        outline
    }
}

/// Reads on from after the keyword.
fn record(tokens: &mut Tokens) -> Record {
    let mut record = Record::default();
    if let Some(Token::Word(name)) = tokens.peek() {
        record.name = name.to_string();
    }

    if record.read_head(tokens) {
        record.read_body(tokens);
    }
    record
}

impl Record {
    /// Gives whether a body follows.
    fn read_head(&mut self, tokens: &mut Tokens) -> bool {
        let mut depth = 0_usize;
        let mut is_among_parents = false;

        for token in tokens {
            match (token, depth) {
                (Token::Mark(b';'), _) => return false,
                (Token::Mark(b'{'), 0) => return true,
                (Token::Mark(b':'), 0) => is_among_parents = true,
                (Token::Mark(b'<' | b'(' | b'[' | b'{'), _) => depth += 1,
                (Token::Mark(b'>' | b')' | b']' | b'}'), _) => depth = depth.saturating_sub(1),
                (Token::Word(parent), 0) if is_among_parents => self.parents.push(parent.into()),
                (Token::Word(argument), 1) => self.arguments.push(argument.into()),
                (Token::Text(text), 1) if self.title.is_none() => self.title = Some(text.into()),
                _ => {}
            }
        }
        false
    }

    fn read_body(&mut self, tokens: &mut Tokens) {
        let mut depth = 1;

        while let Some(token) = tokens.next() {
            match token {
                Token::Mark(b'{') => depth += 1,
                Token::Mark(b'}') if depth == 1 => return,
                Token::Mark(b'}') => depth -= 1,
                Token::Word("def" | "defm") => depth += usize::from(self.read_head(tokens)),
                Token::Word(field) if tokens.next_if_eq(&Token::Mark(b'=')).is_some() => match (field, tokens.peek()) {
                    ("name", Some(Token::Text(name))) => self.title = Some(name.to_string()),
                    ("dialect" | "opDialect", Some(Token::Word(dialect))) => self.arguments.push(dialect.to_string()),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn comments_strings_and_code_hide_what_is_in_them() {
        let outline = Outline::of(
            r#"// include "line.td"
            /* /* nested */ include "block.td" */
            include "real.td"
            def Paint : Dialect { let summary = "a \" } def No;"; let text = [{ include "code.td" } }]; let name = "paint"; }
            class Paint_Op<string name, list<Trait> traits = []> : Op<Paint, name, [Inner<Deep>]>, Other;
            multiclass Pair { def _a : Paint_Op<"a"> { } foreach i = [1] in { def : Second; } }
            defm Both : Pair;
            def Cut : Off<"é\"#,
        );

        let heads = outline.records.iter().map(|record| format!("{}: {}", record.name, record.parents.join(" ")));
        assert_eq!(outline.includes, ["real.td"]);
        assert_eq!(
            Vec::from_iter(heads),
            ["Paint: Dialect", "Paint_Op: Op Other", "Pair: Paint_Op Second", "Both: Pair", "Cut: Off"]
        );
        assert_eq!(outline.records[0].title.as_deref(), Some("paint"));
    }
}
