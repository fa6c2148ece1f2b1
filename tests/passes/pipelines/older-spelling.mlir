// passes: canonicalize
// upstream differs: it no longer reads this spelling.
func @before_the_split(%buffer: memref<?x8xf32>, %n: index) -> (index, i1) {
  %one = constant 1 : index
  %eight = dim %buffer, %one : memref<?x8xf32>
  %nine = addi %eight, %one : index
  %fewer = cmpi "slt", %n, %nine : index
  return %nine, %fewer : index, i1
}

// -----
// upstream differs: it no longer reads this spelling.
func @after_arith(%buffer: memref<?x8xf32>, %x: f32) -> (index, f32) {
  %one = arith.constant 1 : index
  %eight = memref.dim %buffer, %one : memref<?x8xf32>
  %half = arith.constant 0.5 : f32
  %least = arith.minf %half, %x : f32
  return %eight, %least : index, f32
}

// -----
// upstream differs: it no longer reads this spelling.
func.func @before_tosa_1(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %flat = "tosa.const"() {value = dense<3> : tensor<4xi32>} : () -> tensor<4xi32>
  %square = tosa.reshape %flat {new_shape = array<i64: 2, 2>} : (tensor<4xi32>) -> tensor<2x2xi32>
  %nine = tosa.mul %square, %square {shift = 0 : i8} : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %same = tosa.reshape %x {new_shape = array<i64: 2, 2>} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %nine, %same : tensor<2x2xi32>, tensor<2x2xi32>
}
// -----
func.func @modes_stay_strings(%x: tensor<2xi8>) -> tensor<2xi8> {
  %first = tosa.clamp %x {min_val = -9 : i8, max_val = 5 : i8, nan_mode = "IGNORE"} : (tensor<2xi8>) -> tensor<2xi8>
  %second = tosa.clamp %first {min_val = 0 : i8, max_val = 9 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %second : tensor<2xi8>
}
// -----
func.func @a_keyword_does_not_become_a_string(%x: tensor<2xf32>) -> tensor<2xf32> {
  %first = tosa.maximum %x, %x {nan_mode = "PROPAGATE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %second = tosa.maximum %first, %x {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %second : tensor<2xf32>
}
