//! Builtin and dialect types. They are interned: a `Type` is `Copy` and compares by address.

use crate::intern::{Interner, permanently};
use crate::{Attr, AttrKind, DialectItem, FloatFormat};
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

/// A `?` in a shape, and in the lists of static offsets, sizes and strides.
pub const DYNAMIC: i64 = i64::MIN;

#[derive(Clone, Copy, Eq)]
pub struct Type(&'static TypeKind);

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum TypeKind {
    Int(u32, Signedness),
    Index,
    Float(FloatFormat),
    None,
    Complex(Type),
    Tuple(Vec<Type>),
    Function(Vec<Type>, Vec<Type>),
    Shaped(Shaped),
    Dialect(DialectItem),
    /// The type of a value whose definition could not be read.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Container {
    Tensor,
    MemRef,
    Vector,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Shaped {
    pub container: Container,
    /// `None` if unranked.
    pub dims: Option<Vec<i64>>,
    pub element: Type,
    /// One flag per dim of a vector; empty for the other containers.
    pub scalable: Vec<bool>,
    /// A tensor's encoding, or a memref's layout unless that is the identity.
    pub layout: Option<Attr>,
    /// A memref's memory space unless that is the default.
    pub memory_space: Option<Attr>,
}

impl PartialEq for Type {
    fn eq(&self, other: &Type) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// Whether two sizes can be equal at run time.
pub fn compatible_dim(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two shapes have one rank and can be equal at run time.
pub fn compatible_dims(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| compatible_dim(a, b))
}

impl Shaped {
    pub fn new(container: Container, dims: Option<&[i64]>, element: Type) -> Shaped {
        let dims = dims.map(<[i64]>::to_vec);
        Shaped { container, dims, element, scalable: Vec::new(), layout: None, memory_space: None }
    }

    /// Interns the type, with defaults dropped so that equal types are identical.
    pub fn finish(mut self) -> Type {
        let rank = self.dims.as_ref().map_or(0, Vec::len);
        self.scalable.resize(if self.container == Container::Vector { rank } else { 0 }, false);
        if self.container == Container::MemRef {
            self.layout.take_if(|layout| layout.as_map().is_some_and(|map| map.is_identity() && map.symbols == 0));
            self.memory_space.take_if(|space| space.as_i64() == Some(0));
        }
        Type::new(&TypeKind::Shaped(self))
    }
}

macro_rules! common_types {
    ($($name:ident $kind:expr),*) => {$(
        pub fn $name() -> Type {
            static TYPE: LazyLock<Type> = LazyLock::new(|| permanently(|| Type::new(&$kind)));
            *TYPE
        }
    )*};
}

impl Type {
    pub fn new(kind: &TypeKind) -> Type {
        static TYPES: Interner<TypeKind> = Interner::empty();
        Type(TYPES.intern(kind, || kind.clone()))
    }

    common_types!(
        index TypeKind::Index,
        unknown TypeKind::Unknown,
        i1 TypeKind::Int(1, Signedness::Signless),
        i32 TypeKind::Int(32, Signedness::Signless),
        i64 TypeKind::Int(64, Signedness::Signless),
        f32 TypeKind::Float(FloatFormat::F32),
        f64 TypeKind::Float(FloatFormat::F64)
    );

    pub fn int(width: u32) -> Type {
        Type::new(&TypeKind::Int(width, Signedness::Signless))
    }

    pub fn float(format: FloatFormat) -> Type {
        Type::new(&TypeKind::Float(format))
    }

    pub fn function(inputs: &[Type], results: &[Type]) -> Type {
        Type::new(&TypeKind::Function(inputs.to_vec(), results.to_vec()))
    }

    pub fn tensor(dims: &[i64], element: Type) -> Type {
        Shaped::new(Container::Tensor, Some(dims), element).finish()
    }

    pub fn memref(dims: &[i64], element: Type) -> Type {
        Shaped::new(Container::MemRef, Some(dims), element).finish()
    }

    /// `scalable` may be empty for a vector of fixed size.
    pub fn vector(dims: &[i64], scalable: &[bool], element: Type) -> Type {
        Shaped { scalable: scalable.to_vec(), ..Shaped::new(Container::Vector, Some(dims), element) }.finish()
    }

    /// A dialect type without parameters, such as `shape.size`.
    pub fn dialect(name: &str) -> Type {
        Type::new(&TypeKind::Dialect(DialectItem::exact(name, name.to_owned(), Default::default())))
    }

    pub fn kind(self) -> &'static TypeKind {
        self.0
    }

    pub fn is_unknown(self) -> bool {
        matches!(self.0, TypeKind::Unknown)
    }

    pub fn is_index(self) -> bool {
        matches!(self.0, TypeKind::Index)
    }

    /// An integer of any signedness; not `index`.
    pub fn is_int(self) -> bool {
        matches!(self.0, TypeKind::Int(..))
    }

    pub fn is_signless_int(self) -> bool {
        matches!(self.0, TypeKind::Int(_, Signedness::Signless))
    }

    pub fn is_unsigned_int(self) -> bool {
        matches!(self.0, TypeKind::Int(_, Signedness::Unsigned))
    }

    pub fn is_int_or_index(self) -> bool {
        self.is_int() || self.is_index()
    }

    pub fn is_float(self) -> bool {
        self.float_format().is_some()
    }

    pub fn float_format(self) -> Option<FloatFormat> {
        if let TypeKind::Float(format) = self.0 { Some(*format) } else { None }
    }

    /// The width of an integer or float. Constants of `index` have 64 bits.
    pub fn width(self) -> Option<u32> {
        match self.0 {
            TypeKind::Int(width, _) => Some(*width),
            TypeKind::Index => Some(64),
            TypeKind::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    pub fn complex_element(self) -> Option<Type> {
        if let TypeKind::Complex(element) = self.0 { Some(*element) } else { None }
    }

    /// Inputs and results.
    pub fn as_function(self) -> Option<(&'static [Type], &'static [Type])> {
        if let TypeKind::Function(inputs, results) = self.0 { Some((inputs, results)) } else { None }
    }

    pub fn as_dialect(self) -> Option<&'static DialectItem> {
        if let TypeKind::Dialect(item) = self.0 { Some(item) } else { None }
    }

    /// Whether this is the dialect type with the given qualified name, whatever its parameters.
    pub fn is(self, name: &str) -> bool {
        self.as_dialect().is_some_and(|item| item.name == name)
    }

    /// A parameter of a dialect's type.
    pub fn param(self, name: &str) -> Option<&'static Attr> {
        self.as_dialect()?.params.get(name)
    }

    pub fn type_param(self, name: &str) -> Option<Type> {
        self.param(name)?.as_type()
    }

    pub fn shaped(self) -> Option<&'static Shaped> {
        if let TypeKind::Shaped(shaped) = self.0 { Some(shaped) } else { None }
    }

    pub fn container(self) -> Option<Container> {
        self.shaped().map(|shaped| shaped.container)
    }

    pub fn is_tensor(self) -> bool {
        self.container() == Some(Container::Tensor)
    }

    pub fn is_memref(self) -> bool {
        self.container() == Some(Container::MemRef)
    }

    pub fn is_vector(self) -> bool {
        self.container() == Some(Container::Vector)
    }

    pub fn is_unranked(self) -> bool {
        self.shaped().is_some_and(|shaped| shaped.dims.is_none())
    }

    /// `None` unless this is a ranked shaped type.
    pub fn dims(self) -> Option<&'static [i64]> {
        self.shaped()?.dims.as_deref()
    }

    pub fn rank(self) -> Option<usize> {
        self.dims().map(<[i64]>::len)
    }

    pub fn scalable_dims(self) -> &'static [bool] {
        self.shaped().map_or(&[], |shaped| &shaped.scalable)
    }

    pub fn is_scalable(self) -> bool {
        self.scalable_dims().contains(&true)
    }

    pub fn dynamic_dim_count(self) -> usize {
        self.dims().unwrap_or_default().iter().filter(|&&dim| dim == DYNAMIC).count()
    }

    pub fn has_static_shape(self) -> bool {
        self.dims().is_some_and(|dims| !dims.contains(&DYNAMIC))
    }

    /// `None` if a dim is dynamic or the product overflows. A scalable dim counts with its base size.
    pub fn element_count(self) -> Option<i64> {
        self.dims()?.iter().try_fold(1i64, |count, &dim| (dim != DYNAMIC).then(|| count.checked_mul(dim))?)
    }

    /// The element type of a shaped type; any other type itself.
    pub fn element(self) -> Type {
        self.shaped().map_or(self, |shaped| shaped.element)
    }

    /// The same container around another element; for a scalar, that element.
    pub fn with_element(self, element: Type) -> Type {
        self.shaped().map_or(element, |shaped| Shaped { element, ..shaped.clone() }.finish())
    }

    /// The same container with other dims; a scalar stays as it is.
    pub fn with_dims(self, dims: &[i64]) -> Type {
        self.shaped().map_or(self, |shaped| Shaped { dims: Some(dims.to_vec()), ..shaped.clone() }.finish())
    }

    pub fn layout(self) -> Option<&'static Attr> {
        self.shaped()?.layout.as_ref()
    }

    pub fn memory_space(self) -> Option<&'static Attr> {
        self.shaped()?.memory_space.as_ref()
    }

    /// The strides and offset of a ranked memref, if its layout is strided.
    pub fn strides_and_offset(self) -> Option<(Vec<i64>, i64)> {
        let dims = self.dims().filter(|_| self.is_memref())?;
        match self.layout().map(Attr::kind) {
            Some(AttrKind::Strided { strides, offset }) => Some((strides.clone(), *offset)),
            Some(AttrKind::Map(map)) if !map.is_identity() => map.strides_and_offset(),
            Some(AttrKind::Map(_)) | None => Some((Type::contiguous_strides(dims), 0)),
            Some(_) => None,
        }
    }

    /// The row-major strides of a shape.
    pub fn contiguous_strides(dims: &[i64]) -> Vec<i64> {
        let mut strides = vec![1i64; dims.len()];
        for index in (1..dims.len()).rev() {
            let known = strides[index] != DYNAMIC && dims[index] > 0;
            strides[index - 1] = strides[index].checked_mul(dims[index]).filter(|_| known).unwrap_or(DYNAMIC);
        }
        strides
    }

    /// Whether the type has one spelling only, so that another type is certainly a different one.
    pub fn is_exact(self) -> bool {
        match self.0 {
            TypeKind::Unknown => false,
            TypeKind::Dialect(item) => item.exact,
            TypeKind::Complex(element) => element.is_exact(),
            TypeKind::Tuple(types) => types.iter().all(|ty| ty.is_exact()),
            TypeKind::Function(inputs, results) => inputs.iter().chain(results).all(|ty| ty.is_exact()),
            TypeKind::Shaped(shaped) => {
                shaped.element.is_exact() && shaped.layout.iter().chain(&shaped.memory_space).all(Attr::is_exact)
            }
            _ => true,
        }
    }

    /// False only if the types certainly differ: a dialect that we do not know may spell one type in several ways.
    pub fn may_equal(self, other: Type) -> bool {
        if self == other {
            return true;
        }
        let attrs = |a: &Option<Attr>, b: &Option<Attr>| match (a, b) {
            (Some(a), Some(b)) => a.may_equal(b),
            _ => a == b,
        };
        match (self.0, other.0) {
            (TypeKind::Unknown, _) | (_, TypeKind::Unknown) => true,
            (TypeKind::Dialect(a), TypeKind::Dialect(b)) => a.dialect() == b.dialect() && a.may_equal(b),
            (TypeKind::Tuple(a), TypeKind::Tuple(b)) => Type::all_may_equal(a, b),
            (TypeKind::Function(a, c), TypeKind::Function(b, d)) => {
                Type::all_may_equal(a, b) && Type::all_may_equal(c, d)
            }
            (TypeKind::Shaped(a), TypeKind::Shaped(b)) => {
                (a.container, &a.dims, &a.scalable) == (b.container, &b.dims, &b.scalable)
                    && a.element.may_equal(b.element)
                    && attrs(&a.layout, &b.layout)
                    && attrs(&a.memory_space, &b.memory_space)
            }
            _ => false,
        }
    }

    pub fn all_may_equal(a: &[Type], b: &[Type]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, &b)| a.may_equal(b))
    }

    /// Whether both are scalars, or both are shaped and their shapes can be equal at run time.
    pub fn has_compatible_shape(self, other: Type) -> bool {
        match (self.dims(), other.dims()) {
            (Some(a), Some(b)) => compatible_dims(a, b),
            _ => self.shaped().is_some() == other.shaped().is_some(),
        }
    }
}
