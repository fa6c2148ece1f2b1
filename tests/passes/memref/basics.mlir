// passes: canonicalize
func.func @views(%m: memref<6xf32>, %n: index, %x: f32) -> (memref<?x3xf32>, f32) {
  %two = arith.constant 2 : index
  %erased = memref.cast %m : memref<6xf32> to memref<?xf32>
  %rows = memref.expand_shape %erased [[0, 1]] output_shape [%two, 3] : memref<?xf32> into memref<?x3xf32>
  %part = memref.subview %erased[%two] [%two] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %value = memref.load %part[%n] : memref<?xf32, strided<[1], offset: ?>>
  %never_read = memref.alloc(%n) : memref<?xf32>
  memref.store %x, %never_read[%two] : memref<?xf32>
  memref.dealloc %never_read : memref<?xf32>
  memref.copy %m, %m : memref<6xf32> to memref<6xf32>
  return %rows, %value : memref<?x3xf32>, f32
}
