// StableHLO, MHLO and CHLO, after the StableHLO specification. `cargo xtask table` compiles this file.
//
// MHLO has no fixed release, so its ops also take unranked tensors and the older forms of their attributes.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Hlo<string dialect> : Dialect {
  let name = dialect;
  bit stable = !eq(dialect, "stablehlo");
}
def StableHlo : Hlo<"stablehlo">;
def Mhlo : Hlo<"mhlo">;
def Chlo : Hlo<"chlo">;

// Types

defvar Signed = [I<2>, I<4>, I8, I16, I32, I64];
defvar Ints = Signed # [UI<2>, UI<4>, UI8, UI16, UI32, UI64];
defvar Floats = [AnyFloat];
defvar Complexes = [Complex<AnyTypeOf<[F32, F64]>>];
defvar Quantized = [Type<CPred<"isa<quant::QuantizedType>($_self)">>];
defvar Numbers = Ints # Floats # Complexes # Quantized;
defvar Bits = [I1] # Ints;
defvar Elements = [I1] # Numbers;
defvar Inexact = Floats # Complexes # Quantized;

class Of<Hlo d, list<Type> elements>
    : Type<!if(d.stable, RankedTensorOf<elements>.predicate, TensorOf<elements>.predicate)>;
defvar Extents = 1DTensorOf<[Index] # Ints>;
defvar Position = 0DTensorOf<Ints>;

// Attributes

// Lists were `dense<…>` before they were `array<…>`, and still are in MHLO.
defvar List = AnyAttrOf<[DenseI64ArrayAttr, I64ElementsAttr]>;
defvar Flags = AnyAttrOf<[DenseBoolArrayAttr, AnyIntElementsAttr]>;
class Maybe<Attr attr> : OptionalAttr<attr>;
defvar Flag = Maybe<BoolAttr>;

class Cases<Hlo d, string name, list<string> cases>
    : I32EnumAttr<name, "", !foreach(index, !range(cases), I32EnumAttrCase<cases[index], index>)> {
  let cppNamespace = d.cppNamespace;
  let genSpecializedAttr = 0;
}
class Enum<Hlo d, string name, list<string> cases> : EnumAttr<d, Cases<d, name, cases>, name>;

class Record<Hlo d, string name, dag fields> : AttrDef<d, name> {
  let mnemonic = name;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}
defvar Dims = OptionalArrayRefParameter<"int64_t">;
defvar Dim = OptionalParameter<"int64_t">;

// In MHLO, an enum may also be a string and a record a dictionary.
class Loose<Hlo d, Attr attr> : Attr<!if(d.stable, attr.predicate, CPred<"true">)> {
  let storageType = attr.storageType;
}

// Ops

def Compatible : NativeOpTrait<"HloCompatibleTypes">;
defvar Mapped = [Pure, SameOperandsAndResultShape];
defvar Uniform = Mapped # [Compatible];
defvar Nesting = [RecursiveMemoryEffects];

defvar FunctionalTypes = " attr-dict `:` functional-type(operands, results)";
defvar SharedTypes = " attr-dict `:` custom<Types>()";

class HloOp<Hlo d, string name, list<Trait> traits, dag operands, dag outputs, string format = "", list<string> bodies = []>
    : Op<d, name, traits> {
  let arguments = operands;
  let results = outputs;
  let regions = !dag(region, !listsplat(SizedRegion<1>, !size(bodies)), bodies);
  let assemblyFormat = !if(!empty(format), ?, format);
}

// An op that gives one tensor. Only StableHLO has the custom form, which `format` starts.
class TensorOp<Hlo d, string name, dag operands, string format = "", list<Trait> traits = [Pure], list<string> bodies = []>
    : HloOp<d, name, traits, operands, (outs Of<d, Elements>:$result),
            !if(!and(d.stable, !not(!empty(format))), !strconcat(format, FunctionalTypes), ""), bodies>;

class Unary<Hlo d, string name, list<Type> from, list<Type> to = from, list<Trait> traits = Uniform, dag attrs = (ins)>
    : HloOp<d, name, traits, !con((ins Of<d, from>:$operand), attrs), (outs Of<d, to>:$result), !strconcat("$operand", SharedTypes)>;

