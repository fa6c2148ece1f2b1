// What the types hide is reported only where it is certain.
func.func @matmul(%out: tensor<2x3xf32>, %n: index) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %left = tensor.empty(%c8) : tensor<2x?xf32>
  %right = tensor.empty(%c9) : tensor<?x3xf32>
  %open = tensor.empty(%n) : tensor<?x3xf32>
  %wrong = linalg.matmul ins(%left, %right : tensor<2x?xf32>, tensor<?x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32> // warning: hidden-mismatch
  %maybe = linalg.matmul ins(%left, %open : tensor<2x?xf32>, tensor<?x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %wrong, %maybe : tensor<2x3xf32>, tensor<2x3xf32>
}

// -----

func.func @layout(%t: tensor<6xf32>) {
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %hidden = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %five = tensor.cast %hidden : tensor<?xf32> to tensor<5xf32> // warning: hidden-mismatch
  %six = tensor.cast %hidden : tensor<?xf32> to tensor<6xf32>
  %past = tensor.extract_slice %hidden[3] [%c4] [1] : tensor<?xf32> to tensor<?xf32> // warning: out-of-bounds
  %within = tensor.extract_slice %hidden[2] [%c4] [1] : tensor<?xf32> to tensor<?xf32>
  %beyond = tensor.extract %hidden[%c6] : tensor<?xf32> // warning: out-of-bounds
  %grid = tensor.expand_shape %hidden [[0, 1]] output_shape [%c4, 2] : tensor<?xf32> into tensor<?x2xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @arithmetic(%x: i8) {
  %zero = arith.constant 0 : i8
  %seven = arith.constant 7 : i8
  %eight = arith.constant 8 : i8
  %quotient = arith.divsi %x, %zero : i8 // warning: division-by-zero
  %gone = arith.shli %x, %eight : i8 // warning: oversized-shift
  %sign = arith.shrui %x, %seven : i8
  return
}
// -----
func.func @every_third(%values: tensor<2xi32>, %init: tensor<?xi32>) -> (index, tensor<4xi32>) {
  %spread = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 3)>], iterator_types = ["parallel"]}
      ins(%values : tensor<2xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%value: i32, %old: i32):
    linalg.yield %value : i32
  } -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %spread, %c0 : tensor<?xi32>
  %four = tensor.cast %spread : tensor<?xi32> to tensor<4xi32>
  return %size, %four : index, tensor<4xi32>
}
