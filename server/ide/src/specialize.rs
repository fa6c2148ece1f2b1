//! Gives an argument of a model the sizes that the user names, and refines the model with them.

use crate::document::ChunkView;
use crate::{Document, PassFailure, TextEdit};
use analysis::shapes::Atom;
use ir::{DYNAMIC, Op, Value, counted, join};

/// What to ask the user before `Document::specialize`.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Specialization {
    /// Where the argument's name starts.
    pub offset: usize,
    pub title: String,
    pub prompt: String,
}

struct Argument {
    value: Value,
    dims: &'static [i64],
    function: Op,
    /// The module, which holds the functions that it calls.
    scope: Op,
}

impl ChunkView<'_> {
    /// The argument whose name or type is at the offset, if it has dynamic dims and no caller needs them to stay so.
    fn dynamic_argument(&self, offset: u32) -> Option<Argument> {
        let ir = self.ir();
        let function = self.unit().op_at(offset).filter(|&op| ir.is(op, "func.func"))?;
        if offset > self.own_spans(function).first()?.end {
            return None;
        }

        let starts_before =
            |&value: &Value| self.unit().definition_span(value).is_some_and(|span| span.start <= offset);
        let value = ir.args(ir.body(function, 0)?).iter().copied().rfind(starts_before)?;
        let ty = ir.ty(value);
        let dims = ty.dims().filter(|dims| dims.contains(&DYNAMIC) && ty.layout().is_none())?;

        let is_mentioned = self.chunk.checks.symbols.mentions(ir, function, ir.symbol_name(function)?).next().is_some();
        let scope = self.rewrite_scope(ir.parent(function)?).filter(|_| !is_mentioned)?;
        Some(Argument { value, dims, function, scope })
    }
}

impl Document {
    pub fn specialization(&self, offset: usize) -> Option<Specialization> {
        let (view, offset) = self.view_at(offset);
        let Argument { value, dims, .. } = view.dynamic_argument(offset)?;

        let name = view.name_of(value);
        let stated = || join(dims.iter().map(|&dim| if dim == DYNAMIC { "?".into() } else { dim.to_string() }), " × ");
        let shape = view.inferred_dims(value).unwrap_or_else(stated);
        let count = counted(view.ir().ty(value).dynamic_dim_count(), "dynamic dim");

        Some(Specialization {
            offset: view.range(view.unit().definition_span(value)?).start,
            title: format!("Specialize {name} to static sizes…"),
            prompt: format!("Sizes for the {count} of {name}: {shape}"),
        })
    }

    /// `sizes` has a number for each dynamic dim or for each dim, as in `2, 3` or `2x3x8`. A `?` stays dynamic.
    pub fn specialize(&self, offset: usize, sizes: &str) -> Result<Vec<TextEdit>, PassFailure> {
        let (view, offset) = self.view_at(offset);
        let argument = view.dynamic_argument(offset);
        let argument =
            argument.ok_or(PassFailure::Refused("there is no argument here that can be specialized".into()))?;
        let given = parse_sizes(sizes, argument.dims).map_err(PassFailure::Refused)?;

        let mut objection = None;
        let edits = view.rewrite(argument.scope, |rewriter, copies| {
            let value = copies.value(argument.value);
            let given: Vec<(Atom, i64)> = given.iter().map(|&(dim, size)| (Atom::Dim(value, dim), size)).collect();

            pipelines::specialize(rewriter, copies.ops[&argument.scope], copies.ops[&argument.function], &given);
            objection = rewriter.remarks.first().map(|(_, remark)| remark.clone());
        });

        match objection {
            Some(reason) => Err(PassFailure::Refused(reason)),
            None => view.confirmed(edits?),
        }
    }
}

/// The position and the size of each dynamic dim that the text gives a number for.
fn parse_sizes(text: &str, dims: &[i64]) -> Result<Vec<(u32, i64)>, String> {
    let is_separator = |letter: char| letter.is_whitespace() || ",x×".contains(letter);
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();

    let mut positions: Vec<usize> = (0..dims.len()).collect();
    if words.len() != dims.len() {
        positions.retain(|&position| dims[position] == DYNAMIC);
    }
    if words.len() != positions.len() {
        return Err(format!(
            "give {}, one for each dynamic dim, not {}",
            counted(positions.len(), "size"),
            words.len()
        ));
    }

    let mut given = Vec::new();
    for (position, word) in positions.into_iter().zip(words).filter(|&(_, word)| word != "?") {
        let size = word.parse::<i32>().ok().filter(|&size| size > 0).map(i64::from);
        let size = size.ok_or_else(|| format!("`{word}` is no size: give a number from 1 to {}, or `?`", i32::MAX))?;

        match dims[position] {
            DYNAMIC => given.push((position as u32, size)),
            stated if stated == size => {}
            stated => return Err(format!("dim {position} is {stated} already, and cannot become {size}")),
        }
    }

    if given.is_empty() {
        return Err("give a number for at least one dynamic dim".into());
    }
    Ok(given)
}