class Binary<Hlo d, string name, list<Type> elements, list<Trait> traits = []>
    : HloOp<d, name, Uniform # traits, (ins Of<d, elements>:$lhs, Of<d, elements>:$rhs), (outs Of<d, elements>:$result),
            !strconcat("$lhs `,` $rhs", SharedTypes)>;

foreach d = [StableHlo, Mhlo, Chlo] in {
  def d.name # Direction : Enum<d, "comparison_direction", ["EQ", "NE", "GE", "GT", "LE", "LT"]>;
  def d.name # Comparison : Enum<d, "comparison_type", ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"]>;
  def : Enum<d, "precision", ["DEFAULT", "HIGH", "HIGHEST"] # !if(!eq(d, Mhlo), ["PACKED_NIBBLE"], [])>;
  def d.name # Constant : HloOp<d, "constant", [Pure, ConstantLike], (ins ElementsAttr:$value), (outs AnyStaticShapeTensor:$output)>;
}

foreach d = [StableHlo, Mhlo] in {
  def d.name # Token : TypeDef<d, "Token"> { let mnemonic = "token"; }
  defvar Token = !cast<Type>(d.name # Token);
  defvar Tensor = Of<d, Elements>;
  defvar Tensors = Variadic<Tensor>;
  defvar Real = Of<d, Floats # Quantized>;
  defvar Values = Variadic<AnyType>;
  defvar Channel = Record<d, "channel_handle", (ins "int64_t":$handle, "int64_t":$type)>;
  defvar Gathering = Loose<d, Record<d, "gather", (ins Dims:$offset_dims, Dims:$collapsed_slice_dims,
      Dims:$operand_batching_dims, Dims:$start_indices_batching_dims, Dims:$start_index_map, Dim:$index_vector_dim)>>;
  defvar Scattering = Loose<d, Record<d, "scatter", (ins Dims:$update_window_dims, Dims:$inserted_window_dims,
      Dims:$input_batching_dims, Dims:$scatter_indices_batching_dims, Dims:$scatter_dims_to_operand_dims,
      Dim:$index_vector_dim)>>;
  defvar Contracting = Loose<d, Record<d, "dot", (ins Dims:$lhs_batching_dimensions, Dims:$rhs_batching_dimensions,
      Dims:$lhs_contracting_dimensions, Dims:$rhs_contracting_dimensions)>>;
  defvar Algorithm = Record<d, "dot_algorithm", (ins "Type":$lhs_precision_type, "Type":$rhs_precision_type,
      "Type":$accumulation_type, "int64_t":$lhs_component_count, "int64_t":$rhs_component_count,
      "int64_t":$num_primitive_operations, "bool":$allow_imprecise_accumulation)>;
  def : Record<d, "output_operand_alias", (ins Dims:$output_tuple_indices, "int64_t":$operand_index, Dims:$operand_tuple_indices)>;
  def : AttrDef<d, "ResultAccuracyMode"> {
    let mnemonic = "result_accuracy_mode";
    let parameters = (ins EnumParameter<Cases<d, "mode", ["DEFAULT", "HIGHEST", "TOLERANCE"]>>:$value);
    let assemblyFormat = "`<` $value `>`";
  }
  defvar Tolerance = OptionalParameter<"double">;
  def : Record<d, "result_accuracy", (ins Tolerance:$atol, Tolerance:$rtol, Dim:$ulps, OptionalParameter<"Attribute">:$mode)>;
  defvar Precisions = (ins Maybe<ArrayAttr>:$precision_config);
  defvar Groups = (ins AnyAttr:$replica_groups, Maybe<Loose<d, Channel>>:$channel_handle);
  defvar GlobalGroups = !con(Groups, (ins UnitAttr:$use_global_device_ids));

  // Elementwise
  foreach name = ["cbrt", "cosine", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic", "rsqrt",
                  "sine", "sqrt", "tan", "tanh"] in
    def : Unary<d, name, Inexact, Inexact, Uniform, (ins Maybe<AnyAttr>:$result_accuracy)>;
  foreach name = ["ceil", "floor", "round_nearest_afz", "round_nearest_even"] in def : Unary<d, name, Floats # Quantized>;
  foreach name = ["count_leading_zeros", "popcnt"] in def : Unary<d, name, Ints>;
  foreach name = ["real", "imag"] in def : Unary<d, name, Floats # Complexes, Floats, Mapped>;
  def : Unary<d, "abs", Signed # Inexact, Signed # Floats # Quantized, Mapped>;
  def : Unary<d, "convert", Elements, Elements, Mapped>;
  def : Unary<d, "is_finite", Floats # Quantized, [I1], Mapped>;
  def : Unary<d, "negate", Numbers>;
  def : Unary<d, "not", Bits>;
  def : Unary<d, "sign", Signed # Inexact>;
  def : Unary<d, "uniform_quantize", Floats # Quantized, Quantized, Mapped>;
  def : Unary<d, "uniform_dequantize", Quantized, Floats, Mapped>;
  foreach name = ["add", "maximum", "minimum", "multiply"] in def : Binary<d, name, Elements, [Commutative]>;
  foreach name = ["and", "or", "xor"] in def : Binary<d, name, Bits, [Commutative]>;
  foreach name = ["divide", "power", "remainder", "subtract"] in def : Binary<d, name, Numbers>;
  foreach name = ["shift_left", "shift_right_arithmetic", "shift_right_logical"] in def : Binary<d, name, Ints>;
  def : Binary<d, "atan2", Inexact>;
  def : HloOp<d, "complex", Mapped # [SameOperandsElementType], (ins Of<d, [F32, F64]>:$lhs, Of<d, [F32, F64]>:$rhs),
      (outs Of<d, Complexes>:$result), "operands attr-dict `:` custom<ComplexTypes>()">;
  def : HloOp<d, "compare", Mapped, (ins Tensor:$lhs, Tensor:$rhs,
      Loose<d, !cast<Attr>(d.name # Direction)>:$comparison_direction, Maybe<Loose<d, !cast<Attr>(d.name # Comparison)>>:$compare_type),
      (outs Of<d, [I1]>:$result), !strconcat("$comparison_direction `,` $lhs `,` $rhs (`,` $compare_type^)?", FunctionalTypes)>;
  def : HloOp<d, "select", [Pure], (ins Of<d, [I1]>:$pred, Tensor:$on_true, Tensor:$on_false), (outs Tensor:$result),
      "operands attr-dict `:` custom<SelectTypes>()">;
  def : HloOp<d, "clamp", [Pure], (ins Tensor:$min, Tensor:$operand, Tensor:$max), (outs Tensor:$result),
      !strconcat("$min `,` $operand `,` $max", SharedTypes)>;
  def : HloOp<d, "reduce_precision", Uniform, (ins Real:$operand, ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
      ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits), (outs Real:$output),
      !strconcat("$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits)", SharedTypes)>;

  // Shapes and slices
  foreach name = ["bitcast_convert", "reshape"] in
    def : HloOp<d, name, [Pure], (ins Tensor:$operand), (outs Tensor:$result), !strconcat("operands", FunctionalTypes)>;
  def : TensorOp<d, "broadcast", (ins Tensor:$operand, List:$broadcast_sizes), "$operand `,` `sizes` `=` custom<List>($broadcast_sizes)">;
  def : TensorOp<d, "broadcast_in_dim", (ins Tensor:$operand, List:$broadcast_dimensions),
      "$operand `,` `dims` `=` custom<List>($broadcast_dimensions)">;
  def : TensorOp<d, "dynamic_broadcast_in_dim", (ins Tensor:$operand, Extents:$output_dimensions, List:$broadcast_dimensions,
      Maybe<List>:$known_expanding_dimensions, Maybe<List>:$known_nonexpanding_dimensions),
      "$operand `,` $output_dimensions `,` `dims` `=` custom<List>($broadcast_dimensions)">;
  def : TensorOp<d, "concatenate", (ins Tensors:$inputs, I64Attr:$dimension), "$inputs `,` `dim` `=` $dimension">;
  def : HloOp<d, "iota", [Pure], (ins I64Attr:$iota_dimension), (outs StaticShapeTensorOf<Numbers>:$output),
      !if(d.stable, "`dim` `=` $iota_dimension attr-dict `:` type($output)", "")>;
  def : TensorOp<d, "dynamic_iota", (ins Extents:$output_shape, I64Attr:$iota_dimension), "$output_shape `,` `dim` `=` $iota_dimension">;
  def : HloOp<d, "dynamic_reshape", [Pure], (ins Tensor:$operand, Extents:$output_shape), (outs Tensor:$result), !strconcat("operands", FunctionalTypes)>;
  def : TensorOp<d, "pad", (ins Tensor:$operand, Tensor:$padding_value, List:$edge_padding_low, List:$edge_padding_high, List:$interior_padding),
      "$operand `,` $padding_value `,` `low` `=` custom<List>($edge_padding_low) `,` `high` `=` custom<List>($edge_padding_high) "
      "`,` `interior` `=` custom<List>($interior_padding)">;
  def : HloOp<d, "dynamic_pad", [Pure], (ins Tensor:$operand, Tensor:$padding_value, Extents:$edge_padding_low,
      Extents:$edge_padding_high, Extents:$interior_padding), (outs Tensor:$result), !strconcat("operands", FunctionalTypes)>;
  def : HloOp<d, "reverse", [Pure, Compatible], (ins Tensor:$operand, List:$dimensions), (outs Tensor:$result),
      !if(d.stable, !strconcat("$operand `,` `dims` `=` custom<List>($dimensions)", SharedTypes), "")>;
  def : TensorOp<d, "transpose", (ins Tensor:$operand, List:$permutation), "$operand `,` `dims` `=` custom<List>($permutation)">;
  def : TensorOp<d, "slice", (ins Tensor:$operand, List:$start_indices, List:$limit_indices, List:$strides),
      "$operand custom<Ranges>($start_indices, $limit_indices, $strides)">;
  def : TensorOp<d, "dynamic_slice", (ins Tensor:$operand, Variadic<Position>:$start_indices, List:$slice_sizes),
      "operands `,` `sizes` `=` custom<List>($slice_sizes)">;
  def : HloOp<d, "real_dynamic_slice", [Pure], (ins Tensor:$operand, Extents:$start_indices, Extents:$limit_indices, Extents:$strides),
      (outs Tensor:$result), !strconcat("operands", FunctionalTypes)>;
  def : HloOp<d, "dynamic_update_slice", [Pure], (ins Tensor:$operand, Tensor:$update, Variadic<Position>:$start_indices),
      (outs Tensor:$result), !strconcat("operands", FunctionalTypes)>;
  def : TensorOp<d, "get_dimension_size", (ins Tensor:$operand, I64Attr:$dimension), "$operand `,` `dim` `=` $dimension">;
  def : TensorOp<d, "set_dimension_size", (ins Tensor:$operand, 0DTensorOf<[I32]>:$size, I64Attr:$dimension),
      "$operand `,` $size `,` `dim` `=` $dimension">;
  def : TensorOp<d, "gather", (ins Tensor:$operand, Of<d, Ints>:$start_indices, Gathering:$dimension_numbers, List:$slice_sizes,
      Flag:$indices_are_sorted)>;
  def : TensorOp<d, "dynamic_gather", (ins Tensor:$operand, Of<d, Ints>:$start_indices, Extents:$slice_sizes,
      Gathering:$dimension_numbers, Flag:$indices_are_sorted)>;
  def : HloOp<d, "scatter", Nesting # [SameVariadicOperandSize], (ins Tensors:$inputs, Of<d, [Index] # Ints>:$scatter_indices,
      Tensors:$updates, Scattering:$scatter_dimension_numbers, Flag:$indices_are_sorted, Flag:$unique_indices),
      (outs Tensors:$results), "", ["update_computation"]>;
  def : TensorOp<d, "torch_index_select", (ins Tensor:$operand, Tensor:$index, I64Attr:$dim, I64Attr:$batch_dims)>;

  // Products, windows and reductions
  defvar Pair = (ins Tensor:$lhs, Tensor:$rhs);
  defvar Convolving = !con((ins Maybe<List>:$window_strides, Maybe<List>:$lhs_dilation, Maybe<List>:$rhs_dilation,
      Maybe<Flags>:$window_reversal, AnyAttr:$dimension_numbers, ConfinedAttr<I64Attr, [IntPositive]>:$feature_group_count,
      ConfinedAttr<I64Attr, [IntPositive]>:$batch_group_count), Precisions);
  defvar Padding = (ins Maybe<I64ElementsAttr>:$padding);
  def : TensorOp<d, "dot", !con(Pair, Precisions), "$lhs `,` $rhs `` custom<Precisions>($precision_config)">;
  def : TensorOp<d, "dot_general", !con(Pair, Precisions, (ins Contracting:$dot_dimension_numbers, Maybe<Algorithm>:$algorithm)),
      "$lhs `,` $rhs `,` custom<DotDims>($dot_dimension_numbers) `` custom<Precisions>($precision_config, $algorithm)">;
  def : HloOp<d, "convolution", [Pure], !con(Pair, Convolving, Padding), (outs Tensor:$result),
      !strconcat("`(` operands `)` `dim_numbers` `=` custom<ConvolutionDims>($dimension_numbers) `,` `window` `=` "
      "custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)", FunctionalTypes)>;
  def : TensorOp<d, "dynamic_conv", !con(Pair, (ins Of<d, Ints>:$dynamic_padding), Convolving, !if(d.stable, (ins), Padding))>;
  def : TensorOp<d, "einsum", !con(Pair, (ins StrAttr:$einsum_config)), "$lhs `,` $rhs `,` `config` `=` $einsum_config">;
  def : TensorOp<d, "unary_einsum", (ins Tensor:$operand, StrAttr:$einsum_config), "$operand `,` `config` `=` $einsum_config">;
  defvar Reducing = (ins Tensors:$inputs, Tensors:$init_values);
  def : HloOp<d, "reduce", Nesting # [SameVariadicOperandSize], !con(Reducing, (ins List:$dimensions)), (outs Tensors:$results), "", ["body"]>;
  def : HloOp<d, "reduce_window", Nesting # [SameVariadicOperandSize], !con(Reducing, Padding, (ins List:$window_dimensions,
      Maybe<List>:$window_strides, Maybe<List>:$base_dilations, Maybe<List>:$window_dilations)), (outs Tensors:$results), "", ["body"]>;
  def : TensorOp<d, "select_and_scatter", !con((ins Tensor:$operand, Tensor:$source, Tensor:$init_value,
      Maybe<List>:$window_dimensions, Maybe<List>:$window_strides), Padding), "", Nesting, ["select", "scatter"]>;
  def : TensorOp<d, "map", (ins Tensors:$inputs, List:$dimensions), "", Nesting # [SameOperandsAndResultShape], ["computation"]>;
  def : HloOp<d, "sort", Nesting # [SameOperandsAndResultShape], (ins Tensors:$inputs, Maybe<I64Attr>:$dimension, Flag:$is_stable),
      (outs Tensors:$results), "", ["comparator"]>;

  // Linear algebra, statistics and random numbers
  defvar Features = (ins F32Attr:$epsilon, I64Attr:$feature_index);
  defvar PerFeature = 1DTensorOf<Floats # Quantized>;
  def : HloOp<d, "batch_norm_inference", [Pure], !con((ins Real:$operand, PerFeature:$scale, PerFeature:$offset, PerFeature:$mean,
      PerFeature:$variance), Features), (outs Real:$result)>;
  def : HloOp<d, "batch_norm_training", [Pure], !con((ins Real:$operand, PerFeature:$scale, PerFeature:$offset), Features),
      (outs Real:$output, PerFeature:$batch_mean, PerFeature:$batch_var)>;
  def : HloOp<d, "batch_norm_grad", [Pure], !con((ins Real:$operand, PerFeature:$scale, PerFeature:$mean, PerFeature:$variance,
      Real:$grad_output), Features), (outs Real:$grad_operand, PerFeature:$grad_scale, PerFeature:$grad_offset)>;
  def : HloOp<d, "cholesky", [Pure, Compatible], (ins Of<d, Inexact>:$a, Flag:$lower), (outs Tensor:$result),
      !if(d.stable, !strconcat("$a (`,` `lower` `=` $lower^)?", SharedTypes), "")>;
  def : TensorOp<d, "triangular_solve", (ins Of<d, Inexact>:$a, Of<d, Inexact>:$b, BoolAttr:$left_side, BoolAttr:$lower,
      BoolAttr:$unit_diagonal, Loose<d, Enum<d, "transpose", ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]>>:$transpose_a)>;
  def : TensorOp<d, "fft", (ins Of<d, Floats # Complexes>:$operand, Loose<d, Enum<d, "fft_type", ["FFT", "IFFT", "RFFT", "IRFFT"]>>:$fft_type,
      List:$fft_length), "$operand `,` `type` `=` $fft_type `,` `length` `=` custom<List>($fft_length)">;
  def : TensorOp<d, "rng", (ins 0DTensorOf<Bits # Floats>:$a, 0DTensorOf<Bits # Floats>:$b, Extents:$shape,
      Loose<d, Enum<d, "rng_distribution", ["UNIFORM", "NORMAL"]>>:$rng_distribution),
      "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution", []>;
  def : HloOp<d, "rng_bit_generator", [Pure], (ins Of<d, Ints # Floats>:$initial_state,
      Loose<d, Enum<d, "rng_algorithm", ["DEFAULT", "THREE_FRY", "PHILOX"]>>:$rng_algorithm),
      (outs Of<d, Ints # Floats>:$output_state, StaticShapeTensorOf<Ints # Floats>:$output),
      !if(d.stable, !strconcat("$initial_state `,` `algorithm` `=` $rng_algorithm", FunctionalTypes), "")>;

  // Control flow, tuples and calls
  def : HloOp<d, "return", [Pure, Terminator], (ins Values:$values), (outs), "$values attr-dict (`:` type($values)^)?">;
  def : HloOp<d, "if", Nesting, (ins Of<d, [I1]>:$pred), (outs Values:$results), "", ["true_branch", "false_branch"]>;
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches) in
    def : HloOp<d, "case", Nesting, (ins Of<d, [I32]>:$index), (outs Values:$results)>;
  // A loop that never ends has an effect, so this one claims nothing about its effects.
  def : HloOp<d, "while", [], (ins Values:$operand), (outs Values:$results), "", ["cond", "body"]>;
  def : HloOp<d, "optimization_barrier", [], (ins Values:$operand), (outs Values:$result),
      "attr-dict ($operand^ `:` custom<PairwiseTypes>()):(`(` `)`)?">;
  def : HloOp<d, "tuple", [Pure], (ins Values:$val), (outs AnyTuple:$result), "$val attr-dict `:` custom<TupleTypes>()">;
  def : HloOp<d, "get_tuple_element", [Pure], (ins AnyTuple:$operand, I32Attr:$index), (outs AnyType:$result),
      !strconcat("$operand `[` $index `]`", FunctionalTypes)>;
  def : HloOp<d, "custom_call", [], (ins Values:$inputs, StrAttr:$call_target_name, Flag:$has_side_effect,
      Maybe<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config, Maybe<ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<4>]>>:$api_version,
      Maybe<FlatSymbolRefArrayAttr>:$called_computations, Maybe<ArrayAttr>:$operand_layouts, Maybe<ArrayAttr>:$result_layouts,
      Maybe<ArrayAttr>:$output_operand_aliases), (outs Values:$results), !strconcat("custom<Symbol>($call_target_name) `(` $inputs `)`", FunctionalTypes)>;
  let regions = (region VariadicRegion<AnyRegion>:$composite_regions) in
    def : HloOp<d, "composite", [], (ins Values:$inputs, StrAttr:$name, Maybe<DictionaryAttr>:$composite_attributes,
        FlatSymbolRefAttr:$decomposition, Maybe<I32Attr>:$version), (outs Values:$results),
        !strconcat("$name $inputs (` ` `(` $composite_regions^ `)`)?", FunctionalTypes)>;

  // Communication
  defvar Transfer = (ins Loose<d, Channel>:$channel_handle, Flag:$is_host_transfer, Maybe<I64ElementsAttr>:$source_target_pairs);
  def : HloOp<d, "create_token", [Pure], (ins), (outs Token:$output), "attr-dict `:` type(results)">;
  def : HloOp<d, "after_all", [Pure], (ins Variadic<Token>:$inputs), (outs Token:$result), !strconcat("$inputs", SharedTypes)>;
  def : HloOp<d, "infeed", [], (ins Token:$token, Maybe<StrAttr>:$infeed_config, Maybe<ArrayAttr>:$layout), (outs Values:$results)>;
  def : HloOp<d, "outfeed", [], (ins Values:$inputs, Token:$token, Maybe<StrAttr>:$outfeed_config), (outs Token:$result)>;
  def : HloOp<d, "send", [], !con((ins Values:$inputs, Token:$token), Transfer), (outs Token:$result)>;
  def : HloOp<d, "recv", [], !con((ins Token:$token), Transfer), (outs Values:$results)>;
  foreach name = ["partition_id", "replica_id"] in
    def : HloOp<d, name, [Pure], (ins), (outs 0DTensorOf<[UI32]>:$result), "attr-dict `:` type(results)">;
  def : HloOp<d, "all_gather", [], !con((ins Tensors:$inputs, I64Attr:$all_gather_dim), GlobalGroups), (outs Tensors:$results)>;
  def : HloOp<d, "all_reduce", [], !con((ins Tensors:$inputs), GlobalGroups), (outs Tensors:$results), "", ["computation"]>;
  def : HloOp<d, "all_to_all", [], !con((ins Tensors:$inputs, Maybe<I64Attr>:$split_dimension, Maybe<I64Attr>:$concat_dimension,
      Maybe<ConfinedAttr<I64Attr, [IntPositive]>>:$split_count), Groups), (outs Tensors:$results)>;
  def : TensorOp<d, "reduce_scatter", !con((ins Tensor:$operand, I64Attr:$scatter_dimension), GlobalGroups), "", [], ["computation"]>;
  def : HloOp<d, "collective_broadcast", [], !con((ins Tensors:$inputs), Groups), (outs Tensors:$results)>;
  def : HloOp<d, "collective_reduce", [], !con((ins Tensors:$inputs), GlobalGroups), (outs Tensors:$results), "", ["computation"]>;
  def : TensorOp<d, "collective_permute", (ins Tensor:$operand, I64ElementsAttr:$source_target_pairs,
      Maybe<Loose<d, Channel>>:$channel_handle), "", [Compatible]>;
  def : TensorOp<d, "cross-replica-sum", (ins Tensor:$operand, I64ElementsAttr:$replica_groups), "", [Compatible]>;
}

