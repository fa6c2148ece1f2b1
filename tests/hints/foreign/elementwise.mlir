// upstream differs: it does not know the dialect
func.func @same_shape(%n: index) {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %root = tt.precise_sqrt %empty : tensor<?xf32>
  return
}
