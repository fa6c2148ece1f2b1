// passes: canonicalize
func @before_the_split(%buffer: memref<?x8xf32>, %n: index) -> (index, i1) {
  %one = constant 1 : index
  %eight = dim %buffer, %one : memref<?x8xf32>
  %nine = addi %eight, %one : index
  %fewer = cmpi "slt", %n, %nine : index
  return %nine, %fewer : index, i1
}

// -----

func @after_arith(%buffer: memref<?x8xf32>, %x: f32) -> (index, f32) {
  %one = arith.constant 1 : index
  %eight = memref.dim %buffer, %one : memref<?x8xf32>
  %half = arith.constant 0.5 : f32
  %least = arith.minf %half, %x : f32
  return %eight, %least : index, f32
}

// -----

func.func @before_tosa_1(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %flat = "tosa.const"() {value = dense<3> : tensor<4xi32>} : () -> tensor<4xi32>
  %square = tosa.reshape %flat {new_shape = array<i64: 2, 2>} : (tensor<4xi32>) -> tensor<2x2xi32>
  %nine = tosa.mul %square, %square {shift = 0 : i8} : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %same = tosa.reshape %x {new_shape = array<i64: 2, 2>} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %nine, %same : tensor<2x2xi32>, tensor<2x2xi32>
}
