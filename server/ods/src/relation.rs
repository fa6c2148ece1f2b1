//! What the types of an op's parts must have in common. A format leaves out the types that these imply.

use crate::{Constraint, Slot};
use ir::{Attr, Attrs, DialectItem, Type, limits};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub enum Relation {
    Same(Aspect, Vec<Slot>),
    /// The second slot's types follow from the first's.
    Derived(Slot, Slot, Transform),
    Holds(Slot, Constraint),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Aspect {
    Type,
    Element,
    Shape,
    Rank,
    ElementCount,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub enum Transform {
    Same,
    Element,
    /// The same shape, with `i1` elements.
    Mask,
    Inputs,
    Results,
    /// The element type, once per element.
    EachElement,
    HalveLastDim,
    DoubleLastDim,
    /// A vector without its first dim.
    Row,
    RowMask,
    /// A vector's only dim, twice.
    Square,
    /// The only parameter of a dialect's type that is a type.
    Parameter,
    /// The parameter of this name, of a dialect's type.
    Field(String),
    /// The dialect's type of this name, with the type as its only parameter.
    Wrapped(String),
    /// What a pointer points to, or for a tensor of pointers, a tensor of that.
    Pointee,
    PointeeMask,
}

impl Aspect {
    pub fn noun(self) -> &'static str {
        match self {
            Aspect::Type => "type",
            Aspect::Element => "element type",
            Aspect::Shape => "shape",
            Aspect::Rank => "rank",
            Aspect::ElementCount => "number of elements",
        }
    }

    /// Whether the two certainly differ in this aspect.
    pub fn differs(self, a: Type, b: Type) -> bool {
        fn known_to_differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
            a.zip(b).is_some_and(|(a, b)| a != b)
        }
        match self {
            Aspect::Type => !a.may_equal(b),
            // A dialect's type may be a container that we cannot see into.
            Aspect::Element if a.as_dialect().is_some() || b.as_dialect().is_some() => false,
            Aspect::Element => !a.element().may_equal(b.element()),
            Aspect::Shape => known_to_differ(a.dims(), b.dims()),
            Aspect::Rank => known_to_differ(a.rank(), b.rank()),
            Aspect::ElementCount => known_to_differ(a.element_count(), b.element_count()),
        }
    }
}

impl Transform {
    /// `None` if the transform does not apply to the type.
    pub fn apply(&self, ty: Type) -> Option<SmallVec<[Type; 2]>> {
        match self {
            Transform::Inputs => Some(ty.as_function()?.0.into()),
            Transform::Results => Some(ty.as_function()?.1.into()),
            Transform::EachElement => {
                let count = ty.element_count().filter(|&count| count <= limits::RESULTS.into())?;
                Some(smallvec![ty.element(); count as usize])
            }
            _ => Some(smallvec![self.single_type(ty)?]),
        }
    }

    fn single_type(&self, ty: Type) -> Option<Type> {
        if ty.is_unknown() {
            return None;
        }

        match self {
            Transform::Same => Some(ty),
            Transform::Element if ty.as_dialect().is_some() => only_type_parameter(ty),
            Transform::Element => ty.shaped().map(|shaped| shaped.element).or(ty.complex_element()),
            Transform::Mask => Some(ty.with_element(Type::i1())),
            Transform::Row => row(ty),
            Transform::RowMask => Some(row(ty)?.with_element(Type::i1())),
            Transform::Square => Some(Type::vector(&ty.dims()?.repeat(2), &ty.scalable_dims().repeat(2), ty.element())),
            Transform::HalveLastDim => with_last_dim(ty, |dim| Some(dim / 2)),
            Transform::DoubleLastDim => with_last_dim(ty, |dim| dim.checked_mul(2)),
            Transform::Parameter => only_type_parameter(ty),
            Transform::Field(name) => ty.as_dialect()?.params.get(name)?.as_type(),
            Transform::Wrapped(name) => Some(wrapped(name, ty)),
            Transform::Pointee => pointee(ty),
            Transform::PointeeMask => Some(pointee(ty)?.with_element(Type::i1())),
            Transform::Inputs | Transform::Results | Transform::EachElement => None,
        }
    }
}

fn with_last_dim(vector: Type, change: fn(i64) -> Option<i64>) -> Option<Type> {
    if !vector.is_vector() {
        return None;
    }

    let mut dims = vector.dims()?.to_vec();
    let last = change(dims.pop().unwrap_or(1)).filter(|&dim| dim > 0)?;
    dims.push(last);
    Some(vector.with_dims(&dims))
}

fn row(vector: Type) -> Option<Type> {
    Some(Type::vector(vector.dims()?.get(1..)?, vector.scalable_dims().get(1..)?, vector.element()))
}

fn only_type_parameter(ty: Type) -> Option<Type> {
    let mut types = ty.as_dialect()?.params.iter().filter_map(|(_, value)| value.as_type());
    let first = types.next()?;
    types.next().is_none().then_some(first)
}

/// The dialect may have a shorter spelling for it.
fn wrapped(name: &str, inner: Type) -> Type {
    let parameters = Attrs::from_iter([("<wrapped>", Attr::of_type(inner))]);
    DialectItem { exact: false, ..DialectItem::bracketed(name, inner, parameters) }.into_type()
}

fn pointee(ty: Type) -> Option<Type> {
    let target = only_type_parameter(ty.element())?;
    Some(if ty.is_tensor() { ty.with_element(target) } else { target })
}
