func.func @arithmetic_on_sizes(%t: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %size = tensor.dim %t, %zero : tensor<?xf32>
  %wide = arith.index_cast %size : index to i64
  %three = arith.constant 3 : i64
  %tripled = arith.muli %wide, %three : i64
  %back = index.casts %tripled : i64 to index
  %kept = tensor.empty(%back) : tensor<?xf32>
  %narrow = arith.index_cast %size : index to i8
  %wrapped = arith.index_cast %narrow : i8 to index
  %lost = tensor.empty(%wrapped) : tensor<?xf32>
  return
}

func.func @selections(%flag: i1, %mask: tensor<?xi1>, %n: index, %m: index) {
  %first = tensor.empty(%n) : tensor<?xf32>
  %alike = tensor.empty(%n) : tensor<?xf32>
  %other = tensor.empty(%m) : tensor<?xf32>
  %agreed = arith.select %flag, %first, %alike : tensor<?xf32>
  %either = arith.select %flag, %first, %other : tensor<?xf32>
  %elementwise = arith.select %mask, %first, %other : tensor<?xi1>, tensor<?xf32>
  return
}
