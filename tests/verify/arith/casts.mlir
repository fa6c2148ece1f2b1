func.func @valid(%x: vector<4xf4E2M1FN>, %scale: vector<4xf8E8M0FNU>, %mask: vector<4xi1>) {
  %wide = arith.scaling_extf %x, %scale : vector<4xf4E2M1FN>, vector<4xf8E8M0FNU> to vector<4xf32>
  %chosen = arith.select %mask, %wide, %wide : vector<4xi1>, vector<4xf32>
  %narrow = arith.scaling_truncf %chosen, %scale : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf4E2M1FN>
  return
}

// -----

func.func @truncation_that_widens(%x: f16) {
  %0 = arith.truncf %x : f16 to f32 // error: type-mismatch
  return
}

// -----

func.func @bitcast_to_another_width(%x: f16) {
  %0 = arith.bitcast %x : f16 to i32 // error: type-mismatch
  return
}

// -----

func.func @extension_of_an_index(%n: index) {
  %0 = arith.extsi %n : index to i64 // error: type-constraint
  return
}

// -----

func.func @index_cast_without_an_index(%n: i32) {
  %0 = arith.index_castui %n : i32 to i64 // error: type-mismatch
  return
}

// -----

func.func @cast_that_drops_an_encoding(%t: tensor<4xi8, "packed">) {
  %0 = arith.extui %t : tensor<4xi8, "packed"> to tensor<4xi32> // error: shape-mismatch
  return
}

// -----

func.func @mask_of_another_shape(%mask: tensor<?xi1>, %t: tensor<4xi8>) {
  %0 = arith.select %mask, %t, %t : tensor<?xi1>, tensor<4xi8> // error: shape-mismatch
  return
}
