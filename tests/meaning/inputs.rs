//! Random arguments. They are mostly small, so that many are valid as sizes and indices.

use analysis::execution::{Datum, Machine, Run, Storage, Supported};
use ir::{Attr, DYNAMIC, Dense, Float, Int, Scalar, Type};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const FLOATS: [f64; 8] = [0.0, 1.0, -1.0, 0.5, 2.0, 3.0, -2.5, 7.0];
const ODD_FLOATS: [f64; 6] = [-0.0, 0.1, 1e30, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// The size of a flat buffer that loops with constant bounds stay within.
const LONG_BUFFER: i64 = 160;

pub struct Inputs {
    pub seed: u64,
    random: TestRng,
    /// What most open sizes and indices are, since those of one function must often be equal.
    size: i64,
    /// Of eight numbers, how many may be extreme.
    extremes: usize,
    /// Of eight sizes and indices, how many may differ from the usual one.
    variety: usize,
    has_long_buffers: bool,
}

impl Inputs {
    pub fn new(seed: u64, has_extremes: bool) -> Inputs {
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut inputs = Inputs { seed, random, size: 0, extremes: 0, variety: 0, has_long_buffers: false };

        inputs.size = inputs.pick(&[1, 2, 2, 3, 4, 4, 6, 8]);
        inputs.extremes = if has_extremes { inputs.pick(&[0, 0, 3]) } else { 0 };
        inputs.variety = inputs.pick(&[0, 2, 4, 8, 8]);
        inputs.has_long_buffers = inputs.has_chance(2);
        inputs
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.next_u32() as usize % options.len()]
    }

    fn has_chance(&mut self, of_eight: usize) -> bool {
        self.random.next_u32() as usize % 8 < of_eight
    }

    fn size(&mut self) -> i64 {
        if self.has_chance(self.variety * 3 / 4) { self.pick(&[1, 2, 3, 4, 5, 6, 8]) } else { self.size }
    }

    fn scalar(&mut self, ty: Type) -> Option<Scalar> {
        if let Some(part) = ty.complex_element() {
            return Some(Scalar::Complex(Box::new([self.scalar(part)?, self.scalar(part)?])));
        }

        let is_extreme = self.has_chance(self.extremes);
        if let Some(format) = ty.float_format() {
            let number = self.pick(if is_extreme { &ODD_FLOATS[..] } else { &FLOATS });
            return Float::from_f64(format, number).map(Scalar::Float).or_else(|| Scalar::of(ty, 1));
        }

        let width = ty.width()?;
        Some(Scalar::Int(match self.pick(&[0, 1, 2]) {
            _ if ty.is_index() && !self.has_chance(self.variety) => Int::new(width, self.size),
            _ if ty.is_index() => Int::new(width, if is_extreme { -1 } else { self.pick(&[0, 0, 0, 1, 1, 2, 3, 5]) }),
            0 if is_extreme => Int::signed_min(width),
            1 if is_extreme => Int::signed_max(width),
            _ if is_extreme => Int::new(width, self.random.next_u64() as i64),
            _ => Int::new(width, self.pick(&[0, 1, 1, 2, 3, 4, 7, -1, -3])),
        }))
    }

    fn tensor(&mut self, ty: Type) -> Option<Attr> {
        let stated = ty.dims().unwrap_or(&[DYNAMIC; 2][..self.pick(&[1, 2, 2])]);
        let is_long = self.has_long_buffers && ty.is_memref() && stated == [DYNAMIC];
        let stated = if is_long { &[LONG_BUFFER] } else { stated };
        let dims: Vec<i64> = stated.iter().map(|&size| if size == DYNAMIC { self.size() } else { size }).collect();
        let ty = if ty.is_memref() { Type::tensor(&dims, ty.element()) } else { ty.with_dims(&dims) };

        let element = dialects::quant::syntax::storage_type(ty.element());
        let count = ty.element_count().filter(|&count| count <= 1 << 14)?;
        let elements: Vec<Scalar> = (0..count).map(|_| self.scalar(element)).collect::<Option<_>>()?;
        Some(Attr::dense(Dense::new(ty.with_element(element), elements)))
    }

    pub fn datum(&mut self, machine: &mut Machine, ty: Type) -> Run<Datum> {
        let ty = match ty.as_dialect().map(|item| item.name.as_str()) {
            Some("shape.size") => Type::index(),
            Some("shape.shape") => Type::tensor(&[DYNAMIC], Type::index()),
            Some("shape.witness") => return Ok(Attr::bool(true).into()),
            _ => dialects::quant::syntax::storage_type(ty),
        };

        if ty.shaped().is_none() {
            return Ok(Attr::constant(ty, self.scalar(ty).supported()?).into());
        }
        let tensor = Datum::from(self.tensor(ty).supported()?);
        if ty.is_memref() { machine.allocate_copy(ty, &tensor, Storage::Heap).map(Datum::from) } else { Ok(tensor) }
    }
}
