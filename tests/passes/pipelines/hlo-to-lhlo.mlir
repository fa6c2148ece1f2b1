// passes: hlo-legalize-to-lhlo
// upstream differs: no current tool has the LMHLO dialect.
func.func private @double(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  // Kept with its op.
  %sum = stablehlo.add %x, %x : tensor<?x4xf32>
  return %sum : tensor<?x4xf32>
}

func.func @main(%x: tensor<?x4xf32>, %w: tensor<4x2xf32>, %c: i1) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %picked = scf.if %c -> tensor<?x4xf32> {
    %twice = func.call @double(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %twice : tensor<?x4xf32>
  } else {
    scf.yield %x : tensor<?x4xf32>
  }
  %product = stablehlo.dot %picked, %w : (tensor<?x4xf32>, tensor<4x2xf32>) -> tensor<?x2xf32>
  %rows = stablehlo.reduce(%product init: %zero) applies stablehlo.maximum across dimensions = [1] : (tensor<?x2xf32>, tensor<f32>) -> tensor<?xf32>
  return %rows : tensor<?xf32>
}

func.func @dynamic(%row: tensor<?xf32>, %shape: tensor<2xi32>) -> (tensor<?x3xf32>, tensor<?x?xf32>) {
  %wide = stablehlo.dynamic_broadcast_in_dim %row, %shape, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %folded = stablehlo.dynamic_reshape %row, %shape : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %wide, %folded : tensor<?x3xf32>, tensor<?x?xf32>
}

// LMHLO has no tangent, so that op keeps its tensors.
func.func @mixed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %slope = stablehlo.tan %x : tensor<2xf32>
  %pair:2 = stablehlo.custom_call @split(%slope) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %pair#1 : tensor<2xf32>
}

// -----
// upstream differs: it no longer reads this spelling.
// The first store changes %a while %old is still needed, so %old gets a buffer of its own.
func @swap(%a: memref<2xf32>, %b: memref<2xf32>) {
  %old = tensor_load %a : memref<2xf32>
  %other = tensor_load %b : memref<2xf32>
  %negated = "mhlo.negate"(%other) : (tensor<2xf32>) -> tensor<2xf32>
  tensor_store %negated, %a : memref<2xf32>
  tensor_store %old, %b : memref<2xf32>
  return
}
