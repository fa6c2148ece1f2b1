func.func @views(%n: index, %k: index, %bytes: memref<64xi8>, %heap: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca(%n) : memref<?x4xf32>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %cube = memref.expand_shape %m [[0], [1, 2]] output_shape [%n, 2, 2] : memref<?x4xf32> into memref<?x2x2xf32>
  %column = memref.subview %m[0, 0] [%k, 1] [1, 1] : memref<?x4xf32> to memref<?xf32, strided<[4]>>
  %prefix = memref.reinterpret_cast %m to offset: [0], sizes: [%k], strides: [1] : memref<?x4xf32> to memref<?xf32>
  %floats = memref.view %bytes[%c0][%k] : memref<64xi8> to memref<?xf32>
  %longer = memref.realloc %heap(%k) : memref<2xf32> to memref<?xf32>
  %first, %second = memref.distinct_objects %m, %floats : memref<?x4xf32>, memref<?xf32>
  return
}

func.func @sizes_read_back(%n: index) {
  %c1 = arith.constant 1 : index
  %m = memref.alloca(%n) : memref<?x4xf32>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %columns = memref.dim %turned, %c1 : memref<4x?xf32, strided<[1, 4]>>
  %rank = memref.rank %m : memref<?x4xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %other = memref.alloca(%columns, %rank, %sizes#0) : memref<?x?x?xf32>
  return
}
