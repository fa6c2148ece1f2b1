// passes: resolve-shaped-type-result-dims
// upstream differs on @padded: it adds the two terms in the other order.
func.func @padded(%t: tensor<2x?xf32>, %low: index, %fill: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %padded = tensor.pad %t low[3, %low] high[1, 5] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<2x?xf32> to tensor<6x?xf32>
  %rows = tensor.dim %padded, %c0 : tensor<6x?xf32>
  %columns = tensor.dim %padded, %c1 : tensor<6x?xf32>
  return %rows, %columns : index, index
}
