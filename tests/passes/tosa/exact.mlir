// passes: canonicalize
func.func @unknown_operand(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %negative_zero = "tosa.const"() <{values = dense<-0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %x, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %sum = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %difference = tosa.sub %x, %negative_zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %product, %sum, %difference : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
func.func @neutral_zeros(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %negative_zero = "tosa.const"() <{values = dense<-0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sum = tosa.add %x, %negative_zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %difference = tosa.sub %sum, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %difference : tensor<2xf32>
}
func.func @narrow_negation_saturates(%x: tensor<3xi16>) -> tensor<3xi16> {
  %point = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %negated = tosa.negate %x, %point, %point : (tensor<3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<3xi16>
  %back = tosa.negate %negated, %point, %point : (tensor<3xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<3xi16>
  return %back : tensor<3xi16>
}
func.func @wide_negation_cancels(%x: tensor<3xi32>) -> tensor<3xi32> {
  %point = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %negated = tosa.negate %x, %point, %point : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %back = tosa.negate %negated, %point, %point : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %back : tensor<3xi32>
}
func.func @unsigned_128_is_not_lowest(%x: tensor<1x2x2x1xui8>) -> tensor<1x2x1x1xui8> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %filler = "tosa.const"() <{values = dense<128> : tensor<1xui8>}> : () -> tensor<1xui8>
  %padded = tosa.pad %x, %padding, %filler : (tensor<1x2x2x1xui8>, !tosa.shape<8>, tensor<1xui8>) -> tensor<1x3x2x1xui8>
  %pooled = tosa.max_pool2d %padded {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x2x1xui8>) -> tensor<1x2x1x1xui8>
  return %pooled : tensor<1x2x1x1xui8>
}
