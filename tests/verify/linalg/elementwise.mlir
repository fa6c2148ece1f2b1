func.func @unary(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.abs ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.ceil ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.erf ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.exp ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.floor ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.log ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.negf ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.reciprocal ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.round ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.rsqrt ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.sqrt ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.square ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.tanh ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

func.func @binary(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>, %i: memref<4xi8>, %j: memref<4xi8>) {
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.sub ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.mul ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.div ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.max ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.min ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.powf ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  linalg.div_unsigned ins(%i, %i : memref<4xi8>, memref<4xi8>) outs(%j : memref<4xi8>)
  return
}

func.func @others(
    %conditions: memref<2x2xi1>, %a: memref<2x2xf32>, %b: memref<2x2xf32>, %c: memref<2x2xf32>, %least: f64,
    %greatest: f64, %seed: i32
) {
  linalg.select ins(%conditions, %a, %b : memref<2x2xi1>, memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]
      ins(%a : memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%conditions : memref<2x2xi1>) outs(%c : memref<2x2xf32>)
  linalg.fill_rng_2d ins(%least, %greatest, %seed : f64, f64, i32) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @too_few_inputs(%a: memref<4xf32>) {
  linalg.add ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) // error: arity
  return
}

// -----

func.func @mixed_element_types(%a: memref<4xf32>, %i: memref<4xi8>) {
  linalg.add ins(%a, %i : memref<4xf32>, memref<4xi8>) outs(%a : memref<4xf32>) // error: type-mismatch
  return
}

// -----

func.func @exponential_of_integers(%i: memref<4xi8>) {
  linalg.exp ins(%i : memref<4xi8>) outs(%i : memref<4xi8>) // error: type-mismatch
  return
}

// -----

func.func @difference_of_booleans(%b: memref<4xi1>) {
  linalg.sub ins(%b, %b : memref<4xi1>, memref<4xi1>) outs(%b : memref<4xi1>) // error: type-mismatch
  return
}
