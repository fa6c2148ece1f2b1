// LMHLO, also under its earlier name: HLO on buffers. An op reads its first operands and writes the others.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Lmhlo<string dialect> : Dialect { let name = dialect; }

defvar In = Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>;
defvar Ins = Arg<Variadic<AnyRankedOrUnrankedMemRef>, "", [MemRead]>;
defvar Out = Arg<AnyRankedOrUnrankedMemRef, "", [MemWrite]>;
defvar Outs = Arg<Variadic<AnyRankedOrUnrankedMemRef>, "", [MemWrite]>;
// Where the operands alone do not tell inputs from outputs.
defvar Both = Arg<Variadic<AnyType>, "", [MemRead, MemWrite]>;

class BufferOp<Dialect d, string name, dag operands, list<Trait> traits = []> : Op<d, name, traits> {
  let arguments = operands;
}

class RegionOp<Dialect d, string name, dag operands> : BufferOp<d, name, operands, [RecursiveMemoryEffects]> {
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}

foreach d = [Lmhlo<"lmhlo">, Lmhlo<"xla_lhlo">] in {
  foreach name = ["abs", "bitcast_convert", "cbrt", "ceil", "convert", "copy", "cosine", "count_leading_zeros", "exponential",
                  "exponential_minus_one", "floor", "imag", "is_finite", "log", "log_plus_one", "logistic", "negate", "not",
                  "popcnt", "real", "reduce_precision", "round_nearest_afz", "rsqrt", "sign", "sine", "sqrt", "tanh"] in
    def : BufferOp<d, name, (ins In:$input, Out:$output), [SameOperandsShape]>;
  foreach name = ["add", "and", "atan2", "compare", "complex", "divide", "maximum", "minimum", "multiply", "or", "power",
                  "remainder", "shift_left", "shift_right_arithmetic", "shift_right_logical", "subtract", "xor"] in
    def : BufferOp<d, name, (ins In:$lhs, In:$rhs, Out:$output)>;
  foreach name = ["batch_norm_inference", "bitcast", "broadcast", "broadcast_in_dim", "cholesky", "clamp", "collective_permute",
                  "concatenate", "constant", "convolution", "dot", "dynamic_broadcast_in_dim", "dynamic_reshape", "dynamic_slice",
                  "dynamic-update-slice", "fft", "gather", "iota", "pad", "partition_id", "replica_id", "reshape", "reverse",
                  "select", "slice", "transpose", "triangular_solve"] in
    def : BufferOp<d, name, (ins Ins:$inputs, Out:$output)>;
  foreach name = ["batch_norm_grad", "batch_norm_training"] in
    def : BufferOp<d, name, (ins Ins:$inputs, Out:$first, Out:$second, Out:$third)>;
  foreach name = ["map", "reduce_window", "scatter", "select_and_scatter"] in def : RegionOp<d, name, (ins Ins:$inputs, Out:$output)>;
  foreach name = ["all_reduce", "case", "fusion", "reduce", "sort", "while"] in def : RegionOp<d, name, (ins Both:$buffers)>;
  def : BufferOp<d, "custom_call", (ins Ins:$args, Outs:$output), [AttrSizedOperandSegments, MemoryEffects<[MemRead, MemWrite]>]>;
  foreach name = ["infeed", "outfeed", "rng_get_and_update_state"] in
    def : BufferOp<d, name, (ins Both:$buffers), [MemoryEffects<[MemRead, MemWrite]>]>;
  def : BufferOp<d, "terminator", (ins), [Pure, Terminator]>;
}
