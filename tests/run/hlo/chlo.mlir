func.func @functions() {
  %x = stablehlo.constant dense<0.5> : tensor<f32>
  %y = stablehlo.constant dense<2.0> : tensor<f32>
  %acos = chlo.acos %x : tensor<f32> -> tensor<f32>
  %acosh = chlo.acosh %y : tensor<f32> -> tensor<f32>
  %asin = chlo.asin %x : tensor<f32> -> tensor<f32>
  %asinh = chlo.asinh %x : tensor<f32> -> tensor<f32>
  %atan = chlo.atan %x : tensor<f32> -> tensor<f32>
  %atanh = chlo.atanh %x : tensor<f32> -> tensor<f32>
  %cosh = chlo.cosh %x : tensor<f32> -> tensor<f32>
  %erf = chlo.erf %x : tensor<f32> -> tensor<f32>
  %erfc = chlo.erfc %x : tensor<f32> -> tensor<f32>
  %lgamma = chlo.lgamma %x : tensor<f32> -> tensor<f32>
  %sinh = chlo.sinh %x : tensor<f32> -> tensor<f32>
  %square = chlo.square %x : tensor<f32> -> tensor<f32>
  %tan = chlo.tan %x : tensor<f32> -> tensor<f32>
  %is_inf = chlo.is_inf %x : tensor<f32> -> tensor<i1>
  %z = stablehlo.complex %x, %y : tensor<complex<f32>>
  %conj = chlo.conj %z : tensor<complex<f32>> -> tensor<complex<f32>>
  %norm = stablehlo.multiply %z, %conj : tensor<complex<f32>>
  %real = stablehlo.real %norm : (tensor<complex<f32>>) -> tensor<f32>
  %imag = stablehlo.imag %conj : (tensor<complex<f32>>) -> tensor<f32>
  return
}

func.func @broadcasting() {
  %a = stablehlo.constant dense<[[12, -7], [5, 6]]> : tensor<2x2xi32>
  %b = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %add = chlo.broadcast_add %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %and = chlo.broadcast_and %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %divide = chlo.broadcast_divide %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %maximum = chlo.broadcast_maximum %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %minimum = chlo.broadcast_minimum %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %multiply = chlo.broadcast_multiply %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %or = chlo.broadcast_or %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %power = chlo.broadcast_power %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %remainder = chlo.broadcast_remainder %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %shift_left = chlo.broadcast_shift_left %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %shift_right_arithmetic = chlo.broadcast_shift_right_arithmetic %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %shift_right_logical = chlo.broadcast_shift_right_logical %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %subtract = chlo.broadcast_subtract %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %xor = chlo.broadcast_xor %a, %b : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %by_row = chlo.broadcast_add %a, %b {broadcast_dimensions = array<i64: 0>} : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %is_greater = chlo.broadcast_compare %a, %b {comparison_direction = #chlo<comparison_direction GT>} : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi1>
  %select = chlo.broadcast_select %is_greater, %a, %b : (tensor<2x2xi1>, tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %x = stablehlo.constant dense<1.0> : tensor<f32>
  %y = stablehlo.constant dense<[1.0, 0.0]> : tensor<2xf32>
  %atan2 = chlo.broadcast_atan2 %x, %y : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  %complex = chlo.broadcast_complex %x, %y : (tensor<f32>, tensor<2xf32>) -> tensor<2xcomplex<f32>>
  return
}
