//! `vector.print`, with the punctuation of MLIR's runtime library.

use analysis::execution::{Datum, Element, Machine, Run};
use ir::{Scalar, Type, join};
use ops::vector::Print;

pub fn print(machine: &mut Machine, print: Print) -> Run<Vec<Datum>> {
    let ir = machine.ir;
    if let Some(text) = print.string_literal(ir) {
        machine.spend(text.len() as u64)?;
        machine.output += text;
        return Ok(Vec::new());
    }

    if let Some(source) = print.source(ir) {
        let datum = machine.datum(source);
        let ty = ir.ty(source);

        let text = match ty.dims() {
            Some(dims) => machine.spend_on(dims).and_then(|()| lanes(&datum, ty.element(), dims, &[]))?,
            None => number(datum.as_element()?, ty),
        };
        machine.output += &text;
    }

    machine.output += match print.punctuation(ir).as_deref() {
        Some("no_punctuation") => "",
        Some("comma") => ", ",
        Some("open") => "( ",
        Some("close") => " )",
        _ => "\n",
    };
    Ok(Vec::new())
}

/// The part of a vector at a position that leaves out the inner dims.
fn lanes(vector: &Datum, element: Type, dims: &[i64], position: &[i64]) -> Run<String> {
    let Some(&size) = dims.get(position.len()) else {
        let text = number(vector.element(position)?, element);
        return Ok(if dims.is_empty() { format!("( {text} )") } else { text });
    };

    let part = |index: i64| lanes(vector, element, dims, &[position, &[index]].concat());
    Ok(format!("( {} )", join((0..size).map(part).collect::<Run<Vec<_>>>()?, ", ")))
}

fn number(element: Element, ty: Type) -> String {
    match element {
        None => "poison".into(),
        Some(Scalar::Int(int)) if ty == Type::i1() || ty.is_index() => int.unsigned().to_string(),
        Some(Scalar::Float(float)) if ty == Type::f64() => float.to_f64().to_string(),
        Some(Scalar::Float(float)) => (float.to_f64() as f32).to_string(),
        Some(other) => other.literal(ty),
    }
}
