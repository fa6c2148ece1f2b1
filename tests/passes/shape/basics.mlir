// passes: canonicalize
func.func @known_shapes(%t: tensor<4x1xf32>) -> index {
  %own = shape.shape_of %t : tensor<4x1xf32> -> tensor<2xindex>
  %other = shape.const_shape [5] : tensor<1xindex>
  %witness = shape.cstr_broadcastable %own, %other : tensor<2xindex>, tensor<1xindex>
  %count = shape.assuming %witness -> index {
    %both = shape.broadcast %own, %other : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %elements = shape.num_elements %both : tensor<2xindex> -> index
    shape.assuming_yield %elements : index
  }
  return %count : index
}
