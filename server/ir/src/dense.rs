//! The elements of a `dense<…>` attribute, packed as little-endian bytes.

mod blob;

pub use blob::Blob;

use crate::{Float, Int, Type, TypeKind, limits};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

/// One element of a constant.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Scalar {
    Int(Int),
    Float(Float),
    Complex(Box<[Scalar; 2]>),
    String(Vec<u8>),
}

impl Scalar {
    pub fn as_int(&self) -> Option<&Int> {
        if let Scalar::Int(value) = self { Some(value) } else { None }
    }

    pub fn as_float(&self) -> Option<Float> {
        if let Scalar::Float(value) = self { Some(*value) } else { None }
    }

    /// A small whole number as a value of an integer, index or float type.
    pub fn of(ty: Type, value: i64) -> Option<Scalar> {
        match ty.float_format() {
            Some(format) => Float::from_f64(format, value as f64).map(Scalar::Float),
            None => Some(Scalar::Int(Int::new(ty.width()?, value))),
        }
    }

    /// Appends the packed form.
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Scalar::Int(value) => value.write_le_bytes(byte_width(value.width()), out),
            Scalar::Float(value) => out.extend(&value.bits().to_le_bytes()[..byte_width(value.format().width())]),
            Scalar::Complex(parts) => parts.iter().for_each(|part| part.write(out)),
            Scalar::String(bytes) => out.extend(bytes),
        }
    }

    /// From the packed form of an element of type `ty`.
    pub fn read(ty: Type, bytes: &[u8]) -> Scalar {
        match ty.kind() {
            TypeKind::Float(format) => {
                let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
                Scalar::Float(Float::from_bits(*format, bits))
            }
            TypeKind::Complex(part) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                Scalar::Complex(Box::new([Scalar::read(*part, real), Scalar::read(*part, imaginary)]))
            }
            _ => Scalar::Int(Int::from_le_bytes(ty.width().unwrap_or(0), bytes)),
        }
    }
}

fn byte_width(bits: u32) -> usize {
    bits.div_ceil(8).max(1) as usize
}

type Decoder = Box<dyn FnOnce() -> Vec<u8> + Send>;

#[derive(Clone, Debug)]
enum Storage {
    Splat(Scalar),
    Packed(Arc<[u8]>),
    /// A large payload that stays in the text until an element is asked for.
    Deferred(Arc<LazyLock<Vec<u8>, Decoder>>),
    Strings(Arc<[Scalar]>),
}

#[derive(Clone, Debug)]
pub struct Dense {
    ty: Type,
    storage: Storage,
}

impl Dense {
    /// The bytes that one element takes; `None` for a type whose elements are strings.
    pub fn element_bytes(element: Type) -> Option<usize> {
        match element.complex_element() {
            Some(part) => Some(2 * Dense::element_bytes(part)?),
            None => element.width().map(byte_width),
        }
    }

    pub fn splat(ty: Type, value: &Scalar) -> Dense {
        let empty = ty.element_count() == Some(0);
        Dense { ty, storage: if empty { Storage::Packed(Arc::new([])) } else { Storage::Splat(value.clone()) } }
    }

    /// From every element, in row-major order. Equal elements make a splat.
    pub fn new(ty: Type, elements: impl IntoIterator<Item = Scalar>) -> Dense {
        if Dense::element_bytes(ty.element()).is_some() {
            let mut bytes = Vec::new();
            elements.into_iter().for_each(|element| element.write(&mut bytes));
            return Dense::from_bytes(ty, bytes);
        }
        let strings: Arc<[Scalar]> = elements.into_iter().collect();
        match strings.first() {
            Some(first) if strings.iter().all(|string| string == first) => Dense::splat(ty, first),
            _ => Dense { ty, storage: Storage::Strings(strings) },
        }
    }

    pub fn from_ints(ty: Type, values: &[i64]) -> Dense {
        Dense::new(ty, values.iter().filter_map(|&value| Scalar::of(ty.element(), value)))
    }

    pub fn from_bytes(ty: Type, bytes: Vec<u8>) -> Dense {
        let size = Dense::element_bytes(ty.element()).unwrap_or(1);
        match bytes.get(..size) {
            Some(first) if bytes.chunks(size).all(|element| element == first) => {
                Dense::splat(ty, &Scalar::read(ty.element(), first))
            }
            _ => Dense { ty, storage: Storage::Packed(bytes.into()) },
        }
    }

    /// `decode` must give the packed bytes of every element.
    pub fn deferred(ty: Type, decode: impl FnOnce() -> Vec<u8> + Send + 'static) -> Dense {
        Dense { ty, storage: Storage::Deferred(Arc::new(LazyLock::new(Box::new(decode)))) }
    }

    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The same elements in another shape of the same size, or for a splat of any size.
    pub fn reshaped(&self, ty: Type) -> Dense {
        self.splat_value().map_or_else(|| Dense { ty, storage: self.storage.clone() }, |value| Dense::splat(ty, &value))
    }

    /// The number of elements, saturated.
    pub fn len(&self) -> usize {
        self.ty.element_count().map_or(usize::MAX, |count| count as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn splat_value(&self) -> Option<Scalar> {
        if let Storage::Splat(value) = &self.storage { Some(value.clone()) } else { None }
    }

    /// The packed elements, unless this is a splat or holds strings.
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.storage {
            Storage::Packed(bytes) => Some(bytes),
            Storage::Deferred(bytes) => Some(bytes),
            Storage::Splat(_) | Storage::Strings(_) => None,
        }
    }

    /// The element at a row-major index.
    pub fn get(&self, index: usize) -> Option<Scalar> {
        match &self.storage {
            Storage::Splat(value) => (index < self.len()).then(|| value.clone()),
            Storage::Strings(strings) => strings.get(index).cloned(),
            Storage::Packed(_) | Storage::Deferred(_) => {
                let size = Dense::element_bytes(self.ty.element())?;
                Some(Scalar::read(self.ty.element(), self.bytes()?.chunks_exact(size).nth(index)?))
            }
        }
    }

    /// The element at a coordinate; `None` outside the shape.
    pub fn at(&self, coordinate: &[i64]) -> Option<Scalar> {
        let dims = self.ty.dims().filter(|dims| dims.len() == coordinate.len())?;
        let step = |offset: i64, (&dim, &index): (&i64, &i64)| {
            (0..dim).contains(&index).then(|| offset.checked_mul(dim)?.checked_add(index))?
        };
        self.get(dims.iter().zip(coordinate).try_fold(0, step)? as usize)
    }

    /// Every element; `None` if there are more than a fold may compute.
    pub fn elements(&self) -> Option<impl Iterator<Item = Scalar>> {
        (self.len() <= limits::FOLD_ELEMENTS).then(|| (0..self.len()).filter_map(|index| self.get(index)))
    }
}

impl PartialEq for Dense {
    fn eq(&self, other: &Dense) -> bool {
        self.ty == other.ty
            && match (&self.storage, &other.storage) {
                (Storage::Splat(a), Storage::Splat(b)) => a == b,
                (Storage::Strings(a), Storage::Strings(b)) => a == b,
                _ => self.bytes().is_some() && self.bytes() == other.bytes(),
            }
    }
}

impl Eq for Dense {}

impl Hash for Dense {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ty.hash(state);
        match &self.storage {
            Storage::Splat(value) => value.hash(state),
            Storage::Strings(strings) => strings.hash(state),
            Storage::Packed(_) | Storage::Deferred(_) => self.bytes().hash(state),
        }
    }
}
