//! What the types of an op's parts must have in common. A format leaves out the types that these imply.

use crate::{Constraint, Slot};
use ir::{Type, limits};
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

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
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
    pub fn apply(self, ty: Type) -> Option<SmallVec<[Type; 2]>> {
        let with_last_dim = |change: fn(i64) -> Option<i64>| {
            let mut dims = ty.dims().filter(|_| ty.is_vector())?.to_vec();
            let last = change(dims.pop().unwrap_or(1)).filter(|&dim| dim > 0)?;
            dims.push(last);
            Some(smallvec![ty.with_dims(&dims)])
        };
        let row = || Some(Type::vector(ty.dims()?.get(1..)?, ty.scalable_dims().get(1..)?, ty.element()));
        match self {
            Transform::Row => Some(smallvec![row()?]),
            Transform::RowMask => Some(smallvec![row()?.with_element(Type::i1())]),
            Transform::Square => {
                Some(smallvec![Type::vector(&ty.dims()?.repeat(2), &ty.scalable_dims().repeat(2), ty.element())])
            }
            Transform::Parameter => {
                let types: SmallVec<[Type; 2]> =
                    ty.as_dialect()?.params.iter().filter_map(|(_, value)| value.as_type()).collect();
                (types.len() == 1).then_some(types)
            }
            Transform::Element if ty.as_dialect().is_some() => Transform::Parameter.apply(ty),
            Transform::Same => Some(smallvec![ty]),
            Transform::Element => Some(smallvec![ty.shaped().map(|shaped| shaped.element).or(ty.complex_element())?]),
            Transform::Mask => Some(smallvec![ty.with_element(Type::i1())]),
            Transform::Inputs => Some(ty.as_function()?.0.into()),
            Transform::Results => Some(ty.as_function()?.1.into()),
            Transform::EachElement => {
                let count = ty.element_count().filter(|&count| count <= limits::RESULTS.into())?;
                Some(smallvec![ty.element(); count as usize])
            }
            Transform::HalveLastDim => with_last_dim(|dim| Some(dim / 2)),
            Transform::DoubleLastDim => with_last_dim(|dim| dim.checked_mul(2)),
        }
    }
}
