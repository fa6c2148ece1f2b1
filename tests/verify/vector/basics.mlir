#left = affine_map<(i, j, k) -> (i, k)>
#right = affine_map<(i, j, k) -> (k, j)>
#out = affine_map<(i, j, k) -> (i, j)>
func.func @all(%m: memref<?x?xf32>, %n: index, %x: f32, %scalar: tensor<f32>) -> (f32, vector<3xf32>, vector<1xf32>) {
  %mask = vector.create_mask %n, %n : vector<2x2xi1>
  %tile = vector.transfer_read %m[%n, %n], %x, %mask {in_bounds = [true, false]} : memref<?x?xf32>, vector<2x2xf32>
  %square = vector.contract {indexing_maps = [#left, #right, #out], iterator_types = ["parallel", "parallel", "reduction"]}
      %tile, %tile, %tile : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %row = vector.extract %square[%n] : vector<2xf32> from vector<2x2xf32>
  %mixed = vector.shuffle %row, %row [3, 0, 1] : vector<2xf32>, vector<2xf32>
  %sum = vector.mask %mask { vector.multi_reduction <add>, %tile, %x [0, 1] : vector<2x2xf32> to f32 } : vector<2x2xi1> -> f32
  %one = vector.transfer_read %scalar[], %x {in_bounds = [true], permutation_map = affine_map<() -> (0)>} : tensor<f32>, vector<1xf32>
  return %sum, %mixed, %one : f32, vector<3xf32>, vector<1xf32>
}

// -----

func.func @wrong(%v: vector<2x3xf32>, %m: memref<3xf32>) {
  %a = vector.extract %v[2] : vector<3xf32> from vector<2x3xf32> // error: shape-mismatch
  %b = vector.shape_cast %v : vector<2x3xf32> to vector<5xf32> // error: shape-mismatch
  %c = vector.broadcast %v : vector<2x3xf32> to vector<4x3xf32> // error: shape-mismatch
  %d = vector.insert %m, %v[0] : memref<3xf32> into vector<2x3xf32> // error: type-mismatch
  return
}
