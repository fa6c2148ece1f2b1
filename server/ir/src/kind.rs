//! What all ops of one name share.

use crate::Name;
use std::hash::{Hash, Hasher};

/// The attribute that holds the `<{…}>` of an op without a definition.
pub const PROPERTIES: &str = "<properties>";

bitflags::bitflags! {
    /// The traits that engines ask about on every op. An op's definition lists the others by name.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct Traits: u32 {
        /// We have no definition: the op may end a block, hold graph regions and do anything to memory.
        const UNKNOWN = 1 << 0;
        /// The op's text could not be read, so its operands, results and attributes are guesses.
        const OPAQUE = 1 << 1;
        const TERMINATOR = 1 << 2;
        const ISOLATED = 1 << 3;
        const NO_TERMINATOR = 1 << 4;
        const SINGLE_BLOCK = 1 << 5;
        /// Its regions are graphs, where a use may precede its definition.
        const GRAPH = 1 << 6;
        const SYMBOL = 1 << 7;
        const SYMBOL_TABLE = 1 << 8;
        const FUNCTION = 1 << 9;
        const CONSTANT = 1 << 10;
        const COMMUTATIVE = 1 << 11;
        const ELEMENTWISE = 1 << 12;
        const NO_EFFECTS = 1 << 13;
        /// It has the effects of the ops in its regions.
        const RECURSIVE_EFFECTS = 1 << 14;
        const AFFINE_SCOPE = 1 << 15;
        /// A user has defined it with other parts than the built-in op of its name, so no hook of that op applies.
        const REDEFINED = 1 << 16;
        /// It is not upstream's. We know what its definition declares, but not what its C++ adds.
        const FOREIGN = 1 << 17;
        /// It is foreign, and no built-in table has its like. So we can only guess at its hand-written syntax.
        const NOVEL = 1 << 18;
        /// It is foreign, and its definition may be of another version or leaves part of its syntax to C++. What
        /// contradicts the definition is only a warning.
        const UNCERTAIN = 1 << 19;
        /// Another built-in table has an op of the same name.
        const RIVALLED = 1 << 20;

        /// For `Ir::has`: we cannot tell all that the op allows in its regions, or when it runs them.
        const UNKNOWN_OR_FOREIGN = Self::UNKNOWN.bits() | Self::FOREIGN.bits();
    }
}

/// The op definitions that an `Ir` is read with. This crate stores them, and never looks inside.
pub trait Definitions: Clone {
    type Op: Clone + 'static;

    /// The kind that a new op of that name and those traits has among these definitions.
    fn own_kind(&self, kind: &'static OpKind<Self::Op>) -> &'static OpKind<Self::Op>;
}

pub struct OpKind<Definition> {
    pub name: Name,
    pub traits: Traits,
    /// `None` if the traits hold `UNKNOWN`.
    pub definition: Option<Box<Definition>>,
}

impl<Definition> OpKind<Definition> {
    /// Whether it is an older form of a known op, kept as it is written.
    pub fn is_kept(&self) -> bool {
        self.traits.contains(Traits::UNKNOWN | Traits::NO_EFFECTS)
    }

    /// The name under which dialects register what they know of the op.
    pub fn hook_name(&self) -> Option<&Name> {
        (!self.traits.intersects(Traits::UNKNOWN | Traits::REDEFINED)).then_some(&self.name)
    }

    pub fn dialect(&self) -> &'static str {
        self.name.as_str().split_once('.').map_or("", |(dialect, _)| dialect)
    }
}

/// Within one set of definitions, the name and the traits say all.
impl<Definition> PartialEq for OpKind<Definition> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.traits == other.traits
    }
}

impl<Definition> Eq for OpKind<Definition> {}

impl<Definition> Hash for OpKind<Definition> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
        self.traits.hash(state);
    }
}

/// Definitions for tests, in which every op is unknown.
#[cfg(test)]
#[derive(Clone, Default)]
pub(crate) struct NoDefinitions;

#[cfg(test)]
impl NoDefinitions {
    pub fn kind(name: &str) -> &'static OpKind<()> {
        Box::leak(Box::new(OpKind { name: name.into(), traits: Traits::UNKNOWN, definition: None }))
    }
}

#[cfg(test)]
impl Definitions for NoDefinitions {
    type Op = ();

    fn own_kind(&self, kind: &'static OpKind<()>) -> &'static OpKind<()> {
        kind
    }
}
