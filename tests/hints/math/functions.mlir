func.func @floats() {
  %half = arith.constant 0.5 : f32
  %two = arith.constant 2.0 : f32
  %acos = math.acos %half : f32
  %asin = math.asin %half : f32
  %asinh = math.asinh %half : f32
  %atan = math.atan %half : f32
  %atanh = math.atanh %half : f32
  %cbrt = math.cbrt %half : f32
  %cos = math.cos %half : f32
  %cosh = math.cosh %half : f32
  %erf = math.erf %half : f32
  %erfc = math.erfc %half : f32
  %exp = math.exp %half : f32
  %exp2 = math.exp2 %half : f32
  %expm1 = math.expm1 %half : f32
  %log = math.log %half : f32
  %log10 = math.log10 %half : f32
  %log1p = math.log1p %half : f32
  %log2 = math.log2 %half : f32
  %rsqrt = math.rsqrt %half : f32
  %sin = math.sin %half : f32
  %sinh = math.sinh %half : f32
  %sqrt = math.sqrt %half : f32
  %tan = math.tan %half : f32
  %tanh = math.tanh %half : f32
  %acosh = math.acosh %two : f32
  %atan2 = math.atan2 %half, %two : f32
  %powf = math.powf %half, %two : f32
  %sine, %cosine = math.sincos %half : f32
  %fma = math.fma %half, %two, %two : f32
  %clampf = math.clampf %two to [%half, %half] : f32
  return
}

func.func @signs_and_roundings() {
  %number = arith.constant -2.5 : f16
  %one = arith.constant 1.0 : f16
  %absf = math.absf %number : f16
  %ceil = math.ceil %number : f16
  %floor = math.floor %number : f16
  %round = math.round %number : f16
  %roundeven = math.roundeven %number : f16
  %trunc = math.trunc %number : f16
  %isfinite = math.isfinite %number : f16
  %isinf = math.isinf %number : f16
  %isnan = math.isnan %number : f16
  %isnormal = math.isnormal %number : f16
  %copysign = math.copysign %one, %number : f16
  return
}

func.func @integers() {
  %number = arith.constant -12 : i8
  %two = arith.constant 2 : i8
  %absi = math.absi %number : i8
  %ctlz = math.ctlz %number : i8
  %cttz = math.cttz %number : i8
  %ctpop = math.ctpop %number : i8
  %wraps = math.ipowi %number, %two : i8
  %reciprocal = math.ipowi %two, %number : i8
  return
}

func.func @odd_exponent_that_no_float_holds() {
  %minus_one = arith.constant -1.0 : f64
  %odd = arith.constant 9007199254740993 : i64
  %power = math.fpowi %minus_one, %odd : f64, i64
  return
}
