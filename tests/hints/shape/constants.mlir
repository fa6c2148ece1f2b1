func.func @shapes(%t: tensor<2x3xf32>, %unknown: !shape.shape) {
  %column = shape.const_shape [4, 1] : !shape.shape
  %row = shape.const_shape [5] : !shape.shape
  %minus_one = arith.constant -1 : index
  %two = shape.const_size 2
  %any = shape.any %unknown, %row : !shape.shape, !shape.shape -> !shape.shape
  %concat = shape.concat %column, %row : !shape.shape, !shape.shape -> !shape.shape
  %broadcast = shape.broadcast %column, %row : !shape.shape, !shape.shape -> !shape.shape
  %head, %tail = "shape.split_at"(%concat, %minus_one) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %from_extents = shape.from_extents %two, %two : !shape.size, !shape.size
  %to_tensor = shape.to_extent_tensor %column : !shape.shape -> tensor<2xindex>
  %shape_of = shape.shape_of %t : tensor<2x3xf32> -> tensor<2xindex>
  %from_tensor = shape.from_extent_tensor %shape_of : tensor<2xindex>
  %equal = shape.shape_eq %column, %row : !shape.shape, !shape.shape
  %broadcastable = shape.is_broadcastable %column, %row : !shape.shape, !shape.shape
  %not_broadcastable = shape.is_broadcastable %from_extents, %row : !shape.shape, !shape.shape
  return
}

func.func @sizes(%t: tensor<?x3xf32>) {
  %shape = shape.const_shape [4, 5] : !shape.shape
  %seven = shape.const_size 7
  %one = arith.constant 1 : index
  %two = shape.add %one, %one : index, index -> index
  %product = shape.mul %seven, %two : !shape.size, index -> !shape.size
  %quotient = shape.div %seven, %two : !shape.size, index -> !shape.size
  %dim = shape.dim %t, %one : tensor<?x3xf32>, index -> index
  %extent = shape.get_extent %shape, %one : !shape.shape, index -> !shape.size
  %beyond_the_rank = shape.get_extent %shape, %two : !shape.shape, index -> !shape.size
  %elements = shape.num_elements %shape : !shape.shape -> !shape.size
  %rank = shape.rank %shape : !shape.shape -> !shape.size
  %size = shape.index_to_size %two
  %index = shape.size_to_index %seven : !shape.size
  return
}
