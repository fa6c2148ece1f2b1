//! Attributes. They are reference-counted and not interned, so that weights are freed with their file.

use crate::{AffineMap, Blob, Dense, Float, Int, IntegerSet, Name, Scalar, Type};
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Attr(Arc<AttrKind>);

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum AttrKind {
    Unit,
    /// `true` and `false` are integers of type `i1`.
    Int(Int, Type),
    Float(Float),
    String(Vec<u8>, Option<Type>),
    Type(Type),
    Array(Vec<Attr>),
    Dictionary(Attrs),
    /// `@outer::@inner`.
    Symbol(Vec<Name>),
    Map(Box<AffineMap>),
    Set(Box<IntegerSet>),
    /// `array<i64: 1, 2>`. Floats are stored as their bits.
    DenseArray(Type, Vec<i64>),
    Dense(Dense),
    DenseResource(Name, Type, Blob),
    /// The text of a `sparse<…>`, or of a `dense<…>` whose type is a dialect's.
    UnreadElements(String, Type),
    Strided {
        strides: Vec<i64>,
        offset: i64,
    },
    Distinct(u64, Attr),
    /// The text between the parentheses of `loc(…)`.
    Location(String),
    Dialect(Box<DialectItem>, Option<Type>),
}

/// A dialect's type or attribute.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DialectItem {
    /// The dialect and mnemonic, such as `llvm.ptr`.
    pub name: Name,
    /// All that follows the `!` or `#`, with aliases written out.
    pub text: String,
    /// The parameters, where the syntax is known. An enum has its keywords in `value`, as a string.
    pub params: Attrs,
    /// Whether `text` is the item's only spelling.
    pub exact: bool,
    /// Whether a dialect's own parser makes the item from a name that no definition has. So it may be any of the
    /// dialect's items.
    pub is_shorthand: bool,
}

impl DialectItem {
    pub fn exact(name: &str, text: String, params: Attrs) -> DialectItem {
        DialectItem { name: name.into(), text, params, exact: true, is_shorthand: false }
    }

    /// `name<body>`, which is exact if all its parameters are.
    pub fn bracketed(name: &str, body: impl std::fmt::Display, params: Attrs) -> DialectItem {
        let exact = params.iter().all(|(_, value)| value.is_exact());
        DialectItem { exact, ..DialectItem::exact(name, format!("{name}<{body}>"), params) }
    }

    pub fn into_type(self) -> Type {
        Type::new(&crate::TypeKind::Dialect(self))
    }

    pub fn dialect(&self) -> &'static str {
        let name = self.name.as_str();
        name.split_once('.').map_or(name, |(dialect, _)| dialect)
    }

    pub(crate) fn may_equal(&self, other: &DialectItem) -> bool {
        if self.text == other.text {
            return true;
        }
        if self.exact && other.exact {
            return false;
        }

        if self.name != other.name {
            let is_read = |item: &DialectItem| !item.is_shorthand && (item.exact || !item.params.is_empty());
            return !(is_read(self) && is_read(other));
        }

        // A parameter that one of them leaves out may have its default in the other.
        self.params.iter().all(|(name, value)| other.params.get(&name).is_none_or(|theirs| value.may_equal(theirs)))
    }
}

/// Named attributes, sorted by name.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Attrs(Vec<(Name, Attr)>);

