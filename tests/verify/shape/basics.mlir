func.func @all(%t: tensor<?x3xf32>) -> (!shape.size, tensor<2xindex>) {
  %own = shape.shape_of %t : tensor<?x3xf32> -> tensor<2xindex>
  %other = shape.const_shape [1, 3] : !shape.shape
  %witness = shape.cstr_broadcastable %own, %other : tensor<2xindex>, !shape.shape
  %count = shape.assuming %witness -> !shape.size {
    %both = shape.broadcast %own, %other : tensor<2xindex>, !shape.shape -> !shape.shape
    %elements = shape.num_elements %both : !shape.shape -> !shape.size
    shape.assuming_yield %elements : !shape.size
  }
  return %count, %own : !shape.size, tensor<2xindex>
}

// -----

func.func @wrong(%shape: !shape.shape) {
  %a = shape.rank %shape : !shape.shape -> index // error: type-mismatch
  %b = shape.const_shape [1, 3] : tensor<3xindex> // error: shape-mismatch
  return
}
