//! The layout of each of MLIR's float types.

/// What a format keeps of IEEE 754's special values.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Specials {
    Ieee,
    /// No infinity; the pattern of all ones is NaN.
    NanIsAllOnes,
    /// No infinity; the pattern of negative zero is NaN.
    NanIsNegativeZero,
    FiniteOnly,
}

pub(crate) struct Layout {
    pub name: &'static str,
    pub exponent_bits: u32,
    pub fraction_bits: u32,
    pub bias: i64,
    pub specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal $exponent:literal $fraction:literal $bias:literal $specials:ident,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
        pub enum FloatFormat { $($variant),* }

        impl FloatFormat {
            pub const ALL: &[FloatFormat] = &[$(FloatFormat::$variant),*];

            pub fn from_name(name: &str) -> Option<FloatFormat> {
                match name { $($name => Some(FloatFormat::$variant),)* _ => None }
            }

            pub(crate) fn layout(self) -> &'static Layout {
                match self {
                    $(FloatFormat::$variant => &Layout {
                        name: $name,
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

formats! {
    F4E2M1FN "f4E2M1FN" 2 1 1 FiniteOnly,
    F6E2M3FN "f6E2M3FN" 2 3 1 FiniteOnly,
    F6E3M2FN "f6E3M2FN" 3 2 3 FiniteOnly,
    F8E3M4 "f8E3M4" 3 4 3 Ieee,
    F8E4M3 "f8E4M3" 4 3 7 Ieee,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 4 3 11 NanIsNegativeZero,
    F8E4M3FN "f8E4M3FN" 4 3 7 NanIsAllOnes,
    F8E4M3FNUZ "f8E4M3FNUZ" 4 3 8 NanIsNegativeZero,
    F8E5M2 "f8E5M2" 5 2 15 Ieee,
    F8E5M2FNUZ "f8E5M2FNUZ" 5 2 16 NanIsNegativeZero,
    F8E8M0FNU "f8E8M0FNU" 8 0 127 NanIsAllOnes,
    BF16 "bf16" 8 7 127 Ieee,
    F16 "f16" 5 10 15 Ieee,
    TF32 "tf32" 8 10 127 Ieee,
    F32 "f32" 8 23 127 Ieee,
    F64 "f64" 11 52 1023 Ieee,
    F80 "f80" 15 63 16383 Ieee,
    F128 "f128" 15 112 16383 Ieee,
}

impl FloatFormat {
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    pub fn width(self) -> u32 {
        u32::from(self.has_sign()) + self.layout().exponent_bits + self.stored_bits()
    }

    /// Significant bits, the leading one included.
    pub fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Only `f8E8M0FNU` lacks a sign. It has no zero and no subnormals either.
    pub fn has_sign(self) -> bool {
        self != FloatFormat::F8E8M0FNU
    }

    /// Whether every value of `other` is one of this format.
    pub fn holds(self, other: FloatFormat) -> bool {
        let (wide, narrow) = (self.layout(), other.layout());
        let has_more_range = wide.exponent_bits > narrow.exponent_bits
            || (wide.exponent_bits, wide.bias, wide.specials) == (narrow.exponent_bits, narrow.bias, narrow.specials);
        self == other || wide.specials == Specials::Ieee && wide.fraction_bits >= narrow.fraction_bits && has_more_range
    }

    /// Bits below the exponent. `f80` stores its leading one.
    pub(crate) fn stored_bits(self) -> u32 {
        self.layout().fraction_bits + u32::from(self == FloatFormat::F80)
    }
}
