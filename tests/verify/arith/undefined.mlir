func.func @division_by_zero(%n: i32, %i: index, %t: tensor<2xi32>) {
  %zero = arith.constant 0 : i32
  %0 = arith.divsi %n, %zero : i32 // warning: division-by-zero
  %no_index = index.constant 0
  %1 = index.remu %i, %no_index // warning: division-by-zero
  %one_lane = arith.constant dense<[3, 0]> : tensor<2xi32>
  %2 = tosa.intdiv %t, %one_lane : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32> // warning: division-by-zero
  return
}

// -----

func.func @oversized_shift(%n: i8) {
  %seven = arith.constant 7 : i8
  %eight = arith.constant 8 : i8
  %0 = arith.shli %n, %seven : i8
  %1 = arith.shrui %n, %eight : i8 // warning: oversized-shift
  return
}