def : TypeDef<StableHlo, "Future"> {
  let mnemonic = "future";
  let parameters = (ins ArrayRefParameter<"Type">:$types);
  let assemblyFormat = "`<` $types `>`";
}
def : HloOp<StableHlo, "async_start", [], (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$results), "", ["body"]>;
def : HloOp<StableHlo, "async_done", [], (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$results)>;

// MHLO's own ops

defvar AnyElements = TensorOf<Elements>;
foreach name = ["acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh"] in def : Unary<Mhlo, name, Inexact>;
def : Binary<Mhlo, "mulhi", Ints>;
def : HloOp<Mhlo, "copy", [Pure, Compatible], (ins AnyType:$operand, Maybe<I32Attr>:$cross_program_prefetch_index),
    (outs AnyType:$result), !strconcat("$operand", SharedTypes)>;
def : HloOp<Mhlo, "bitcast", [Pure], (ins AnyElements:$operand), (outs AnyElements:$result), !strconcat("operands", FunctionalTypes)>;
def : HloOp<Mhlo, "add_dependency", [], (ins AnyType:$operand, AnyType:$token), (outs AnyType:$output), !strconcat("operands", FunctionalTypes)>;
def : HloOp<Mhlo, "topk", [Pure], (ins AnyElements:$operand, I64Attr:$k, Flag:$largest), (outs AnyElements:$values, AnyElements:$indices),
    "`(` $operand `,` `k` `=` $k (`,` `largest` `=` $largest^)? `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`">;
