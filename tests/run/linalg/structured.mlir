func.func @structured() {
  %zero = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%zeros : tensor<2x2xi32>) -> tensor<2x2xi32>
  %not_filled = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %plus_column = linalg.generic
      {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%value: i32, %old: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %sum = arith.addi %value, %column : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  %tens = arith.constant dense<10> : tensor<2xi32>
  %row_sums = linalg.reduce { arith.addi } ins(%a : tensor<2x2xi32>) outs(%tens : tensor<2xi32>) dimensions = [1]
  %buffer = memref.alloc() : memref<2x2xi32>
  linalg.fill ins(%zero : i32) outs(%buffer : memref<2x2xi32>)
  %filled = bufferization.to_tensor %buffer : memref<2x2xi32> to tensor<2x2xi32>
  return
}

func.func @packing_and_softmax() {
  %zero = arith.constant 0 : i32
  %plain = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %tiles = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %plain padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %room = tensor.empty() : tensor<2x3xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %room : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %scores = arith.constant dense<[[1.0, 1.0], [0.0, 1.0986123]]> : tensor<2x2xf32>
  %shares = linalg.softmax dimension(1) ins(%scores : tensor<2x2xf32>) outs(%scores : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
