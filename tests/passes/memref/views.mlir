// passes: canonicalize
func.func @whole_buffer(
    %m: memref<4xf32>, %rows: memref<2x3xf32, strided<[4, 1]>>, %bytes: memref<8xi8>
) -> (memref<4xf32>, memref<4xf32, strided<[1]>>, memref<4xf32>, memref<2x3xf32, strided<[4, 1]>>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %same = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32>
  %cast = memref.subview %m[0] [4] [1] : memref<4xf32> to memref<4xf32, strided<[1]>>
  %again = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32>
  %unturned = memref.transpose %rows (i, j) -> (i, j) : memref<2x3xf32, strided<[4, 1]>> to memref<2x3xf32, strided<[4, 1]>>
  %all_bytes = memref.view %bytes[%c0][] : memref<8xi8> to memref<8xi8>
  return %same, %cast, %again, %unturned, %all_bytes : memref<4xf32>, memref<4xf32, strided<[1]>>, memref<4xf32>, memref<2x3xf32, strided<[4, 1]>>, memref<8xi8>
}

func.func @unknown_size_stays(%m: memref<?xf32, strided<[1]>>, %n: index) -> memref<?xf32, strided<[1]>> {
  %0 = memref.subview %m[0] [%n] [1] : memref<?xf32, strided<[1]>> to memref<?xf32, strided<[1]>>
  return %0 : memref<?xf32, strided<[1]>>
}

func.func @reinterpreted_twice(%m: memref<8xf32>) -> memref<?xf32> {
  %c3 = arith.constant 3 : index
  %square = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<8xf32> to memref<2x2xf32>
  %0 = memref.reinterpret_cast %square to offset: [0], sizes: [%c3], strides: [1] : memref<2x2xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

func.func @reinterpreted_with_its_own_metadata(
    %m: memref<?xf32, strided<[?], offset: ?>>
) -> memref<?xf32, strided<[?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %0 : memref<?xf32, strided<[?], offset: ?>>
}

func.func @metadata_of_a_cast(%m: memref<4xf32>) -> (memref<f32>, index, index, index) {
  %erased = memref.cast %m : memref<4xf32> to memref<?xf32, strided<[?]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %erased : memref<?xf32, strided<[?]>> -> memref<f32>, index, index, index
  return %base, %offset, %size, %stride : memref<f32>, index, index, index
}

func.func @two_transposes(%m: memref<2x3x4xf32>) -> memref<3x4x2xf32, strided<[4, 1, 12]>> {
  %once = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xf32> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %twice = memref.transpose %once (i, j, k) -> (i, k, j) : memref<3x2x4xf32, strided<[4, 12, 1]>> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  return %twice : memref<3x4x2xf32, strided<[4, 1, 12]>>
}

func.func @view_of_a_cast(%bytes: memref<64xi8>, %shift: index) -> memref<?xf32> {
  %c4 = arith.constant 4 : index
  %erased = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %0 = memref.view %erased[%shift][%c4] : memref<?xi8> to memref<?xf32>
  return %0 : memref<?xf32>
}

func.func @sizes(%n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?x4xf32>
  %rank = memref.rank %m : memref<?x4xf32>
  %rows = memref.dim %m, %c0 : memref<?x4xf32>
  return %rank, %rows : index, index
}

func.func @size_of_a_reshape(%m: memref<?xf32>, %shape: memref<2xindex>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %reshaped = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %n, %shape[%c1] : memref<2xindex>
  %size_before_the_store = memref.dim %reshaped, %c1 : memref<?x?xf32>
  return %size_before_the_store : index
}
