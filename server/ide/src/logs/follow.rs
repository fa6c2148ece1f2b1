//! Finds the dumps in which an op or a symbol appears, changes and goes.

use super::Reader;
use super::comparison::Comparison;
use super::listing::Line;
use crate::cursor::symbol_name;
use crate::markdown::shortened;
use asm::{CallStack, Lexer, TokenKind};
use db::log::{Change, Excerpt};
use ir::{Name, counted};
use rustc_hash::FxHashSet;
use std::io;
use std::rc::Rc;

const QUOTED_BYTES: usize = 200;

pub enum Subject {
    /// With its `@`.
    Symbol(String),
    /// All ops of that name.
    OpName(String),
    /// The op on a line of a dump, or the symbol that stands there at the column.
    At { dump: usize, line: usize, column: Option<usize> },
}

/// A dump in which the subject is not as it was.
pub struct Step {
    pub dump: usize,
    /// In the dump. It is the header if the subject has gone.
    pub line: usize,
    /// As in `appears`, or `becomes 5 ops`.
    pub event: String,
    /// The first line that is new, or else the first that has gone.
    pub text: String,
}

/// Tells the lines that belong to the subject.
enum Trail {
    Symbol(Name),
    OpName(String),
    /// The ops that come from the same source, which is all that a lowered op has in common with its original.
    Location(Rc<[CallStack]>),
    /// For an op without a location: its line in each dump, as comparing them shows.
    Lines(FxHashSet<(usize, usize)>),
}

impl Trail {
    fn holds(&self, line: &Line) -> bool {
        match self {
            Trail::Symbol(name) => line.symbols.contains(name),
            Trail::OpName(name) => line.op == Some(name),
            // Inlining adds callers to the end of a stack.
            Trail::Location(stacks) => {
                let is_related =
                    |own: &CallStack| stacks.iter().any(|stack| own.iter().zip(stack).all(|(a, b)| a == b));
                line.call_stacks.iter().any(is_related)
            }
            Trail::Lines(lines) => lines.contains(&(line.dump, line.number)),
        }
    }

    fn indices(&self, lines: &[&Line]) -> Vec<usize> {
        (0..lines.len()).filter(|&index| self.holds(lines[index])).collect()
    }
}

fn position_of(lines: &[&Line], (dump, number): (usize, usize)) -> Option<usize> {
    lines.iter().position(|line| line.dump == dump && line.number == number)
}

/// The symbol that stands at a column, counted in characters.
fn symbol_at(line: &str, column: usize) -> Option<Name> {
    let offset = line.char_indices().nth(column)?.0 as u32;
    let token = Lexer::new(line, 0).find(|token| token.kind == TokenKind::Symbol && token.span().touches(offset))?;
    symbol_name(token.text)
}

