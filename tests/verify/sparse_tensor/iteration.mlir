#rows = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

func.func @yields_another_type(%space: !sparse_tensor.iter_space<#rows, lvls = 0>, %start: i32, %x: f32) {
  %end = sparse_tensor.iterate %it in %space iter_args(%sum = %start) : !sparse_tensor.iter_space<#rows, lvls = 0> -> i32 { // error: signature
    sparse_tensor.yield %x : f32
  }
  return
}
