//! The text of `--pass-pipeline`, such as `builtin.module(func.func(canonicalize{test-convergence}, cse))`.

use super::pipeline::PassCall;
use anyhow::{Context, Result, bail, ensure};

/// Far more than any module nests, and few enough for the stack.
const MAX_NESTING: usize = 100;

pub fn parse(text: &str) -> Result<Vec<PassCall>> {
    let mut parser = Parser { rest: text, anchors: Vec::new(), calls: Vec::new() };
    let outermost = parser.name();
    ensure!(
        matches!(outermost, "builtin.module" | "any") && parser.eat('('),
        "a pipeline must stand in `builtin.module(…)`"
    );

    parser.elements()?;
    ensure!(parser.rest.trim().is_empty(), "`{}` follows the pipeline's last `)`", parser.rest.trim());
    Ok(parser.calls)
}

struct Parser<'a> {
    rest: &'a str,
    /// The op names whose parentheses are open, without the outermost.
    anchors: Vec<String>,
    calls: Vec<PassCall>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, punctuation: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(punctuation);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn name(&mut self) -> &'a str {
        let end = self.rest.find(['(', ')', '{', '}', ',']).unwrap_or(self.rest.len());
        let (name, rest) = self.rest.split_at(end);
        self.rest = rest;
        name.trim()
    }

    /// What follows a `(`, through its `)`.
    fn elements(&mut self) -> Result<()> {
        while !self.eat(')') {
            self.element()?;
            if !self.eat(',') && !self.rest.trim_start().starts_with(')') {
                bail!("expected `,` or `)` before `{}`", self.rest.trim());
            }
        }
        Ok(())
    }

    fn element(&mut self) -> Result<()> {
        let name = self.name();
        ensure!(!name.is_empty(), "expected a pass or `)` before `{}`", self.rest);

        if self.eat('(') {
            ensure!(self.anchors.len() < MAX_NESTING, "it nests more than {MAX_NESTING} deep");
            self.anchors.push(name.into());
            self.elements()?;
            self.anchors.pop();
            return Ok(());
        }

        let pass =
            ide::find_pass(name).with_context(|| format!("there is no pass `{name}`; `opt --help` lists them"))?;
        let mut options = "";
        if self.eat('{') {
            (options, self.rest) = self.rest.split_once('}').context("a `{` is not closed")?;
        }
        self.calls.push(PassCall { pass, options: options.into(), anchors: self.anchors.clone() });
        Ok(())
    }
}
