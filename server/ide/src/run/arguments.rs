//! Reads the arguments of a function as users write them: `3`, `[1, 2.5]`, or a whole attribute with its type.

use analysis::execution::{Datum, Machine, Storage};
use asm::{Lexer, TokenKind};
use ir::{Attr, Type, join};

pub fn read(machine: &mut Machine, text: &str, ty: Type) -> Result<Datum, String> {
    let dialects = machine.ir.dialects();
    let parse = |text: &str, ty| asm::read_attr(text, ty, &pipelines::registry().syntax, dialects);
    let wanted = constant_type(ty).ok_or("no value of this type can be written")?;

    let text = with_fractions(text.trim(), wanted.element());
    let constant = if Lexer::new(&text, 0).any(|token| token.text == ":") {
        parse(&text, None)?
    } else if wanted.complex_element().is_some() {
        let splat = parse(&format!("dense<{text}>"), Some(Type::tensor(&[], wanted)))?;
        return Ok(Datum::from_element(wanted, splat.as_uniform()));
    } else if wanted.shaped().is_some() {
        let elements = text.strip_prefix("dense<").and_then(|rest| rest.strip_suffix('>')).unwrap_or(&text);
        parse(&format!("dense<{elements}>"), Some(sized(wanted, elements)?))?
    } else {
        parse(&text, Some(wanted))?
    };

    let found = constant.ty().filter(|_| constant.as_uniform().is_some() || constant.as_dense().is_some());
    let found = found.ok_or("it is no number and no list of numbers")?;
    let has_container = found.container() == wanted.container() || ty.is_memref();
    if found.element() != wanted.element() || !found.has_compatible_shape(wanted) || !has_container {
        return Err(format!("it has the type `{found}`"));
    }

    let Some((dense, dims)) = constant.as_dense().zip(found.dims()) else { return Ok(constant.into()) };
    let datum = Datum::from(Attr::dense(dense.reshaped(wanted.with_dims(dims))));
    if !ty.is_memref() {
        return Ok(datum);
    }

    // It is on the heap, since a function may free its argument.
    let buffer = machine.allocate_copy(ty, &datum, Storage::Heap);
    buffer.map(Datum::from).map_err(|stop| format!("it {}", stop.reason.phrase()))
}

/// The type of the attribute that holds a value of type `ty`.
fn constant_type(ty: Type) -> Option<Type> {
    let element = ty.element();
    element.complex_element().unwrap_or(element).width()?;

    Some(match ty.shaped() {
        Some(shaped) if ty.is_memref() => {
            ir::Shaped::new(ir::Container::Tensor, shaped.dims.as_deref(), element).finish()
        }
        _ => ty,
    })
}

/// MLIR takes no `2` for a float, and has no words for infinities and NaNs.
fn with_fractions(text: &str, element: Type) -> String {
    let Some(format) = element.complex_element().unwrap_or(element).float_format() else { return text.into() };

    let mut result = String::new();
    let mut copied = 0;
    for token in Lexer::new(text, 0).take_while(|token| token.text != ":") {
        result += &text[copied..token.start as usize];
        copied = token.end() as usize;

        let special = match token.text {
            "inf" => ir::Float::infinity(format, result.ends_with('-')),
            "nan" => ir::Float::nan(format, result.ends_with('-')),
            _ => None,
        };
        match special {
            Some(special) => result = format!("{}{}", result.trim_end_matches('-'), special.hex()),
            None if token.kind == TokenKind::Integer && !token.text.starts_with("0x") => {
                result += &format!("{}.0", token.text)
            }
            None => result += token.text,
        }
    }
    result + &text[copied..]
}

/// The type with the sizes that nested lists have, if it leaves any open.
fn sized(ty: Type, elements: &str) -> Result<Type, String> {
    if ty.has_static_shape() {
        return Ok(ty);
    }

    // The first list at each depth tells the size, and the parser checks the others.
    let rank =
        elements.chars().take_while(|&letter| letter == '[' || letter == ' ').filter(|&letter| letter == '[').count();
    if rank == 0 {
        return Err(format!("its sizes are open, so list the elements, as in `{}`", example(ty)));
    }

    let mut dims = vec![1; rank];
    let (mut depth, mut open) = (0, rank);
    for letter in elements.chars() {
        match letter {
            '[' | '(' => depth += 1,
            ']' | ')' => {
                depth = usize::saturating_sub(depth, 1);
                open = open.min(depth);
            }
            ',' if depth == open && depth > 0 => dims[depth - 1] += 1,
            _ => {}
        }
    }

    if elements.trim_start_matches(['[', ' ']).starts_with(']') {
        dims[rank - 1] = 0;
    }
    Ok(ty.with_dims(&dims))
}

pub fn example(ty: Type) -> String {
    /// An open size is shown as this one, and a larger static one not element by element.
    const SHOWN_SIZE: i64 = 2;
    const LISTED_ELEMENTS: i64 = 16;

    let element = ty.element();
    let number = match element {
        _ if element == Type::i1() => "true",
        _ if element.is_float() => "1.0",
        _ if element.complex_element().is_some() => "(1.0, 0.0)",
        _ => "1",
    };
    if ty.shaped().is_none() || ty.has_static_shape() {
        return number.into();
    }

    let size = |&size: &i64| if size == ir::DYNAMIC { SHOWN_SIZE } else { size };
    let dims: Vec<i64> = ty.dims().unwrap_or(&[ir::DYNAMIC]).iter().map(size).collect();
    let exact = Type::tensor(&dims, element);
    if exact.element_count().is_none_or(|count| !(1..=LISTED_ELEMENTS).contains(&count)) {
        return format!("dense<{number}> : {exact}");
    }
    dims.iter().rev().fold(number.into(), |inner, &size| format!("[{}]", join((0..size).map(|_| &inner), ", ")))
}
