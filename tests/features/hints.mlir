¦// Values
func.func private @grow(%t: tensor<?xf32>) -> tensor<?xf32> {
  %both = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %both : tensor<?xf32>
}
func.func @dims(%t: tensor<?x?xf32>, %v: tensor<?xf32>, %m: memref<?x8xf32>, %n: index, %flag: i1, %any: tensor<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.addi %c1, %c1 : index
  %half = arith.divui %n, %c2 : index
  %slice = tensor.extract_slice %t[0, 0] [%half, %c2] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %view = memref.subview %m[0, 0] [%n, 4] [1, 1] : memref<?x8xf32> to memref<?x4xf32, strided<[8, 1]>>
  %exp = math.exp %slice : tensor<?x?xf32>
  %init = tensor.empty(%c2, %half) : tensor<?x?xf32>
  %turned = linalg.transpose ins(%exp : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  %summed = tosa.reduce_sum %turned {axis = 0 : i32} : (tensor<?x?xf32>) -> tensor<*xf32>
  %grown = func.call @grow(%v) : (tensor<?xf32>) -> tensor<?xf32>
  %agreed, %disputed = scf.if %flag -> (tensor<?xf32>, tensor<?xf32>) {
    scf.yield %v, %v : tensor<?xf32>, tensor<?xf32>
  } else {
    %abs = math.absf %v : tensor<?xf32>
    scf.yield %abs, %grown : tensor<?xf32>, tensor<?xf32>
  }
  %kept, %doubling = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v, %b = %v) -> (tensor<?xf32>, tensor<?xf32>) {
    %next = arith.negf %a : tensor<?xf32>
    %longer = func.call @grow(%b) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next, %longer : tensor<?xf32>, tensor<?xf32>
  }
  %huge = arith.constant 4611686018427387904 : index
  %wide = tensor.empty(%huge) : tensor<?xf32>
  %overflow = func.call @grow(%wide) : (tensor<?xf32>) -> tensor<?xf32>
  return
}
