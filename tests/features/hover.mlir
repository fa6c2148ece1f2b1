!row = tensor<4xi32>
#flip = affine_map<(i, j) -> (j, i)>
func.func @values(%x: f32, %n: i8) -> (i8, f32, f32, !¦row) {
  %big = arith.constant 200 : i8
  %¦wrapped = arith.addi %big, %big : i8
  %half = arith.constant 0.5 : f32
  %¦quarter = arith.mulf %half, %half : f32
  %one = arith.constant 1.0 : f32
  %¦same = arith.mulf %x, %one : f32
  %list = arith.constant dense<[1, 2, 3, 4]> : !row
  %¦squares = arith.muli %list, %list : !row
  %open = arith.¦subi %n, %big : i8
  cf.br ^¦exit(%open : i8)
^exit(%result: i8):
  return %result, %quarter, %same, %squares : i8, f32, f32, !row
}

func.func @dims(%t: tensor<?x3xf32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %¦joined = tensor.concat dim(0) %t, %t : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %¦rows = tensor.dim %joined, %c0 : tensor<?x3xf32>
  %c5 = arith.constant 5 : index
  %¦known = tensor.empty(%c5) : tensor<?x3xf32>
  %again = func.call @¦dims(%t, %n) {order = #¦flip} : (tensor<?x3xf32>, index) -> index
  %¦odd = other.op %n {note = "``` *not* <b>markup</b>"} : !other.thing<"```">
  return %rows : ind¦ex
}

// -----

func.func @lifetime(%c: i1, %i: index, %given: memref<4xf32>) -> f32 {
  ¦%own = memref.alloc() : memref<4xf32>
  %view = memref.cast %own : memref<4xf32> to memref<?xf32>
  ¦%either = arith.select %c, %own, %given : memref<4xf32>
  %x = memref.load %view[%i] : memref<?xf32>
  memref.dealloc %own : memref<4xf32>
  ¦%hidden = memref.alloc() : memref<f32>
  "other.keep"(%hidden) : (memref<f32>) -> ()
  return %x : f32
}
// -----
func.func @attributes(%k: i32) {
  %a = memref.alloc() {align¦ment = 64} : memref<4xf32>
  %b = "arith.cmpi"(%k, %k) <{predicate = ¦2 : i64}> : (i32, i32) -> i1
  %c = arith.addi %k, %k overflow<n¦sw> : i32
  return
}
