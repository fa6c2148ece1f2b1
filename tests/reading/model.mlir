func.func private @activate(%x: tensor<64x32xf32>) -> tensor<64x32xf32> {
  %squashed = tosa.tanh %x : (tensor<64x32xf32>) -> tensor<64x32xf32>
  return %squashed : tensor<64x32xf32>
}

func.func @main(%x: tensor<64x32xf32>) -> tensor<64x32xf32> {
  %bias = "tosa.const"() <{values = dense<2.0> : tensor<64x32xf32>}> : () -> tensor<64x32xf32>
  %shifted = tosa.add %x, %bias : (tensor<64x32xf32>, tensor<64x32xf32>) -> tensor<64x32xf32>
  %active = call @activate(%shifted) : (tensor<64x32xf32>) -> tensor<64x32xf32>
  %residual = tosa.sub %active, %x : (tensor<64x32xf32>, tensor<64x32xf32>) -> tensor<64x32xf32>
  return %residual : tensor<64x32xf32>
}
