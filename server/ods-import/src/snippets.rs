//! Matches snippets of C++ against tables of patterns.

use crate::records::normalized;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Patterns that must match a whole snippet, each with what it means.
pub struct Patterns<T>(Vec<(Regex, T)>);

impl<T: Clone> Patterns<T> {
    pub fn new(rows: &[(&str, T)]) -> Patterns<T> {
        let compile = |pattern| Regex::new(&format!(r"^\(*(?:{pattern})\)*;?$")).expect("a valid pattern");
        Patterns(rows.iter().map(|(pattern, meaning)| (compile(pattern), meaning.clone())).collect())
    }

    pub fn find<'t>(&self, snippet: &'t str) -> Option<(T, Captures<'t>)> {
        self.0.iter().find_map(|(pattern, meaning)| pattern.captures(snippet).map(|found| (meaning.clone(), found)))
    }
}

/// Casts say nothing about what holds, so they go, and the subject becomes `$`.
pub fn simplified(cpp: &str) -> String {
    static CAST: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\bcast<[\w:]+>\((\$[\w.]*(?:\(\)[\w.]*)*)\)").expect("a valid pattern"));

    let text = normalized(cpp).replace("$_self", "$");
    let without_inner_casts = CAST.replace_all(&text, "$1");
    CAST.replace_all(&without_inner_casts, "$1").into_owned()
}
