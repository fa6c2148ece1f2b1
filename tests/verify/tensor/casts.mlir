func.func @cast_of_other_elements(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32> // error: type-mismatch
  return
}

// -----

func.func @bitcast_of_another_width(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi8> // error: type-mismatch
  return
}

// -----

func.func @reshape_to_more_elements(%t: tensor<4xf32>, %shape: tensor<2xi32>) {
  %0 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x3xf32> // error: shape-mismatch
  return
}

// -----

func.func @shape_of_another_rank(%t: tensor<4xf32>, %shape: tensor<3xi32>) {
  %0 = tensor.reshape %t(%shape) : (tensor<4xf32>, tensor<3xi32>) -> tensor<2x2xf32> // error: shape-mismatch
  return
}
