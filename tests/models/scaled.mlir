// A model as JAX exports it, with the symbolic dims b and s.
func.func public @main(%x: tensor<?x?x4xf32>, %scale: tensor<?xf32>) -> tensor<?x4xf32> {
  %b = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?x4xf32>) -> tensor<i32>
  %s = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?x4xf32>) -> tensor<i32>
  %scales = stablehlo.get_dimension_size %scale, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %same = stablehlo.compare EQ, %scales, %b, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%same, %scales, %b) {error_message = "Found {0} scales for {1} sequences.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
  %result = call @scaled(%b, %s, %x, %scale) : (tensor<i32>, tensor<i32>, tensor<?x?x4xf32>, tensor<?xf32>) -> tensor<?x4xf32>
  return %result : tensor<?x4xf32>
}

func.func private @scaled(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<i32> {jax.global_constant = "s"}, %x: tensor<?x?x4xf32>, %scale: tensor<?xf32>) -> tensor<?x4xf32> {
  %width = stablehlo.constant dense<4> : tensor<1xi32>
  %batch = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
  %length = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
  %shape = stablehlo.concatenate %batch, %length, %width, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
  %spread = stablehlo.dynamic_broadcast_in_dim %scale, %shape, dims = [0] : (tensor<?xf32>, tensor<3xi32>) -> tensor<?x?x4xf32>
  %product = stablehlo.multiply %x, %spread : tensor<?x?x4xf32>
  // One row for each token.
  %rows = stablehlo.multiply %batch, %length : tensor<1xi32>
  %matrix = stablehlo.concatenate %rows, %width, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %flat = stablehlo.dynamic_reshape %product, %matrix : (tensor<?x?x4xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  return %flat : tensor<?x4xf32>
}
