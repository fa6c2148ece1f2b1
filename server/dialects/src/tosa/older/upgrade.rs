//! Builds today's op for one from before TOSA 1.0. The older attributes are named by strings, since no table has them.

use super::OLDER_REDUCE_PRODUCT;
use crate::support::rewriting::ensure;
use crate::tosa::DIALECT;
use crate::tosa::shape_type::shape_constant;
use analysis::fold::literal;
use ir::{Attr, Attrs, Dense, FloatFormat, Int, Op, Rounding, Scalar, Type, Value};
use ods::{Ir, OpDef, OpState};
use ops::tosa::{self, Clamp, Conv2d, Rescale, Resize, Transpose};
use transforms::Rewriter;

/// The older attribute that holds the zero points.
const QUANTIZATION_INFO: &str = "quantization_info";

/// An operand that today's op has and the older one has not.
enum Added {
    Shape(Vec<i64>),
    Tensor(Attr),
}

/// The parts of an op, on their way to today's form.
struct Upgrade<'a> {
    ir: &'a Ir,
    input_type: Type,
    output_type: Type,
    attrs: Attrs,
    operands: Vec<Value>,
    /// They go after `operands`.
    added: Vec<Added>,
}

/// Puts today's op before one that was kept as it is written.
pub fn upgraded(rewriter: &mut Rewriter, op: Op) -> Option<Op> {
    let name = match rewriter.name(op) {
        OLDER_REDUCE_PRODUCT => tosa::ReduceProduct::NAME,
        name => name,
    };
    let kind = ods::built_in().lookup(name)?;

    let mut upgrade = Upgrade::of(rewriter, op)?;
    upgrade.rework(name)?;
    upgrade.attrs.remove(QUANTIZATION_INFO);
    upgrade.retype_attrs(kind.definition.as_deref()?)?;

    let Upgrade { attrs, mut operands, added, .. } = upgrade;
    for operand in added {
        operands.push(match operand {
            Added::Tensor(value) => rewriter.constant(DIALECT, &value, value.ty()?)?,
            Added::Shape(extents) => shape_constant(rewriter, &extents)?,
        });
    }

    let state = OpState { kind, attrs, operands: operands.into(), ..rewriter.state(op) };
    Some(rewriter.insert(state))
}

