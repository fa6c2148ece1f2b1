func.func @integers() {
  %a = stablehlo.constant dense<[-7, 12]> : tensor<2xi8>
  %b = stablehlo.constant dense<[2, 1]> : tensor<2xi8>
  %subtract = stablehlo.subtract %a, %b : tensor<2xi8>
  %remainder = stablehlo.remainder %a, %b : tensor<2xi8>
  %maximum = stablehlo.maximum %a, %b : tensor<2xi8>
  %minimum = stablehlo.minimum %a, %b : tensor<2xi8>
  %and = stablehlo.and %a, %b : tensor<2xi8>
  %or = stablehlo.or %a, %b : tensor<2xi8>
  %xor = stablehlo.xor %a, %b : tensor<2xi8>
  %shift_left = stablehlo.shift_left %a, %b : tensor<2xi8>
  %shift_right_arithmetic = stablehlo.shift_right_arithmetic %a, %b : tensor<2xi8>
  %shift_right_logical = stablehlo.shift_right_logical %a, %b : tensor<2xi8>
  %abs = stablehlo.abs %a : tensor<2xi8>
  %negate = stablehlo.negate %a : tensor<2xi8>
  %not = stablehlo.not %a : tensor<2xi8>
  %sign = stablehlo.sign %a : tensor<2xi8>
  %count_leading_zeros = stablehlo.count_leading_zeros %a : tensor<2xi8>
  %popcnt = stablehlo.popcnt %a : tensor<2xi8>
  %clamp = stablehlo.clamp %negate, %a, %abs : tensor<2xi8>
  %flags = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %select = stablehlo.select %flags, %a, %b : tensor<2xi1>, tensor<2xi8>
  %unsigned = stablehlo.bitcast_convert %a : (tensor<2xi8>) -> tensor<2xui8>
  %iota = stablehlo.iota dim = 0 : tensor<3xi8>
  return
}

func.func @exact_floats() {
  %x = stablehlo.constant dense<[2.5, -0.5]> : tensor<2xf32>
  %ceil = stablehlo.ceil %x : tensor<2xf32>
  %floor = stablehlo.floor %x : tensor<2xf32>
  %round_nearest_afz = stablehlo.round_nearest_afz %x : tensor<2xf32>
  %round_nearest_even = stablehlo.round_nearest_even %x : tensor<2xf32>
  %is_finite = stablehlo.is_finite %x : (tensor<2xf32>) -> tensor<2xi1>
  return
}

func.func @approximate_floats() {
  %x = stablehlo.constant dense<4.0> : tensor<f32>
  %sqrt = stablehlo.sqrt %x : tensor<f32>
  %rsqrt = stablehlo.rsqrt %x : tensor<f32>
  %cbrt = stablehlo.cbrt %x : tensor<f32>
  %exponential = stablehlo.exponential %x : tensor<f32>
  %exponential_minus_one = stablehlo.exponential_minus_one %x : tensor<f32>
  %log = stablehlo.log %x : tensor<f32>
  %log_plus_one = stablehlo.log_plus_one %x : tensor<f32>
  %logistic = stablehlo.logistic %x : tensor<f32>
  %sine = stablehlo.sine %x : tensor<f32>
  %cosine = stablehlo.cosine %x : tensor<f32>
  %tan = stablehlo.tan %x : tensor<f32>
  %tanh = stablehlo.tanh %x : tensor<f32>
  %atan2 = stablehlo.atan2 %x, %x : tensor<f32>
  %power = stablehlo.power %x, %x : tensor<f32>
  return
}
