func.func @valid(%x: tensor<2xf32>, %z: tensor<2xcomplex<f32>>, %low: tensor<f32>, %state: tensor<2xui64>, %shape: tensor<1xi64>) {
  %0 = chlo.constant dense<1.0> : tensor<f32>
  %1 = "chlo.constant_like"(%x) {value = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = stablehlo.real %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %3 = stablehlo.imag %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %4 = stablehlo.clamp %low, %x, %x : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %5 = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2x4xi8>
  %6 = stablehlo.rng %low, %low, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>
  %7:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  return
}

// -----

func.func @invalid(%x: tensor<2xf32>, %y: tensor<2xf64>, %long: tensor<3xf32>, %z: tensor<2xcomplex<f32>>, %flags: tensor<3xi1>,
    %low: tensor<f32>, %state: tensor<2xui64>, %shape: tensor<1xi64>) {
  %0 = "stablehlo.constant"() {value = dense<1.0> : tensor<f32>} : () -> tensor<2xf32> // error: type-mismatch
  %1 = "chlo.constant_like"(%x) {value = 1.0 : f64} : (tensor<2xf32>) -> tensor<2xf32> // error: type-mismatch
  %2 = stablehlo.abs %z : (tensor<2xcomplex<f32>>) -> tensor<2xf64> // error: type-mismatch
  %3 = stablehlo.complex %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xcomplex<f64>> // error: type-mismatch
  %4 = stablehlo.compare LT, %x, %y : (tensor<2xf32>, tensor<2xf64>) -> tensor<2xi1> // error: type-mismatch
  %5 = stablehlo.select %flags, %x, %x : tensor<3xi1>, tensor<2xf32> // error: shape-mismatch
  %6 = stablehlo.clamp %low, %x, %long : (tensor<f32>, tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32> // error: shape-mismatch
  %7 = stablehlo.bitcast_convert %z : (tensor<2xcomplex<f32>>) -> tensor<2xf64> // error: type-mismatch
  %8 = stablehlo.bitcast_convert %x : (tensor<2xf32>) -> tensor<2x5xf6E2M3FN> // error: type-mismatch
  %9 = stablehlo.sine %x {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<2xf32> // error: invalid-attribute
  %10 = stablehlo.rng %low, %low, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf64> // error: type-mismatch
  %11:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<3xui64>, tensor<4xui32>) // error: shape-mismatch
  %12 = chlo.broadcast_add %x, %long : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32> // error: shape-mismatch
  return
}
