func.func @extents(%t: tensor<?x3xf32>, %n: index) {
  %zero = arith.constant 0 : index
  %shape = shape.shape_of %t : tensor<?x3xf32> -> tensor<?xindex>
  %dim = shape.dim %t, %zero : tensor<?x3xf32>, index -> index
  %extent = shape.get_extent %shape, %zero : tensor<?xindex>, index -> index
  %elements = shape.num_elements %shape : tensor<?xindex> -> index
  %built = tensor.empty(%dim, %extent, %elements) : tensor<?x?x?xf32>
  return
}

func.func @shapes(%t: tensor<?x1xf32>, %flat: tensor<?xf32>, %n: index) {
  %one = arith.constant 1 : index
  %own = shape.shape_of %t : tensor<?x1xf32> -> !shape.shape
  %row = shape.const_shape [5] : !shape.shape
  %both = shape.broadcast %own, %row : !shape.shape, !shape.shape -> !shape.shape
  %head, %tail = "shape.split_at"(%both, %one) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %leading = shape.from_extents %n : index
  %joined = shape.concat %leading, %head : !shape.shape, !shape.shape -> !shape.shape
  %extents = shape.to_extent_tensor %joined : !shape.shape -> tensor<2xindex>
  %reshaped = tensor.reshape %flat(%extents) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %rank = shape.rank %joined : !shape.shape -> !shape.size
  %length = shape.size_to_index %rank : !shape.size
  %per_dim = tensor.empty(%length) : tensor<?xf32>
  return
}
