func.func @all(%n: i32, %x: f32, %v: vector<4xi8>, %t: tensor<?xf16>) -> (i1, f32, index, vector<4xi32>, tensor<?xf32>) {
  %seven = arith.constant 7 : i32
  %sum = arith.addi %n, %seven overflow<nsw, nuw> : i32
  %low, %high = arith.mulsi_extended %sum, %n : i32
  %less = arith.cmpi ult, %low, %high : i32
  %square = arith.mulf %x, %x fastmath<nnan,contract> : f32
  %either = arith.select %less, %x, %square : f32
  %index = arith.index_cast %n : i32 to index
  %lanes = arith.extui %v : vector<4xi8> to vector<4xi32>
  %wide = arith.extf %t : tensor<?xf16> to tensor<?xf32>
  return %less, %either, %index, %lanes, %wide : i1, f32, index, vector<4xi32>, tensor<?xf32>
}

// -----

func.func @wrong(%n: i32, %x: f32, %v: vector<4xi8>, %mask: vector<2xi1>) {
  %a = arith.addi %x, %x : f32 // error: type-constraint
  %b = arith.extsi %n : i32 to i16 // error: type-mismatch
  %c = arith.bitcast %n : i32 to f64 // error: type-mismatch
  %d = arith.select %mask, %v, %v : vector<2xi1>, vector<4xi8> // error: shape-mismatch
  %e = arith.cmpi less, %n, %n : i32 // error: syntax
  return
}
