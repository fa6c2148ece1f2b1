func.func @operands(%x: i32) {
  %sum = "arith.addi"(%x) : (i32) -> i32 // error: arity
  return
}

// -----

func.func @regions(%x: i32) {
  %sum = "arith.addi"(%x, %x) ({}) : (i32, i32) -> i32 // error: arity
  return
}

// -----

func.func @missing_attribute(%x: i32) {
  %less = "arith.cmpi"(%x, %x) : (i32, i32) -> i1 // error: invalid-attribute
  return
}

// -----

func.func @wrong_attribute(%buffer: memref<f32>) {
  %same = memref.assume_alignment %buffer, -8 : memref<f32> // error: invalid-attribute
  return
}

// -----

func.func @segments(%flag: i32) {
  "cf.switch"(%flag) [^done, ^done] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> () // error: arity
^done:
  return
}

// -----

func.func @same_type(%condition: i1, %x: i32, %y: i64) {
  %either = "arith.select"(%condition, %x, %y) : (i1, i32, i64) -> i32 // error: type-mismatch
  return
}

// -----

func.func @derived_type(%buffer: memref<f32>) {
  %x = "memref.load"(%buffer) : (memref<f32>) -> i32 // error: type-mismatch
  return
}

// -----

func.func @derived_count(%x: f32) {
  %pair = "tensor.from_elements"(%x) : (f32) -> tensor<2xf32> // error: arity
  return
}

// -----

func.func @element_of_a_type(%a: vector<2x4xi8>, %sum: vector<2xi32>) {
  %lane = "vector.reduction"(%a) <{kind = #vector.kind<add>}> : (vector<2x4xi8>) -> i16 // error: type-mismatch
  return
}

// -----

func.func @scalar_of_vector(%lanes: vector<4xi8>) {
  %wide = "arith.extsi"(%lanes) : (vector<4xi8>) -> i32 // error: shape-mismatch
  return
}

// -----

func.func @narrow_predicate(%wide: vector<[16]xi1>) {
  %narrow = "arm_sve.intr.convert.from.svbool"(%wide) : (vector<[16]xi1>) -> vector<4xi1> // error: type-constraint
  return
}

// -----

func.func @broadcast(%row: tensor<1x3xf32>, %column: tensor<2x1xf32>) {
  %sum = tosa.add %row, %column : (tensor<1x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @no_broadcast(%two: tensor<2xf32>, %three: tensor<3xf32>) {
  %sum = tosa.add %two, %three : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32> // error: shape-mismatch
  return
}

// -----

func.func @number_with_a_suffix() {
  %0_one = arith.constant 1 : i32 // error: syntax
  return
}
