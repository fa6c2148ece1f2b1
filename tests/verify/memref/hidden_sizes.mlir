func.func @copy_to_another_size(%m: memref<5xf32>) {
  %c4 = arith.constant 4 : index
  %four = memref.alloca(%c4) : memref<?xf32>
  memref.copy %four, %m : memref<?xf32> to memref<5xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @expanded_to_more_elements() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %four = memref.alloca(%c4) : memref<?xf32>
  %0 = memref.expand_shape %four [[0, 1]] output_shape [%c3, 2] : memref<?xf32> into memref<?x2xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @index_past_the_end(%x: f32, %m: memref<4xf32>) {
  %c4 = arith.constant 4 : index
  memref.store %x, %m[%c4] : memref<4xf32> // warning: out-of-bounds
  return
}

// -----

func.func @view_past_the_end() {
  %c4 = arith.constant 4 : index
  %four = memref.alloca(%c4) : memref<?xf32>
  %0 = memref.subview %four[0] [5] [1] : memref<?xf32> to memref<5xf32, strided<[1]>> // warning: out-of-bounds
  return
}
