memref.global "private" constant @table : memref<2xi8> = dense<[3, 5]> {alignment = 16 : i64}
func.func @all(%m: memref<4x6xf32>, %n: index, %x: f32) -> (memref<2xi8>, memref<3xf32, strided<[2], offset: ?>>, memref<?xf32, strided<[1]>>, f32) {
  %table = memref.get_global @table : memref<2xi8>
  %row = memref.subview %m[%n, 0] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<4x6xf32> to memref<?xf32, strided<[1]>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  memref.store %x, %turned[%n, %n] : memref<6x4xf32, strided<[1, 6]>>
  %old = memref.generic_atomic_rmw %m[%n, %n] : memref<4x6xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %x : f32
  }
  return %table, %row, %flat, %old : memref<2xi8>, memref<3xf32, strided<[2], offset: ?>>, memref<?xf32, strided<[1]>>, f32
}

// -----

func.func @wrong(%m: memref<4x6xf32>, %n: index) {
  %a = memref.alloca() : memref<?xf32> // error: arity
  %b = memref.load %m[%n] : memref<4x6xf32> // error: shape-mismatch
  %c = memref.subview %m[1, 0] [2, 2] [1, 1] : memref<4x6xf32> to memref<2x2xf32> // error: shape-mismatch
  %d = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, 1> // error: type-mismatch
  %e = memref.get_global @missing : memref<2xi8> // error: undefined-symbol
  return
}
// -----
func.func @segment_sizes_default_to_zero() {
  %scalar = "memref.alloca"() : () -> memref<i8>
  return
}
// -----
func.func @operands_need_segment_sizes(%size: index) {
  %list = "memref.alloca"(%size) : (index) -> memref<?xi8> // error: arity
  return
}
