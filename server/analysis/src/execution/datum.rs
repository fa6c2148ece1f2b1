//! What a value holds while a program runs.

use super::{Buffer, Run, Semantics, Stop, Supported, out_of_bounds};
use ir::{Attr, AttrKind, Dense, Float, Int, Scalar, Type};
use std::rc::Rc;

/// An element of a tensor, a vector or a buffer. `None` if it is poison or was never written.
pub type Element = Option<Scalar>;

#[derive(Clone)]
pub enum Datum {
    Constant(Attr),
    Poison,
    Partial(Rc<Partial>),
    Buffer(Rc<Buffer>),
    /// It differs between executions, or could not be computed. Only a value that is to be shown has any.
    Unknown(Rc<Stop>),
}

/// The bits that are put in the place of poison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Filling {
    Zeros,
    Ones,
}

impl Filling {
    pub(crate) fn element(self, ty: Type) -> Option<Scalar> {
        if let Some(part) = ty.complex_element() {
            return Some(Scalar::Complex(Box::new([self.element(part)?, self.element(part)?])));
        }

        let bits: i64 = if self == Filling::Ones { -1 } else { 0 };
        Some(match ty.float_format() {
            Some(format) => Scalar::Float(Float::from_bits(format, bits as u128)),
            None => Scalar::Int(Int::new(ty.width()?, bits)),
        })
    }
}

/// A tensor or vector of which some elements are poison, held once with each filling. An op that only moves elements
/// is folded on both, and what then differs is poison.
#[derive(Clone)]
pub struct Partial {
    with_zeros: Dense,
    with_ones: Dense,
}

impl Partial {
    pub fn ty(&self) -> Type {
        self.with_zeros.ty()
    }

    pub(super) fn is_all_poison(&self) -> bool {
        self.with_zeros.splat_value().is_some() && self.with_ones.splat_value().is_some()
    }

    /// The element at a row-major offset.
    pub fn get(&self, offset: usize) -> Element {
        self.with_zeros.get(offset).filter(|element| self.with_ones.get(offset).as_ref() == Some(element))
    }
}

impl From<Attr> for Datum {
    fn from(constant: Attr) -> Datum {
        Datum::Constant(constant)
    }
}

impl From<Dense> for Datum {
    fn from(dense: Dense) -> Datum {
        Attr::dense(dense).into()
    }
}

impl From<Buffer> for Datum {
    fn from(buffer: Buffer) -> Datum {
        Datum::Buffer(Rc::new(buffer))
    }
}

pub(super) fn is_within(position: &[i64], dims: &[i64]) -> bool {
    position.len() == dims.len() && position.iter().zip(dims).all(|(index, size)| (0..*size).contains(index))
}

impl Datum {
    pub fn index(number: i64) -> Datum {
        Attr::index(number).into()
    }

    pub(crate) fn of_constant(semantics: &Semantics, constant: Attr, ty: Type) -> Run<Datum> {
        match constant.kind() {
            AttrKind::DenseResource(..) => Err(Stop::unsupported("has its elements in a resource, which is not read")),
            AttrKind::UnreadElements(_, ty) if ty.as_dialect().is_some() => {
                Err(Stop::unsupported("has the elements of a dialect's type, which are not read"))
            }
            AttrKind::UnreadElements(..) => Err(Stop::unsupported("has sparse elements, which are not read")),
            AttrKind::Dialect(..) if semantics.indefinite.contains(&constant) => Ok(Datum::poison(ty)),
            _ => Ok(constant.into()),
        }
    }

    /// Poison that keeps the shape of its type, so that its elements can be replaced one by one.
    pub fn poison(ty: Type) -> Datum {
        let is_container = ty.element_count().is_some() && !ty.is_memref();
        let filled = |filling: Filling| Some(Attr::constant(ty, filling.element(ty.element())?));

        match (filled(Filling::Zeros), filled(Filling::Ones)) {
            (Some(with_zeros), Some(with_ones)) if is_container => Datum::from_fillings(with_zeros, &with_ones),
            _ => Datum::Poison,
        }
    }

