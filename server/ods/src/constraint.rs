//! Predicates on types and attributes, with three truth values: what is not understood never yields an error.

mod wording;

use crate::built_in;
use ir::{Attr, AttrKind, Container, DialectItem, Signedness, Type, TypeKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub enum Constraint {
    #[default]
    Any,
    Unknown,
    /// In a table's text only: the number of a constraint that several ops share.
    Shared(usize),
    All(Vec<Constraint>),
    Either(Vec<Constraint>),
    Not(Box<Constraint>),
    Is(Class),
    /// The dialect type or attribute of that name, or any of a dialect if the name ends in a dot.
    Item(String),
    /// A builtin type by its spelling.
    Spelt(String),
    Width(u32),
    Rank(Comparison, i64),
    ElementCount(Comparison, i64),
    EachDim(Comparison, i64),
    Dims(Vec<i64>),
    Value(Comparison, i64),
    Length(Comparison, i64),
    /// Of the element type of a shaped or complex type.
    Element(Box<Constraint>),
    /// Of an attribute's type, or of the type that it holds.
    Typed(Box<Constraint>),
    /// Of each item of an array.
    Each(Box<Constraint>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    Unequal,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Type(Type),
    Attr(&'a Attr),
}

macro_rules! classes {
    (types($ty:ident) { $($type_class:ident $type_noun:literal $type_test:expr,)* }
     attrs($attr:ident) { $($attr_class:ident $attr_noun:literal $attr_test:expr,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
        pub enum Class { $($type_class,)* $($attr_class,)* }

        impl Class {
            fn noun(self) -> &'static str {
                match self { $(Class::$type_class => $type_noun,)* $(Class::$attr_class => $attr_noun,)* }
            }

            fn contains(self, subject: Subject) -> Option<bool> {
                match (self, subject) {
                    (_, Subject::Attr(attr)) if has_elements_of_dialect_type(attr) => None,
                    $((Class::$type_class, Subject::Type($ty)) => Some($type_test),)*
                    $((Class::$attr_class, Subject::Attr($attr)) => Some($attr_test),)*
                    _ => None,
                }
            }
        }
    };
}

classes! {
    types(ty) {
        Integer "an integer" ty.is_int(),
        Signless "a signless integer" ty.is_signless_int(),
        Signed "a signed integer" matches!(ty.kind(), TypeKind::Int(_, Signedness::Signed)),
        Unsigned "an unsigned integer" ty.is_unsigned_int(),
        Index "index" ty.is_index(),
        Float "a float" ty.is_float(),
        Complex "a complex type" ty.complex_element().is_some(),
        Function "a function type" ty.as_function().is_some(),
        Tuple "a tuple" matches!(ty.kind(), TypeKind::Tuple(_)),
        Shaped "a shaped type" ty.shaped().is_some(),
        ValueContainer "a tensor or vector" ty.container().is_some_and(|container| container != Container::MemRef),
        Tensor "a tensor" ty.is_tensor(),
        RankedTensor "a ranked tensor" ty.is_tensor() && !ty.is_unranked(),
        UnrankedTensor "an unranked tensor" ty.is_tensor() && ty.is_unranked(),
        MemRef "a memref" ty.is_memref(),
        RankedMemRef "a ranked memref" ty.is_memref() && !ty.is_unranked(),
        UnrankedMemRef "an unranked memref" ty.is_memref() && ty.is_unranked(),
        Vector "a vector" ty.is_vector(),
        FixedVector "a fixed-size vector" ty.is_vector() && !ty.is_scalable(),
        ScalableVector "a scalable vector" ty.is_scalable(),
        Ranked "ranked" ty.rank().is_some(),
        Static "of static shape" ty.has_static_shape(),
        Strided "with a strided layout" ty.strides_and_offset().is_some() || !ty.layout().is_none_or(Attr::is_exact),
        DialectType "a dialect type" ty.as_dialect().is_some(),
    }
    attrs(attr) {
        UnitAttr "a unit attribute" *attr.kind() == AttrKind::Unit,
        BoolAttr "a boolean" attr.as_int().is_some() && attr.ty() == Some(Type::i1()),
        IntegerAttr "an integer" attr.as_int().is_some(),
        FloatAttr "a float" attr.as_float().is_some(),
        StringAttr "a string" matches!(attr.kind(), AttrKind::String(..)),
        TypeAttr "a type" attr.as_type().is_some(),
        TypedAttr "a typed attribute" attr.ty().is_some() || matches!(attr.kind(), AttrKind::String(..)),
        ArrayAttr "an array" attr.as_array().is_some(),
        DictionaryAttr "a dictionary" attr.as_dictionary().is_some(),
        SymbolRefAttr "a symbol reference" attr.as_symbol().is_some(),
        FlatSymbolRefAttr "a symbol reference without `::`" attr.as_symbol().is_some_and(|path| path.len() == 1),
        AffineMapAttr "an affine map" attr.as_map().is_some(),
        IntegerSetAttr "an integer set" attr.as_set().is_some(),
        LocationAttr "a location" matches!(attr.kind(), AttrKind::Location(_)),
        DenseArrayAttr "an `array<…>`" attr.as_dense_array().is_some(),
        DenseElementsAttr "a `dense<…>`" attr.as_dense().is_some(),
        ElementsAttr "an elements attribute"
            matches!(attr.kind(), AttrKind::Dense(_) | AttrKind::DenseResource(..) | AttrKind::UnreadElements(..)),
        DialectAttr "a dialect attribute" attr.as_dialect().is_some(),
        PowerOfTwo "that is a power of two" attr.as_int().is_some_and(|value| value.unsigned().magnitude().count_ones() == 1),
        Sorted "in ascending order" attr.to_ints().is_none_or(|values| values.is_sorted()),
        Distinct "without repeats" attr.to_ints().is_none_or(|values| values.windows(2).all(|two| two[0] != two[1])),
    }
}

fn has_elements_of_dialect_type(attr: &Attr) -> bool {
    matches!(attr.kind(), AttrKind::UnreadElements(_, ty) if ty.as_dialect().is_some())
}

impl Class {
    /// Whether the dialect's type or attribute may have joined the class by implementing an interface.
    fn is_open_to(self, item: &DialectItem) -> bool {
        match self {
            Class::Shaped | Class::ValueContainer | Class::Ranked | Class::Static => true,
            Class::TypedAttr | Class::ElementsAttr | Class::LocationAttr => true,
            // None of the built-in dialects' types is a float.
            Class::Float => !built_in().has_dialect(item.dialect()),
            _ => false,
        }
    }
}

impl Comparison {
    fn holds(self, value: i64, bound: i64) -> bool {
        match self {
            Comparison::Equal => value == bound,
            Comparison::Unequal => value != bound,
            Comparison::AtLeast => value >= bound,
            Comparison::AtMost => value <= bound,
        }
    }
}

fn is_item(item: &DialectItem, name: &str) -> Option<bool> {
    if name.ends_with('.') {
        return Some(item.name.starts_with(name));
    }

    let is_of_dialect = name.split_once('.').is_some_and(|(dialect, _)| dialect == item.dialect());
    if item.is_shorthand && is_of_dialect { None } else { Some(item.name == name) }
}

/// Kleene's "and" when `decisive` is false, and his "or" when it is true.
fn combine(verdicts: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut outcome = Some(!decisive);
    for verdict in verdicts {
        match verdict {
            Some(verdict) if verdict == decisive => return Some(decisive),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}

impl Constraint {
    /// `None` if we cannot tell.
    pub fn holds(&self, subject: Subject) -> Option<bool> {
        let (ty, attr, item) = match subject {
            Subject::Type(ty) if ty.is_unknown() => return None,
            Subject::Type(ty) => (Some(ty), None, ty.as_dialect()),
            Subject::Attr(attr) => (None, Some(attr), attr.as_dialect()),
        };
        match self {
            Constraint::Any => Some(true),
            Constraint::Unknown | Constraint::Shared(_) => None,
            Constraint::All(parts) => combine(parts.iter().map(|part| part.holds(subject)), false),
            Constraint::Either(parts) => combine(parts.iter().map(|part| part.holds(subject)), true),
            Constraint::Not(inner) => inner.holds(subject).map(|verdict| !verdict),
            Constraint::Is(class) if item.is_some_and(|item| class.is_open_to(item)) => None,
            Constraint::Is(class) => class.contains(subject),
            Constraint::Item(name) => item.map_or(Some(false), |item| is_item(item, name)),
            Constraint::Spelt(name) => Some(
                ty?.float_format()
                    .map_or_else(|| ty.is_some_and(|ty| ty.to_string() == *name), |format| format.name() == name),
            ),
            Constraint::Width(width) => Some(ty?.width() == Some(*width)),
            Constraint::Rank(comparison, bound) => Some(comparison.holds(ty?.rank()? as i64, *bound)),
            Constraint::ElementCount(comparison, bound) => Some(comparison.holds(ty?.element_count()?, *bound)),
            Constraint::EachDim(comparison, bound) => {
                Some(ty?.dims()?.iter().all(|&dim| comparison.holds(dim, *bound)))
            }
            Constraint::Dims(dims) => Some(ty?.dims()? == dims),
            Constraint::Value(comparison, bound) => Some(comparison.holds(attr?.as_int()?.to_i64()?, *bound)),
            Constraint::Length(comparison, bound) => {
                let length = attr?.as_array().map(<[Attr]>::len).or(attr?.as_dense_array().map(<[i64]>::len))?;
                Some(comparison.holds(length as i64, *bound))
            }
            Constraint::Element(inner) => {
                inner.holds(Subject::Type(ty?.shaped().map(|shaped| shaped.element).or(ty?.complex_element())?))
            }
            Constraint::Typed(inner) => inner.holds(Subject::Type(match attr?.kind() {
                AttrKind::Type(ty) | AttrKind::DenseArray(ty, _) => *ty,
                _ => attr?.ty()?,
            })),
            Constraint::Each(inner) => match attr?.kind() {
                AttrKind::DenseArray(ty, values) if ty.is_int() => {
                    combine(values.iter().map(|&value| inner.holds(Subject::Attr(&Attr::int(*ty, value)))), false)
                }
                _ => combine(attr?.as_array()?.iter().map(|item| inner.holds(Subject::Attr(item))), false),
            },
        }
    }

    pub fn rejects_type(&self, ty: Type) -> bool {
        self.holds(Subject::Type(ty)) == Some(false)
    }

    pub fn rejects_attr(&self, attr: &Attr) -> bool {
        self.holds(Subject::Attr(attr)) == Some(false)
    }

    /// Whether only members of the class can satisfy the constraint, as far as it says so outright.
    pub fn requires(&self, class: Class) -> bool {
        match self {
            Constraint::All(parts) => parts.iter().any(|part| part.requires(class)),
            _ => *self == Constraint::Is(class),
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Constraint] {
        match self {
            Self::All(parts) | Self::Either(parts) => parts,
            Self::Not(inner) | Self::Element(inner) | Self::Typed(inner) | Self::Each(inner) => {
                std::slice::from_mut(inner)
            }
            _ => &mut [],
        }
    }

    /// Whether any part is not understood.
    pub fn has_unknown(&self) -> bool {
        match self {
            Self::All(parts) | Self::Either(parts) => parts.iter().any(Constraint::has_unknown),
            Self::Not(inner) | Self::Element(inner) | Self::Typed(inner) | Self::Each(inner) => inner.has_unknown(),
            _ => matches!(self, Self::Unknown),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Class, Constraint};
    use ir::Type;

    #[test]
    fn what_is_not_understood_rejects_nothing() {
        let float = Constraint::Is(Class::Float);
        assert!(float.rejects_type(Type::i32()));
        assert!(!Constraint::Either(vec![float.clone(), Constraint::Unknown]).rejects_type(Type::i32()));
        assert!(!Constraint::Not(Box::new(Constraint::Unknown)).rejects_type(Type::i32()));
        assert!(Constraint::All(vec![Constraint::Unknown, float]).rejects_type(Type::i32()));
    }
}
