//! What a location says of the source: the calls that led to an op, through aliases, names and fused locations.

use crate::{Lexer, TokenKind, Unit, unescape};
use ir::{AttrKind, Name, limits};

/// Aliases can double a location at each level, so only this many of its parts are followed.
const FOLLOWED_PARTS: usize = limits::NESTING as usize;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct SourcePosition {
    /// As the text has it, so perhaps relative.
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// It has a name, a position or both.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Frame {
    pub name: Option<String>,
    pub position: Option<SourcePosition>,
}

/// The innermost frame comes first. Never empty.
pub type CallStack = Vec<Frame>;

impl Unit {
    /// For the text between the parentheses of `loc(…)`. A fused location has several, and an unknown one none.
    pub fn call_stacks(&self, location: &str) -> Vec<CallStack> {
        let mut reader = StackReader { unit: self, remaining_parts: FOLLOWED_PARTS };
        reader.location(&mut Lexer::new(location, 0))
    }
}

struct StackReader<'a> {
    unit: &'a Unit,
    remaining_parts: usize,
}

fn eat(tokens: &mut Lexer, text: &str) -> bool {
    let is_next = tokens.clone().token().text == text;
    if is_next {
        tokens.token();
    }
    is_next
}

/// Skips `<…>`, if that is next.
fn skip_angle_brackets(tokens: &mut Lexer) {
    let mut depth = usize::from(eat(tokens, "<"));

    while depth > 0 {
        match tokens.token().text {
            "<" => depth += 1,
            ">" => depth -= 1,
            "" => return,
            _ => {}
        }
    }
}

/// `:line:column`. Of a range, the start is taken.
fn line_and_column(tokens: &mut Lexer) -> Option<(u32, u32)> {
    let mut number = || eat(tokens, ":").then(|| tokens.token().text.parse().unwrap_or(0));
    let start = (number()?, number().unwrap_or(0));

    if eat(tokens, "to") {
        while !matches!(tokens.token().text, ":" | "") {}
        tokens.token();
    }
    Some(start)
}

impl StackReader<'_> {
    fn location(&mut self, tokens: &mut Lexer) -> Vec<CallStack> {
        let Some(remaining_parts) = self.remaining_parts.checked_sub(1) else { return Vec::new() };
        self.remaining_parts = remaining_parts;

        let token = tokens.token();
        match (token.kind, token.text) {
            (TokenKind::Hash, alias) => {
                skip_angle_brackets(tokens);
                self.aliased(alias)
            }
            (TokenKind::String, literal) => self.named(literal, tokens),
            (_, "callsite") => self.call_site(tokens),
            (_, "fused") => self.fused(tokens),
            _ => Vec::new(),
        }
    }

    fn aliased(&mut self, name: &str) -> Vec<CallStack> {
        match self.unit.aliases.get(&Name::new(name)).map(|alias| alias.value.kind()) {
            Some(AttrKind::Location(text)) => self.location(&mut Lexer::new(text, 0)),
            _ => Vec::new(),
        }
    }

    fn named(&mut self, literal: &str, tokens: &mut Lexer) -> Vec<CallStack> {
        let name = String::from_utf8_lossy(&unescape(literal).unwrap_or_default()).into_owned();
        if let Some((line, column)) = line_and_column(tokens) {
            return vec![vec![Frame { name: None, position: Some(SourcePosition { file: name, line, column }) }]];
        }

        let mut stacks = Vec::new();
        if eat(tokens, "(") {
            stacks = self.location(tokens);
            eat(tokens, ")");
        }

        let name_alone = Frame { name: Some(name), position: None };
        for stack in &mut stacks {
            match stack.as_mut_slice() {
                [only] if only.name.is_none() => only.name = name_alone.name.clone(),
                _ => stack.insert(0, name_alone.clone()),
            }
        }
        if stacks.is_empty() { vec![vec![name_alone]] } else { stacks }
    }

    fn call_site(&mut self, tokens: &mut Lexer) -> Vec<CallStack> {
        eat(tokens, "(");
        let mut callees = self.location(tokens);
        eat(tokens, "at");
        let callers = self.location(tokens);
        eat(tokens, ")");

        if let Some(caller) = callers.first() {
            callees.iter_mut().for_each(|stack| stack.extend(caller.iter().cloned()));
        }
        if callees.is_empty() { callers } else { callees }
    }

    fn fused(&mut self, tokens: &mut Lexer) -> Vec<CallStack> {
        skip_angle_brackets(tokens);
        eat(tokens, "[");

        let mut stacks = Vec::new();
        while self.remaining_parts > 0 && !eat(tokens, "]") {
            for stack in self.location(tokens) {
                if !stacks.contains(&stack) {
                    stacks.push(stack);
                }
            }
            eat(tokens, ",");
        }
        stacks
    }
}
