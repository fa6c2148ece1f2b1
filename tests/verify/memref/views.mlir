func.func @cast_between_unranked_types(%m: memref<*xf32>) {
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32> // error: shape-mismatch
  return
}

// -----

func.func @cast_to_another_offset(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[1], offset: 2>> // error: shape-mismatch
  return
}

// -----

func.func @space_cast_to_another_shape(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1> // error: type-mismatch
  return
}

// -----

func.func @subview_of_a_tiled_layout(%m: memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>) {
  %0 = memref.subview %m[0] [2] [1] : memref<8xf32, affine_map<(i) -> (i floordiv 2)>> to memref<2xf32> // error: type-constraint
  return
}

// -----

func.func @reinterpreted_with_another_stride(%m: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @transpose_repeats_a_dim(%m: memref<2x2xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xf32> to memref<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @transpose_to_plain_strides(%m: memref<?x3xf32>, %row: memref<3xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<?x3xf32> to memref<?x3xf32>
  %1 = memref.transpose %row (i) -> (i) : memref<3xf32> to memref<3xf32, strided<[1]>>
  return
}

// -----

func.func @transpose_without_a_layout(%m: memref<3x?xf32>, %row: memref<3xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<3x?xf32> to memref<3x?xf32> // error: shape-mismatch
  %1 = memref.transpose %row (i) -> (i) : memref<3xf32> to memref<3xf32> // error: shape-mismatch
  return
}

// -----

func.func @transpose_keeps_the_strides(%m: memref<2x3xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @rank_zero_of_two_elements(%m: memref<2xf32>) {
  %0 = memref.collapse_shape %m [] : memref<2xf32> into memref<f32> // error: shape-mismatch
  return
}

// -----

func.func @collapse_across_a_gap(%m: memref<2x2xf32, strided<[4, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @expansion_forgets_the_stride(%m: memref<4xf32, strided<[2]>>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2]>> into memref<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @output_shape_against_the_type(%m: memref<8xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<2x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @reshape_of_a_strided_buffer(%m: memref<4xf32, strided<[2]>>, %shape: memref<2xi32>) {
  %0 = memref.reshape %m(%shape) : (memref<4xf32, strided<[2]>>, memref<2xi32>) -> memref<2x2xf32> // error: type-constraint
  return
}

// -----

func.func @view_without_its_size(%bytes: memref<64xi8>, %shift: index) {
  %0 = memref.view %bytes[%shift][] : memref<64xi8> to memref<?xf32> // error: arity
  return
}

// -----

func.func @metadata_of_another_rank(%m: memref<4xf32>) {
  %0:2 = "memref.extract_strided_metadata"(%m) : (memref<4xf32>) -> (memref<f32>, index) // error: type-mismatch
  return
}