impl Attrs {
    pub fn get(&self, name: &str) -> Option<&Attr> {
        let index = match self.0.len() {
            0..16 => self.0.iter().position(|(key, _)| *key == name),
            _ => self.position(name).ok(),
        };
        index.map(|index| &self.0[index].1)
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(key, _)| key.as_str().cmp(name))
    }

    pub fn set(&mut self, name: impl Into<Name>, value: Attr) {
        let name = name.into();
        match self.position(&name) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => {
                self.0.reserve_exact(usize::from(self.0.len() < 4));
                self.0.insert(index, (name, value));
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Attr> {
        self.position(name).ok().map(|index| self.0.remove(index).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, &Attr)> + Clone {
        self.0.iter().map(|(name, value)| (*name, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Attr> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<N: Into<Name>> FromIterator<(N, Attr)> for Attrs {
    fn from_iter<I: IntoIterator<Item = (N, Attr)>>(entries: I) -> Attrs {
        let mut entries: Vec<_> = entries.into_iter().map(|(name, value)| (name.into(), value)).collect();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by_key(|entry| entry.0);
        entries.shrink_to_fit();
        Attrs(entries)
    }
}

impl Attr {
    pub fn new(kind: AttrKind) -> Attr {
        Attr(Arc::new(kind))
    }

    pub fn unit() -> Attr {
        Attr::new(AttrKind::Unit)
    }

    pub fn bool(value: bool) -> Attr {
        Attr::int(Type::i1(), value.into())
    }

    pub fn int(ty: Type, value: i64) -> Attr {
        Attr::new(AttrKind::Int(Int::new(ty.width().unwrap_or(64), value), ty))
    }

    pub fn index(value: i64) -> Attr {
        Attr::int(Type::index(), value)
    }

    pub fn string(text: &str) -> Attr {
        Attr::new(AttrKind::String(text.into(), None))
    }

    pub fn of_type(ty: Type) -> Attr {
        Attr::new(AttrKind::Type(ty))
    }

    pub fn array(items: impl IntoIterator<Item = Attr>) -> Attr {
        Attr::new(AttrKind::Array(items.into_iter().collect()))
    }

    pub fn dictionary(entries: Attrs) -> Attr {
        Attr::new(AttrKind::Dictionary(entries))
    }

    pub fn symbol(name: &str) -> Attr {
        Attr::new(AttrKind::Symbol(vec![name.into()]))
    }

    pub fn map(map: AffineMap) -> Attr {
        Attr::new(AttrKind::Map(Box::new(map)))
    }

    pub fn set(set: IntegerSet) -> Attr {
        Attr::new(AttrKind::Set(Box::new(set)))
    }

    pub fn dense(dense: Dense) -> Attr {
        Attr::new(AttrKind::Dense(dense))
    }

    pub fn strided(strides: Vec<i64>, offset: i64) -> Attr {
        Attr::new(AttrKind::Strided { strides, offset })
    }

    /// `array<i64: …>`.
    pub fn i64_array(values: &[i64]) -> Attr {
        Attr::new(AttrKind::DenseArray(Type::i64(), values.to_vec()))
    }

    /// `array<i32: …>`.
    pub fn i32_array(values: &[i64]) -> Attr {
        Attr::new(AttrKind::DenseArray(Type::i32(), values.to_vec()))
    }

    /// `array<i1: …>`.
    pub fn bool_array(values: &[bool]) -> Attr {
        Attr::new(AttrKind::DenseArray(Type::i1(), values.iter().map(|&value| value.into()).collect()))
    }

    /// `[1, 2]`, with elements of type `i64`.
    pub fn int_list(values: &[i64]) -> Attr {
        Attr::array(values.iter().map(|&value| Attr::int(Type::i64(), value)))
    }

    pub fn dialect(item: DialectItem) -> Attr {
        Attr::new(AttrKind::Dialect(Box::new(item), None))
    }

    /// A constant of type `ty`: the scalar itself, or a splat of it. A complex scalar is an array of two floats.
    pub fn constant(ty: Type, value: Scalar) -> Attr {
        match value {
            _ if ty.shaped().is_some() => Attr::dense(Dense::splat(ty, &value)),
            Scalar::Int(value) => Attr::new(AttrKind::Int(value, ty)),
            Scalar::Float(value) => Attr::new(AttrKind::Float(value)),
            Scalar::Complex(parts) => {
                Attr::array(parts.map(|part| Attr::constant(ty.complex_element().unwrap_or(ty), part)))
            }
            Scalar::String(bytes) => Attr::new(AttrKind::String(bytes, Some(ty))),
        }
    }

    pub fn kind(&self) -> &AttrKind {
        &self.0
    }

    /// The type of an attribute that has one.
    pub fn ty(&self) -> Option<Type> {
        match self.kind() {
            AttrKind::Int(_, ty) | AttrKind::DenseResource(_, ty, _) | AttrKind::UnreadElements(_, ty) => Some(*ty),
            AttrKind::Float(value) => Some(Type::float(value.format())),
            AttrKind::Dense(dense) => Some(dense.ty()),
            AttrKind::String(_, ty) | AttrKind::Dialect(_, ty) => *ty,
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let AttrKind::Int(value, _) = self.kind() { Some(value) } else { None }
    }

    /// An integer read as its type says. `true` is 1.
    pub fn as_i64(&self) -> Option<i64> {
        let AttrKind::Int(value, ty) = self.kind() else { return None };
        int_value(value, *ty)
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_int().filter(|value| value.width() == 1).map(|value| !value.is_zero())
    }

    pub fn as_float(&self) -> Option<Float> {
        if let AttrKind::Float(value) = self.kind() { Some(*value) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let AttrKind::String(bytes, _) = self.kind() { str::from_utf8(bytes).ok() } else { None }
    }

    pub fn as_type(&self) -> Option<Type> {
        if let AttrKind::Type(ty) = self.kind() { Some(*ty) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Attr]> {
        if let AttrKind::Array(items) = self.kind() { Some(items) } else { None }
    }

    pub fn as_dictionary(&self) -> Option<&Attrs> {
        if let AttrKind::Dictionary(entries) = self.kind() { Some(entries) } else { None }
    }

    pub fn as_symbol(&self) -> Option<&[Name]> {
        if let AttrKind::Symbol(path) = self.kind() { Some(path) } else { None }
    }

    pub fn as_map(&self) -> Option<&AffineMap> {
        if let AttrKind::Map(map) = self.kind() { Some(map) } else { None }
    }

    pub fn as_set(&self) -> Option<&IntegerSet> {
        if let AttrKind::Set(set) = self.kind() { Some(set) } else { None }
    }

    pub fn as_dense(&self) -> Option<&Dense> {
        if let AttrKind::Dense(dense) = self.kind() { Some(dense) } else { None }
    }

    /// The elements of a `dense_resource`, if the file has a blob that fits its type.
    pub fn resource_elements(&self) -> Option<Dense> {
        if let AttrKind::DenseResource(_, ty, blob) = self.kind() { blob.elements(*ty) } else { None }
    }

    pub fn as_dense_array(&self) -> Option<&[i64]> {
        if let AttrKind::DenseArray(_, values) = self.kind() { Some(values) } else { None }
    }

    pub fn as_dialect(&self) -> Option<&DialectItem> {
        if let AttrKind::Dialect(item, _) = self.kind() { Some(item) } else { None }
    }

    /// The keywords of a dialect's enum attribute, such as `nnan,ninf`.
    pub fn as_enum(&self) -> Option<&str> {
        self.as_dialect()?.params.get("value")?.as_str()
    }

    /// The integers of an `array<…>`, a `[…]` or a `dense<…>` of moderate size.
    pub fn to_ints(&self) -> Option<Vec<i64>> {
        match self.kind() {
            AttrKind::DenseArray(ty, values) if !ty.is_float() => Some(values.clone()),
            AttrKind::Array(items) => items.iter().map(Attr::as_i64).collect(),
            AttrKind::Dense(dense) => {
                dense.elements()?.map(|element| int_value(element.as_int()?, dense.ty().element())).collect()
            }
            _ => None,
        }
    }

    /// The one value of a number or a splat.
    pub fn as_uniform(&self) -> Option<Scalar> {
        match self.kind() {
            AttrKind::Int(value, _) => Some(Scalar::Int(value.clone())),
            AttrKind::Float(value) => Some(Scalar::Float(*value)),
            AttrKind::Dense(dense) => dense.splat_value(),
            _ => None,
        }
    }

    /// As `as_uniform`, but also for a complex scalar.
    pub fn as_scalar(&self) -> Option<Scalar> {
        match self.as_array() {
            Some([real, imaginary]) => Some(Scalar::Complex(Box::new([real.as_uniform()?, imaginary.as_uniform()?]))),
            _ => self.as_uniform(),
        }
    }

    /// Whether the attribute has one spelling only; see `Type::is_exact`.
    pub fn is_exact(&self) -> bool {
        match self.kind() {
            AttrKind::Dialect(item, _) => item.exact,
            AttrKind::Type(ty) => ty.is_exact(),
            AttrKind::Array(items) => items.iter().all(Attr::is_exact),
            AttrKind::Dictionary(entries) => entries.iter().all(|(_, value)| value.is_exact()),
            AttrKind::Location(_) | AttrKind::UnreadElements(..) => false,
            _ => true,
        }
    }

    /// False only if the attributes certainly differ.
    pub fn may_equal(&self, other: &Attr) -> bool {
        match (self.kind(), other.kind()) {
            (AttrKind::Dialect(one, _), AttrKind::Dialect(other, _)) => one.may_equal(other),
            (AttrKind::Type(one), AttrKind::Type(other)) => one.may_equal(*other),
            (AttrKind::Array(one), AttrKind::Array(other)) => {
                one.len() == other.len() && one.iter().zip(other.iter()).all(|(one, other)| one.may_equal(other))
            }
            _ => self == other || !self.is_exact() || !other.is_exact(),
        }
    }

    /// Whether the attribute holds the placeholder that MLIR prints for elements that it hides. Two such attributes
    /// are spelt alike, but need not stand for the same elements.
    pub fn is_elided(&self) -> bool {
        match self.kind() {
            AttrKind::DenseResource(key, ..) => key.as_str() == "__elided__",
            AttrKind::Array(items) => items.iter().any(Attr::is_elided),
            AttrKind::Dictionary(entries) => entries.iter().any(|(_, value)| value.is_elided()),
            AttrKind::Dialect(item, _) => item.text.contains("__elided__"),
            _ => false,
        }
    }

    /// Calls `visit` with each symbol reference in the attribute.
    pub fn for_each_symbol(&self, visit: &mut impl FnMut(&[Name])) {
        match self.kind() {
            AttrKind::Symbol(path) => visit(path),
            AttrKind::Array(items) => items.iter().for_each(|item| item.for_each_symbol(visit)),
            AttrKind::Dictionary(entries) => entries.iter().for_each(|(_, value)| value.for_each_symbol(visit)),
            _ => {}
        }
    }
}

fn int_value(value: &Int, ty: Type) -> Option<i64> {
    if ty.is_unsigned_int() || ty == Type::i1() { value.to_u64()?.try_into().ok() } else { value.to_i64() }
}