    /// A scalar of type `ty`.
    pub fn from_element(ty: Type, element: Element) -> Datum {
        element.map_or(Datum::Poison, |scalar| Attr::constant(ty, scalar).into())
    }

    /// A tensor or vector, from all its elements in row-major order.
    pub fn from_elements(ty: Type, elements: &[Element]) -> Run<Datum> {
        let filled = |filling: Filling| {
            let filler = filling.element(ty.element()).supported()?;
            let scalars = elements.iter().map(|element| element.as_ref().unwrap_or(&filler).clone());
            Run::Ok(Attr::dense(Dense::new(ty, scalars)))
        };

        let with_zeros = filled(Filling::Zeros)?;
        if elements.iter().all(Option::is_some) {
            return Ok(with_zeros.into());
        }
        Ok(Datum::from_fillings(with_zeros, &filled(Filling::Ones)?))
    }

    pub(super) fn from_fillings(with_zeros: Attr, with_ones: &Attr) -> Datum {
        match (with_zeros.as_dense(), with_ones.as_dense()) {
            _ if with_zeros == *with_ones => with_zeros.into(),
            (Some(with_zeros), Some(with_ones)) if with_zeros.ty() == with_ones.ty() => {
                Datum::Partial(Rc::new(Partial { with_zeros: with_zeros.clone(), with_ones: with_ones.clone() }))
            }
            _ => Datum::Poison,
        }
    }

    /// The value, which has the type `ty`, with no poison left in it.
    pub(super) fn filled(&self, ty: Type, filling: Filling) -> Run<Attr> {
        match self {
            Datum::Poison if ty.shaped().is_none() => Ok(Attr::constant(ty, filling.element(ty).supported()?)),
            Datum::Partial(partial) if filling == Filling::Zeros => Ok(Attr::dense(partial.with_zeros.clone())),
            Datum::Partial(partial) => Ok(Attr::dense(partial.with_ones.clone())),
            _ => self.constant().cloned(),
        }
    }

    /// The value with zeros for its poison.
    pub fn frozen(&self, ty: Type) -> Run<Attr> {
        self.filled(ty, Filling::Zeros)
    }

    /// Fails with the reason why the value is not known, if it is not.
    pub fn known(&self) -> Run<&Datum> {
        match self {
            Datum::Unknown(cause) => Err(Stop::clone(cause)),
            known => Ok(known),
        }
    }

    pub fn constant(&self) -> Run<&Attr> {
        match self.known()? {
            Datum::Constant(constant) => Ok(constant),
            Datum::Buffer(_) => Err(Stop::unsupported("cannot be evaluated on a buffer")),
            _ => Err(Stop::undefined("depends on a value that is poison or was never set")),
        }
    }

    pub fn buffer(&self) -> Run<Rc<Buffer>> {
        match self.known()? {
            Datum::Buffer(buffer) => Ok(buffer.clone()),
            _ => Err(Stop::undefined("uses a buffer that is poison")),
        }
    }

    /// Empty for a scalar.
    pub fn dims(&self) -> Run<&[i64]> {
        match self {
            Datum::Buffer(buffer) => Ok(&buffer.sizes),
            Datum::Partial(partial) => partial.ty().dims().supported(),
            _ => Ok(self.constant()?.ty().and_then(Type::dims).unwrap_or_default()),
        }
    }

    /// A scalar, or the one element of a splat.
    pub fn as_element(&self) -> Run<Element> {
        match self.known()? {
            Datum::Constant(constant) => constant.as_scalar().supported().map(Some),
            Datum::Poison => Ok(None),
            _ => None.supported(),
        }
    }

    /// The element of a tensor, a vector or a buffer.
    pub fn element(&self, position: &[i64]) -> Run<Element> {
        if let Datum::Buffer(buffer) = self {
            return buffer.read(position);
        }

        let dims = self.dims()?;
        if !is_within(position, dims) {
            return Err(Stop::undefined(out_of_bounds(position, dims)));
        }

        let offset = crate::fold::offset_of(dims, position);
        match self {
            Datum::Partial(partial) => Ok(partial.get(offset)),
            _ => self.constant()?.as_dense().map_or_else(|| self.as_element(), |dense| Ok(dense.get(offset))),
        }
    }
}
