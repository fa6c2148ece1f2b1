func.func @valid(%v: vector<4xf32>, %x: f32, %scalable: vector<[2]xf32>, %matrix: vector<2x4xf32>) {
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  %outer = vector.outerproduct %v, %scalable : vector<4xf32>, vector<[2]xf32>
  %scaled = vector.outerproduct %v, %x, %v {kind = #vector.kind<mul>} : vector<4xf32>, f32
  %sums, %total = vector.scan <add>, %matrix, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @bitwise_on_floats(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32 // error: type-constraint
  return
}

// -----

func.func @reduction_of_a_matrix(%v: vector<2x2xf32>) {
  %0 = vector.reduction <add>, %v : vector<2x2xf32> into f32 // error: shape-mismatch
  return
}

// -----

func.func @wrong_dim_is_left(%v: vector<2x3xf32>, %acc: vector<2xf32>) {
  %0 = vector.multi_reduction <add>, %v, %acc [0] : vector<2x3xf32> to vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @scan_from_the_wrong_shape(%v: vector<2x3xf32>, %start: vector<2xf32>) {
  %0:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32> // error: shape-mismatch
  return
}

// -----

#each = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
func.func @signed_integers(%v: vector<4xsi8>, %x: si8) {
  %0 = vector.contract {indexing_maps = [#each, #each, #none], iterator_types = ["reduction"]} %v, %v, %x : vector<4xsi8>, vector<4xsi8> into si8 // error: type-constraint
  return
}

// -----

#none = affine_map<(k) -> ()>
func.func @map_of_another_rank(%v: vector<4xf32>, %x: f32) {
  %0 = vector.contract {indexing_maps = [#none, #none, #none], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32 // error: shape-mismatch
  return
}

// -----

#each = affine_map<(k) -> (k)>
func.func @nothing_is_contracted(%v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]} %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32> // error: invalid-op
  return
}

// -----

#rows = affine_map<(i, j, k) -> (i, k)>
#out = affine_map<(i, j, k) -> (i, j)>
func.func @iterator_without_a_size(%v: vector<2x2xf32>) {
  %0 = vector.contract {indexing_maps = [#rows, #rows, #out], iterator_types = ["parallel", "parallel", "reduction"]} %v, %v, %v : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32> // error: invalid-op
  return
}

// -----

#maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
func.func @contracted_to_another_size(%matrix: vector<2x3xf32>, %v: vector<3xf32>) {
  %0 = vector.contract {indexing_maps = #maps, iterator_types = ["parallel", "reduction"]} %matrix, %v, %v : vector<2x3xf32>, vector<3xf32> into vector<3xf32> // error: shape-mismatch
  return
}

// -----

func.func @unknown_iterator(%v: vector<4xf32>, %x: f32) {
  %0 = vector.contract {iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32 // error: invalid-attribute
  return
}

// -----

func.func @outer_product_of_matrices(%v: vector<2x2xf32>) {
  %0 = "vector.outerproduct"(%v, %v) : (vector<2x2xf32>, vector<2x2xf32>) -> vector<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @only_the_rows_are_scalable(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @outer_product_of_another_shape(%a: vector<2xf32>, %b: vector<3xf32>) {
  %0 = "vector.outerproduct"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> vector<3x2xf32> // error: shape-mismatch
  return
}