def : HloOp<Mhlo, "fusion", [], (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$results), "", ["fused_computation"]>;
foreach name = ["async_start", "async_update", "async_done", "domain", "minimum_broadcast_shapes", "ragged_dot",
                "stochastic_convert", "trace", "xla.rng_get_and_update_state"] in
  def : HloOp<Mhlo, name, [], (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$results)>;

// CHLO

defvar Analytic = TensorOf<Floats # Complexes>;
defvar Reals = TensorOf<Floats>;
defvar ArrowTypes = " attr-dict `:` type(operands) `->` type(results)";
def : Record<Chlo, "ragged_dot", (ins Dims:$lhs_batching_dimensions, Dims:$rhs_batching_dimensions, Dims:$lhs_contracting_dimensions,
    Dims:$rhs_contracting_dimensions, Dims:$lhs_ragged_dimensions, Dims:$rhs_group_dimensions)>;
defvar Broadcasting = (ins Maybe<List>:$broadcast_dimensions);

foreach name = ["_asin_acos_kernel", "acos", "acosh", "asin", "asinh", "atan", "atanh", "bessel_i1e", "conj", "cosh",
                "sinh", "square", "tan"] in
  def : HloOp<Chlo, name, Uniform, (ins Analytic:$operand), (outs Analytic:$result), !strconcat("$operand", ArrowTypes)>;
