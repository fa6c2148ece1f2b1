#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed)}>
!space = !sparse_tensor.iter_space<#rows, lvls = 0>
func.func @all(%t: tensor<4x8xf32, #rows>, %n: index) -> (index, index) {
  %space = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #rows> -> !space
  %last = sparse_tensor.iterate %position in %space at(%row) iter_args(%seen = %n) : !space -> index {
    sparse_tensor.yield %row : index
  }
  %shared = sparse_tensor.coiterate (%space, %space) at(%row) iter_args(%seen = %n) : (!space, !space) -> index
  case _, %right {
    sparse_tensor.yield %seen : index
  }
  return %last, %shared : index, index
}

// -----

#rows = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @wrong(%t: tensor<4xf32>) {
  %a = sparse_tensor.convert %t : tensor<4xf32> to tensor<5xf32, #rows> // error: shape-mismatch
  %b = ub.poison : !sparse_tensor.iterator<#rows, lvls = 1 to 1> // error: invalid-attribute
  return
}
