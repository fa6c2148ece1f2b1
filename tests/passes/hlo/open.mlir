// passes: fold
func.func @exact_conversions() -> (tensor<f16>, tensor<f32>) {
  %half = stablehlo.constant dense<0.5> : tensor<f32>
  %power = stablehlo.constant dense<16777216> : tensor<i32>
  %narrowed = stablehlo.convert %half : (tensor<f32>) -> tensor<f16>
  %float = stablehlo.convert %power : (tensor<i32>) -> tensor<f32>
  return %narrowed, %float : tensor<f16>, tensor<f32>
}
func.func @open_conversions() -> (tensor<f16>, tensor<f32>, tensor<f16>) {
  %tenth = stablehlo.constant dense<0.1> : tensor<f32>
  %odd = stablehlo.constant dense<16777217> : tensor<i32>
  %rounds = stablehlo.convert %tenth : (tensor<f32>) -> tensor<f16>
  %loses_a_bit = stablehlo.convert %odd : (tensor<i32>) -> tensor<f32>
  %overflows = stablehlo.convert %odd : (tensor<i32>) -> tensor<f16>
  return %rounds, %loses_a_bit, %overflows : tensor<f16>, tensor<f32>, tensor<f16>
}
func.func @contradictory_comparison() -> tensor<i1> {
  %negative = stablehlo.constant dense<-1> : tensor<i8>
  %positive = stablehlo.constant dense<1> : tensor<i8>
  %is_less = stablehlo.compare LT, %negative, %positive, UNSIGNED : (tensor<i8>, tensor<i8>) -> tensor<i1>
  return %is_less : tensor<i1>
}
