//! The stable code, severity and explanation of each kind of diagnostic.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Severity {
    Error,
    Warning,
    Info,
    Hint,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "info",
            Severity::Hint => "hint",
        }
    }
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $explanation:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        pub enum Code { $(#[doc = $explanation] $variant),* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// Users' settings and scripts rely on these names, so one is never changed or removed.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name),* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity),* }
            }

            pub fn explanation(self) -> &'static str {
                match self { $(Code::$variant => $explanation),* }
            }
        }
    };
}

codes! {
    Syntax "syntax" Error "The text does not follow MLIR's syntax or the op's format.",
    InvalidType "invalid-type" Error "A type is well formed but not allowed, such as a vector with a dynamic dim.",
    InvalidAttribute "invalid-attribute" Error "An attribute is missing, of the wrong kind or out of range.",
    Limit "limit" Error "The input is past one of the documented limits.",
    UndefinedValue "undefined-value" Error "No value of this name is in scope.",
    RedefinedValue "redefined-value" Error "A value of this name is already in scope.",
    UndefinedBlock "undefined-block" Error "The region has no block of this name.",
    RedefinedBlock "redefined-block" Error "The region already has a block of this name.",
    UndefinedAlias "undefined-alias" Error "No type or attribute alias of this name is defined above.",
    RedefinedAlias "redefined-alias" Error "An alias of this name is already defined.",
    UndefinedSymbol "undefined-symbol" Error "The symbol table has no fitting op of this name.",
    RedefinedSymbol "redefined-symbol" Error "The symbol table already has an op of this name.",
    TypeMismatch "type-mismatch" Error "A use states another type than the value has, or types that must agree do not.",
    TypeConstraint "type-constraint" Error "The op does not accept or produce this type.",
    ShapeMismatch "shape-mismatch" Error "Ranks, dims, strides or indices do not fit together.",
    Arity "arity" Error "The op has the wrong number of operands, results, regions or successors.",
    Dominance "dominance" Error "A value is used on a path on which it has not been defined.",
    Isolation "isolation" Error "A value from outside is used in an op that is isolated from above.",
    Terminator "terminator" Error "A block lacks its terminator, has the wrong one, or goes on after it.",
    Signature "signature" Error "A branch, call, return or yield does not pass what its target takes.",
    Region "region" Error "A region has the wrong blocks or block arguments.",
    Placement "placement" Error "The op may not stand in the op around it.",
    InvalidOp "invalid-op" Error "The op breaks another of its own rules.",
    Compiler "compiler" Error "Your own compiler says this. Its warnings and remarks keep their severity.",
    Configuration "configuration" Error "`mlir-analyzer.toml` cannot be read, or names something that does not exist.",
    DialectLoad "dialect-load" Error "A TableGen file of the project cannot be loaded, so its dialect stays unknown.",
    DivisionByZero "division-by-zero" Warning "An integer is divided by a constant zero.",
    OversizedShift "oversized-shift" Warning "The shift amount is a constant that is not less than the width, so the result is poison.",
    OutOfBounds "out-of-bounds" Warning "An index or slice lies outside the shape, always or in some iteration of the loops around it.",
    HiddenMismatch "hidden-mismatch" Warning "Dims that the types leave dynamic are known, and do not fit together.",
    Contradiction "contradiction" Warning "An attribute or operand contradicts the op's types. MLIR accepts the op, but its result is undefined.",
    LiteralOutOfRange "literal-out-of-range" Warning "A decimal float literal is read as an infinity, or as zero although its type could hold it.",
    UseAfterFree "use-after-free" Warning "A buffer is used after it has been freed on every path.",
    DoubleFree "double-free" Warning "A buffer is freed after it has been freed on every path.",
    InvalidFree "invalid-free" Warning "A buffer on the stack, or a global, is freed.",
    ReturnedStack "returned-stack" Warning "A function returns a buffer on its own stack.",
    Leak "leak" Warning "A buffer is never freed, or not on one of the paths, in a function that frees buffers.",
    FailedPass "failed-pass" Warning "In a pass log, the compiler says that the pass has failed.",
    NeverFreed "never-freed" Hint "A buffer is never freed, in a function that has no deallocations yet.",
    Unused "unused" Hint "The op has no effects and nothing uses its results.",
    OlderSpelling "older-spelling" Hint "The op is spelt as in an earlier release of MLIR, and is read as today's.",
    NewerSpelling "newer-spelling" Hint "Only a release of MLIR after 22 accepts the op as it is written.",
    Misfit "misfit" Warning "The op does not fit our definition of it, which may be of another version or may leave out what C++ does.",
    UnknownOp "unknown-op" Warning "The dialect is known but has no op of this name. The op may be newer than our table.",
    UndefinedCapture "undefined-capture" Warning "A FileCheck pattern uses a capture that is not defined at that point.",
    MisspeltDirective "misspelt-directive" Warning "A comment is nearly a FileCheck directive, and so checks nothing.",
    MissingColon "missing-colon" Warning "No colon follows a FileCheck directive, so it checks nothing.",
    UnusedPrefix "unused-prefix" Warning "No `RUN` line gives FileCheck this prefix, so its lines check nothing.",
    BadPattern "bad-pattern" Warning "FileCheck refuses the pattern or its regex, or reads it otherwise than it seems.",
    UnverifiedExpectation "unverified-expectation" Warning "A diagnostic is expected, but no `RUN` line has `-verify-diagnostics`.",
}
