// passes: canonicalize cse
func.func @elided_constants_stay_apart() -> (tensor<8xi32>, tensor<8xi32>) {
  %weights = arith.constant dense_resource<__elided__> : tensor<8xi32>
  %biases = arith.constant dense_resource<__elided__> : tensor<8xi32>
  %unknown = arith.subi %weights, %biases : tensor<8xi32>
  %zero = arith.subi %weights, %weights : tensor<8xi32>
  return %unknown, %zero : tensor<8xi32>, tensor<8xi32>
}
func.func @one_resource_is_shared() -> (tensor<8xi32>, tensor<8xi32>) {
  %first = arith.constant dense_resource<weights> : tensor<8xi32>
  %second = arith.constant dense_resource<weights> : tensor<8xi32>
  return %first, %second : tensor<8xi32>, tensor<8xi32>
}
// -----
// upstream differs: JAX's bindings lack the quant dialect.
!quantized = !quant.uniform<i8:f32, 0.25:3>
func.func @stored_numbers_are_not_neutral(%x: tensor<4x!quantized>) -> (tensor<4x!quantized>, tensor<4x!quantized>) {
  %stored_zero = "stablehlo.constant"() {value = dense<0> : tensor<4xi8>} : () -> tensor<4x!quantized>
  %stored_one = "stablehlo.constant"() {value = dense<1> : tensor<4xi8>} : () -> tensor<4x!quantized>
  %sum = stablehlo.add %x, %stored_zero : tensor<4x!quantized>
  %product = stablehlo.multiply %x, %stored_one : tensor<4x!quantized>
  return %sum, %product : tensor<4x!quantized>, tensor<4x!quantized>
}
func.func @no_plain_constant_is_quantized() -> (tensor<2x2x!quantized>, tensor<2x!quantized>) {
  %stored = "tosa.const"() <{values = dense<7> : tensor<4xi8>}> : () -> tensor<4x!quantized>
  %square = tensor.expand_shape %stored [[0, 1]] output_shape [2, 2] : tensor<4x!quantized> into tensor<2x2x!quantized>
  %half = tensor.extract_slice %stored[0] [2] [1] : tensor<4x!quantized> to tensor<2x!quantized>
  return %square, %half : tensor<2x2x!quantized>, tensor<2x!quantized>
}
