func.func @building() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : index
  %empty = tensor.empty(%c2) : tensor<?x2xindex>
  %row = tensor.generate %c2 {
  ^bb0(%i: index):
    %value = arith.addi %i, %c2 : index
    tensor.yield %value : index
  } : tensor<?xindex>
  %one_set = tensor.insert %nine into %empty[%c0, %c0] : tensor<?x2xindex>
  %three_set = tensor.insert_slice %row into %one_set[1, 0] [1, %c2] [1, 1] : tensor<?xindex> into tensor<?x2xindex>
  %column = tensor.extract_slice %three_set[0, 0] [%c2, 1] [1, 1] : tensor<?x2xindex> to tensor<?xindex>
  %flat = tensor.collapse_shape %three_set [[0, 1]] : tensor<?x2xindex> into tensor<?xindex>
  %tall = tensor.expand_shape %column [[0, 1]] output_shape [%c2, 1] : tensor<?xindex> into tensor<?x1xindex>
  %padded = tensor.pad %row low[1] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex> to tensor<?xindex>
  %nines = tensor.splat %nine[%c2] : tensor<?xindex>
  %joined = tensor.concat dim(1) %tall, %three_set : (tensor<?x1xindex>, tensor<?x2xindex>) -> tensor<?x3xindex>
  %size = tensor.dim %padded, %c0 : tensor<?xindex>
  %rank = tensor.rank %joined : tensor<?x3xindex>
  %inside = tensor.extract %row[%c0] : tensor<?xindex>
  %outside = tensor.extract %nines[%c2] : tensor<?xindex>
  return
}

func.func @indexing() {
  %table = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %rows = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %others = arith.constant dense<[[1], [2]]> : tensor<2x1xindex>
  %ones = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %gathered = tensor.gather %table[%rows] gather_dims([0]) : (tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %scattered = tensor.scatter %gathered into %table[%others] scatter_dims([0]) unique : (tensor<2x2xi32>, tensor<3x2xi32>, tensor<2x1xindex>) -> tensor<3x2xi32>
  %bits = tensor.bitcast %ones : tensor<2xf32> to tensor<2xi32>
  return
}
