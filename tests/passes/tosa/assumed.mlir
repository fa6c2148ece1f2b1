// passes: fold
func.func @unknown_operand(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %negative_zero = "tosa.const"() <{values = dense<-0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %x, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %sum = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %difference = tosa.sub %x, %negative_zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %product, %sum, %difference : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// upstream differs on @known_operands: it folds infinity times zero to zero, and loses the sign of a zero
func.func @known_operands() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %negative = "tosa.const"() <{values = dense<-3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %with_infinity = "tosa.const"() <{values = dense<[1.0, 0x7F800000]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %with_negative_zero = "tosa.const"() <{values = dense<[1.0, -0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %keeps_sign = tosa.mul %negative, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %has_nan = tosa.mul %with_infinity, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %loses_sign = tosa.add %with_negative_zero, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %keeps_sign, %has_nan, %loses_sign : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