impl Reader<'_> {
    /// `None` if there is no op at the place.
    pub fn follow(&mut self, subject: Subject) -> io::Result<Option<Vec<Step>>> {
        let trail = match subject {
            Subject::Symbol(symbol) => symbol_name(&symbol).map(Trail::Symbol),
            Subject::OpName(name) => Some(Trail::OpName(name)),
            Subject::At { dump, line, column } => self.trail_at(dump, line, column)?,
        };
        let Some(trail) = trail else { return Ok(None) };

        let mut steps = Vec::new();
        for dump in 0..self.log.dumps.len() {
            if self.may_differ(dump, &trail)? {
                steps.extend(self.step(dump, &trail)?);
            }
        }
        Ok(Some(steps))
    }

    fn trail_at(&mut self, dump: usize, line: usize, column: Option<usize>) -> io::Result<Option<Trail>> {
        let text = self.log.text(dump)?;
        let Some(written) = text.lines().nth(line) else { return Ok(None) };
        if let Some(symbol) = column.and_then(|column| symbol_at(written, column)) {
            return Ok(Some(Trail::Symbol(symbol)));
        }

        let above = self.passage(&[Excerpt { dump, lines: 0..line + 1 }])?;
        let lines = above.lines();
        let Some(last) = lines.last().filter(|last| last.number == line) else { return Ok(None) };

        // A label or a closing brace belongs to the op that is indented as far.
        let Some(start) = lines.iter().rfind(|start| start.op.is_some() && start.indent <= last.indent) else {
            return Ok(None);
        };
        if !start.call_stacks.is_empty() {
            return Ok(Some(Trail::Location(start.call_stacks.clone())));
        }

        let mut lines = FxHashSet::from_iter([(dump, start.number)]);
        self.trace_back((dump, start.number), &mut lines)?;
        self.trace_forward((dump, start.number), &mut lines)?;
        Ok(Some(Trail::Lines(lines)))
    }

    fn trace_back(&mut self, mut current: (usize, usize), found: &mut FxHashSet<(usize, usize)>) -> io::Result<()> {
        loop {
            let [old, new] = self.sides(current.0)?;
            let Comparison { old, new, .. } = Comparison::new(old.lines(), new.lines());

            let earlier = position_of(&new.lines, current).and_then(|index| new.counterpart(index, &old));
            let earlier = earlier.map(|index| old.lines[index]).filter(|earlier| earlier.dump < current.0);
            let Some(earlier) = earlier else { return Ok(()) };

            current = (earlier.dump, earlier.number);
            found.insert(current);
        }
    }

    fn trace_forward(&mut self, mut current: (usize, usize), found: &mut FxHashSet<(usize, usize)>) -> io::Result<()> {
        for dump in current.0 + 1..self.log.dumps.len() {
            let holds_current = |excerpt: &Excerpt| excerpt.dump == current.0 && excerpt.lines.contains(&current.1);
            if !self.log.dumps[dump].baseline.iter().any(holds_current) {
                continue;
            }

            let [old, new] = self.sides(dump)?;
            let Comparison { old, new, .. } = Comparison::new(old.lines(), new.lines());
            let Some(later) = position_of(&old.lines, current).and_then(|index| old.counterpart(index, &new)) else {
                break;
            };

            current = (dump, new.lines[later].number);
            found.insert(current);
        }
        Ok(())
    }

    /// Rules a dump out without parsing it.
    fn may_differ(&self, index: usize, trail: &Trail) -> io::Result<bool> {
        let dump = &self.log.dumps[index];
        if dump.change == Change::Unchanged {
            return Ok(false);
        }

        let mut involved: Vec<usize> = dump.baseline.iter().map(|excerpt| excerpt.dump).chain([index]).collect();
        involved.sort();
        involved.dedup();

        let word = match trail {
            Trail::Lines(lines) => return Ok(lines.iter().any(|(dump, _)| involved.binary_search(dump).is_ok())),
            Trail::Location(_) => return Ok(true),
            // The text may escape other characters, and leave the dialect out.
            Trail::Symbol(name) => name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next(),
            Trail::OpName(name) => name.rsplit('.').next(),
        };
        for dump in involved {
            if self.log.text(dump)?.contains(word.unwrap_or_default()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn step(&mut self, dump: usize, trail: &Trail) -> io::Result<Option<Step>> {
        let [old, new] = self.sides(dump)?;
        let old = old.lines();
        let new = new.lines();
        let before = trail.indices(&old);
        let after = trail.indices(&new);

        let step = |line: usize, event: &str, quoted: &Line| {
            Some(Step { dump, line, event: event.into(), text: shortened(&quoted.as_written(), QUOTED_BYTES) })
        };
        match (before.first(), after.first()) {
            (None, None) => return Ok(None),
            (None, Some(&first)) if old.is_empty() => return Ok(step(new[first].number, "is first shown", new[first])),
            (None, Some(&first)) => return Ok(step(new[first].number, "appears", new[first])),
            (Some(&first), None) => return Ok(step(0, "is gone", old[first])),
            (Some(_), Some(_)) => {}
        }

        let comparison = Comparison::new(old.clone(), new.clone());
        let old_texts: Vec<String> = before.iter().map(|&index| comparison.renamed(index)).collect();
        if after.iter().map(|&index| new[index].as_written()).eq(old_texts.iter().cloned()) {
            return Ok(None);
        }

        let op_count =
            |lines: &[&Line], indices: &[usize]| indices.iter().filter(|&&at| lines[at].op.is_some()).count();
        let event = match op_count(&new, &after) {
            count if count == op_count(&old, &before) => "changes".into(),
            count => format!("becomes {}", counted(count, "op")),
        };

        let old_texts: FxHashSet<String> = old_texts.into_iter().collect();
        let first_new = after.iter().find(|&&index| !old_texts.contains(&new[index].as_written()));
        let shown = new[*first_new.unwrap_or(&after[0])];
        Ok(step(shown.number, &event, shown))
    }
}