foreach name = ["digamma", "erf", "erf_inv", "erfc", "lgamma"] in
  def : HloOp<Chlo, name, Uniform, (ins Reals:$operand), (outs Reals:$result), !strconcat("$operand", ArrowTypes)>;
foreach name = ["is_inf", "is_neg_inf", "is_pos_inf"] in
  def : HloOp<Chlo, name, Mapped, (ins Reals:$operand), (outs TensorOf<[I1]>:$result), !strconcat("$operand", ArrowTypes)>;
foreach name = ["next_after", "polygamma", "zeta"] in
  def : HloOp<Chlo, name, Uniform, (ins Reals:$lhs, Reals:$rhs), (outs Reals:$result), !strconcat("operands", ArrowTypes)>;
def : HloOp<Chlo, "mulhi", Uniform, (ins TensorOf<Ints>:$lhs, TensorOf<Ints>:$rhs), (outs TensorOf<Ints>:$result), !strconcat("operands", ArrowTypes)>;

class Broadcast<string name, list<Type> elements, dag attrs = (ins)>
    : HloOp<Chlo, "broadcast_" # name, [Pure, NativeOpTrait<"HloBroadcasting">],
            !con((ins TensorOf<elements>:$lhs, TensorOf<elements>:$rhs), Broadcasting, attrs), (outs AnyElements:$result),
            !strconcat("$lhs `,` $rhs", FunctionalTypes)>;
