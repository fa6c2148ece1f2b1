//! lit's conditions on features, for a test that runs without a configuration.

use std::iter::Peekable;

/// Deeper conditions count as false.
const MAX_DEPTH: usize = 32;

/// Only a configuration can grant the others.
fn has_feature(name: &str) -> bool {
    let system = std::env::consts::OS.replace("macos", "darwin");
    matches!(name, "true" | "*" | "shell") || name.strip_prefix("system-") == Some(&system)
}

type Tokens<'a> = Peekable<std::str::SplitWhitespace<'a>>;

fn any(tokens: &mut Tokens, depth: usize) -> bool {
    let mut holds = all(tokens, depth);
    while tokens.next_if_eq(&"||").is_some() {
        holds |= all(tokens, depth);
    }
    holds
}

fn all(tokens: &mut Tokens, depth: usize) -> bool {
    let mut holds = one(tokens, depth);
    while tokens.next_if_eq(&"&&").is_some() {
        holds &= one(tokens, depth);
    }
    holds
}

fn one(tokens: &mut Tokens, depth: usize) -> bool {
    match tokens.next().filter(|_| depth < MAX_DEPTH) {
        Some("!") => !one(tokens, depth + 1),
        Some("(") => {
            let holds = any(tokens, depth + 1);
            tokens.next();
            holds
        }
        name => name.is_some_and(has_feature),
    }
}

pub fn holds(condition: &str) -> bool {
    let operators = ["(", ")", "!", "&&", "||"];
    let spaced = operators
        .into_iter()
        .fold(condition.to_owned(), |text, operator| text.replace(operator, &format!(" {operator} ")));

    any(&mut spaced.split_whitespace().peekable(), 0)
}

/// The inside of the `%{ … %}` that starts the text, and what follows it.
fn braced(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.trim_start().strip_prefix("%{")?.split_once("%}")?;
    Some((inside, rest))
}

/// Replaces each `%if condition %{ … %} %else %{ … %}` by the branch that applies.
pub fn with_branches_taken(command: &str) -> String {
    let mut command = command.to_owned();

    // The last one holds no other.
    while let Some(start) = command.rfind("%if ") {
        let rest = &command[start + "%if ".len()..];
        let Some((condition, branches)) = rest.find("%{").map(|brace| rest.split_at(brace)) else { break };
        let Some((if_true, rest)) = braced(branches) else { break };

        let (if_false, rest) = rest.trim_start().strip_prefix("%else").and_then(braced).unwrap_or(("", rest));
        command = [&command[..start], if holds(condition) { if_true } else { if_false }, rest].concat();
    }
    command
}

#[cfg(test)]
mod tests {
    use super::{holds, with_branches_taken};

    #[test]
    fn only_what_needs_no_configuration_holds() {
        assert!(holds("!asserts && (cuda || true)") && holds("*"));
        assert!(!holds("asserts") && !holds("true&&!(true)"));
    }

    #[test]
    fn the_branch_that_applies_stays() {
        let command = "a %if asserts %{b%} %else %{%if true %{c%}%} %if cuda %{d%}e";
        assert_eq!(with_branches_taken(command), "a c e");
    }
}
