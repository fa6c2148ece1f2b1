// passes: canonicalize
func.func @stated_by_the_type(%t: tensor<?x4xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %t : tensor<?x4xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x4xf32>
  return %rank, %columns : index, index
}

// upstream differs on @given_to_a_slice: it leaves the dims of a slice that drops one
func.func @given_to_a_slice(%t: tensor<4x?xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %slice = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %size = tensor.dim %slice, %c0 : tensor<?xf32>
  return %size : index
}

func.func @of_the_destination(%x: f32, %t: tensor<?xf32>, %i: index) -> index {
  %c0 = arith.constant 0 : index
  %changed = tensor.insert %x into %t[%i] : tensor<?xf32>
  %size = tensor.dim %changed, %c0 : tensor<?xf32>
  return %size : index
}

func.func @of_a_reshape(%t: tensor<?xf32>, %shape: tensor<2xi32>) -> index {
  %c1 = arith.constant 1 : index
  %reshaped = tensor.reshape %t(%shape) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %size = tensor.dim %reshaped, %c1 : tensor<?x?xf32>
  return %size : index
}

func.func @constant_extent() -> tensor<?xindex> {
  %c4 = arith.constant 4 : index
  %indices = tensor.generate %c4 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %indices : tensor<?xindex>
}