impl<'a> Upgrade<'a> {
    fn of(ir: &'a Ir, op: Op) -> Option<Upgrade<'a>> {
        let operands = ir.operands(op).to_vec();
        let input_type = ir.ty(*operands.first()?);
        let output_type = ir.ty(*ir.results(op).first()?);

        Some(Upgrade { ir, input_type, output_type, attrs: ir.attrs(op).clone(), operands, added: Vec::new() })
    }

    fn rework(&mut self, name: &str) -> Option<()> {
        match name {
            tosa::Reshape::NAME => self.add_shapes(&["new_shape"]),
            tosa::Tile::NAME => self.add_shapes(&["multiples"]),
            tosa::Slice::NAME => self.add_shapes(&["start", "size"]),
            tosa::Resize::NAME => self.rework_resize(),
            tosa::Mul::NAME => self.rework_mul(),
            tosa::Transpose::NAME => self.rework_transpose(),
            tosa::Pad::NAME => self.rework_pad(),
            tosa::Clamp::NAME => self.rework_clamp(),
            tosa::Rescale::NAME => self.rework_rescale(),
            tosa::Negate::NAME => self.rework_negate(),
            tosa::AvgPool2d::NAME => self.rework_average_pool(),
            tosa::Matmul::NAME => self.add_factor_zero_points("a_zp", "b_zp"),
            tosa::Conv2d::NAME | tosa::Conv3d::NAME | tosa::DepthwiseConv2d::NAME | tosa::TransposeConv2d::NAME => {
                self.attrs.remove("out_shape");
                self.add_factor_zero_points("input_zp", "weight_zp")
            }
            _ => Some(()),
        }
    }

    fn rework_resize(&mut self) -> Option<()> {
        let mode = self.attrs.get(Resize::MODE)?;
        let mode = ods::built_in().enum_attr("tosa.resize_mode", mode.as_str().or(mode.as_enum())?)?;
        self.attrs.set(Resize::MODE, mode);

        self.add_shapes(&["scale", "offset", "border"])
    }

    fn rework_mul(&mut self) -> Option<()> {
        let shift = self.attrs.remove("shift").map_or(Some(0), |shift| shift.as_i64())?;
        self.add_numbers(Type::int(8), &[shift])
    }

    fn rework_transpose(&mut self) -> Option<()> {
        let order = literal(self.ir, self.operands.pop()?)?.to_ints()?;
        self.attrs.set(Transpose::PERMS, Attr::i32_array(&order));
        Some(())
    }

    /// Without a value, it padded with the zero point.
    fn rework_pad(&mut self) -> Option<()> {
        let given = self.operands.split_off(1);
        self.added.push(Added::Shape(literal(self.ir, *given.first()?)?.to_ints()?));

        let Some(&filler) = given.get(1) else { return self.add_zero_point("input_zp", self.input_type) };

        // A quantized constant holds its elements in another type.
        let element = self.input_type.element();
        let filler = literal(self.ir, filler)?;
        ensure(filler.ty()?.element() == element)?;

        self.added.push(Added::Tensor(Attr::constant(Type::tensor(&[1], element), filler.as_uniform()?)));
        Some(())
    }

    fn rework_clamp(&mut self) -> Option<()> {
        self.merge_bound("min_int", "min_fp", Clamp::MIN_VAL)?;
        self.merge_bound("max_int", "max_fp", Clamp::MAX_VAL)
    }

    /// Each bound used to be given both as an integer and as a float.
    fn merge_bound(&mut self, int_name: &str, float_name: &str, today: &str) -> Option<()> {
        let int = self.attrs.remove(int_name)?;
        let float = self.attrs.remove(float_name)?;
        let element = self.input_type.element();

        let bound = if let Some(format) = element.float_format() {
            Scalar::Float(float.as_float()?.convert(format, Rounding::NearestEven)?)
        } else {
            ensure(element.is_signless_int())?;
            let lowest = Int::signed_min(element.width()?).to_i64()?;
            let highest = Int::signed_max(element.width()?).to_i64()?;
            Scalar::of(element, int.as_i64()?.clamp(lowest, highest))?
        };

        self.attrs.set(today, Attr::constant(element, bound));
        Some(())
    }

    fn rework_rescale(&mut self) -> Option<()> {
        ensure(self.input_type.element().is_signless_int() && self.output_type.element().is_signless_int())?;

        let mode = if self.attrs.remove("double_round")?.as_bool()? { "DOUBLE_ROUND" } else { "SINGLE_ROUND" };
        self.attrs.set(Rescale::ROUNDING_MODE, ods::built_in().enum_attr("tosa.rounding_mode", mode)?);

        for name in [Rescale::INPUT_UNSIGNED, Rescale::OUTPUT_UNSIGNED] {
            if self.attrs.get(name).is_none() {
                self.attrs.set(name, Attr::bool(false));
            }
        }

        let multiplier_width = if self.attrs.get(Rescale::SCALE32)?.as_bool()? { 32 } else { 16 };
        let multipliers = self.attrs.remove("multiplier")?.to_ints()?;
        let shifts = self.attrs.remove("shift")?.to_ints()?;
        self.add_numbers(Type::int(multiplier_width), &multipliers)?;
        self.add_numbers(Type::int(8), &shifts)?;

        self.add_outer_zero_points()
    }

    /// For a while, its input's zero point was an attribute with the name of today's operand.
    fn rework_negate(&mut self) -> Option<()> {
        if let Some(zero_point) = self.attrs.remove(tosa::Negate::INPUT1_ZP) {
            self.attrs.set("input_zp", zero_point);
        }
        self.add_outer_zero_points()
    }

    /// Unlike a convolution, it sums integers of every width in 32 bits.
    fn rework_average_pool(&mut self) -> Option<()> {
        if self.input_type.element().is_int() && self.attrs.get(tosa::AvgPool2d::ACC_TYPE).is_none() {
            self.attrs.set(tosa::AvgPool2d::ACC_TYPE, Attr::of_type(Type::i32()));
        }
        self.add_outer_zero_points()
    }

    fn add_outer_zero_points(&mut self) -> Option<()> {
        self.add_zero_point("input_zp", self.input_type)?;
        self.add_zero_point("output_zp", self.output_type)
    }

    fn add_factor_zero_points(&mut self, first: &str, second: &str) -> Option<()> {
        let second_type = self.ir.ty(*self.operands.get(1)?);

        self.add_zero_point(first, self.input_type)?;
        self.add_zero_point(second, second_type)
    }

    /// A zero point was an attribute of its own, a field of `quantization_info`, or else 0.
    fn add_zero_point(&mut self, name: &str, tensor: Type) -> Option<()> {
        let zero_point = match (self.attrs.remove(name), self.attrs.get(QUANTIZATION_INFO)) {
            (Some(own), _) => own.as_i64()?,
            (None, Some(info)) => {
                let fields = info.as_dictionary().or_else(|| Some(&info.as_dialect()?.params))?;
                fields.get(name)?.as_i64()?
            }
            (None, None) => 0,
        };
        self.add_numbers(tensor.element(), &[zero_point])
    }

    fn add_numbers(&mut self, element: Type, numbers: &[i64]) -> Option<()> {
        let scalars: Vec<Scalar> = numbers.iter().map(|&number| Scalar::of(element, number)).collect::<Option<_>>()?;
        let ty = Type::tensor(&[numbers.len() as i64], element);

        self.added.push(Added::Tensor(Attr::dense(Dense::new(ty, scalars))));
        Some(())
    }

    fn add_shapes(&mut self, names: &[&str]) -> Option<()> {
        for name in names {
            self.added.push(Added::Shape(self.attrs.remove(name)?.to_ints()?));
        }
        Some(())
    }

    /// Gives each attribute of today's definition the type that it has there.
    fn retype_attrs(&mut self, definition: &OpDef) -> Option<()> {
        for attr in &definition.attrs {
            let name = attr.name.as_str();
            let today = match (name, self.attrs.get(name)) {
                (Conv2d::ACC_TYPE, None) => Attr::of_type(accumulator_for(self.input_type.element())?),
                (tosa::Concat::AXIS, Some(axis)) => Attr::int(Type::i32(), axis.as_i64()?),
                (_, Some(list)) if list.as_array().is_some() => Attr::i64_array(&list.to_ints()?),
                _ => continue,
            };
            self.attrs.set(name, today);
        }
        Some(())
    }
}

/// The type in which such elements were summed before an op had to say so.
fn accumulator_for(element: Type) -> Option<Type> {
    if element.is_float() {
        return Some(Type::float(FloatFormat::F32));
    }

    ensure(element.is_int())?;
    Some(Type::int(if element.width() == Some(16) { 48 } else { 32 }))
}