foreach name = ["add", "atan2", "divide", "maximum", "minimum", "multiply", "next_after", "power", "remainder", "shift_left",
                "shift_right_arithmetic", "shift_right_logical", "subtract"] in def : Broadcast<name, Elements>;
foreach name = ["and", "or", "xor"] in def : Broadcast<name, Bits>;
foreach name = ["complex", "polygamma", "zeta"] in def : Broadcast<name, Floats>;
def : Broadcast<"compare", Elements, (ins AnyAttr:$comparison_direction, Maybe<AnyAttr>:$compare_type)>;
def : HloOp<Chlo, "broadcast_select", [Pure, NativeOpTrait<"HloBroadcasting">],
    (ins TensorOf<[I1]>:$pred, AnyElements:$on_true, AnyElements:$on_false), (outs AnyElements:$result), !strconcat("operands", FunctionalTypes)>;
def : HloOp<Chlo, "constant_like", Mapped, (ins AnyAttr:$value, AnyElements:$operand), (outs AnyElements:$result)>;
def : HloOp<Chlo, "top_k", [Pure], (ins AnyElements:$operand, I64Attr:$k), (outs AnyElements:$values, AnyElements:$indices),
    "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`">;
def : HloOp<Chlo, "ragged_dot", [Pure], (ins AnyElements:$lhs, AnyElements:$rhs, TensorOf<Ints>:$group_sizes,
    AnyAttr:$ragged_dot_dimension_numbers, Maybe<ArrayAttr>:$precision_config), (outs AnyElements:$result)>;
def : HloOp<Chlo, "scan", Nesting # [AttrSizedOperandSegments, AttrSizedResultSegments], (ins Variadic<AnyElements>:$inputs, Variadic<AnyElements>:$inits,
    I64Attr:$dimension, Maybe<I64Attr>:$scan_dim_size, Flag:$is_reverse, Flag:$is_associative),
    (outs Variadic<AnyElements>:$outputs, Variadic<AnyElements>:$carries),
    "` ` `(` $inputs `)` `inits` ` ` `(` $inits `)` `dimension` `=` $dimension attr-dict-with-keyword $body "
    "`:` custom<ScanTypes>()", ["body"]>;
