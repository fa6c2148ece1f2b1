// passes: canonicalize
func.func @choices(%a: index, %b: index) -> (index, index, index, index, index) {
  %is_b = affine.apply affine_map<(i, j) -> (j)>(%a, %b)
  %single = affine.min affine_map<()[n] -> (n + 1)>()[%a]
  %repeated = affine.max affine_map<()[n] -> (n, 4, n)>()[%a]
  %inner = affine.min affine_map<()[n] -> (8, n)>()[%a]
  %merged = affine.min affine_map<()[n, m] -> (n, m)>()[%inner, %b]
  %other_kind = affine.max affine_map<()[n, m] -> (m, n)>()[%inner, %b]
  return %is_b, %single, %repeated, %merged, %other_kind : index, index, index, index, index
}

func.func @products_of_unknowns(%a: index, %b: index) -> (index, index) {
  %cancels = affine.apply affine_map<()[n, m] -> ((n * m) floordiv m)>()[%a, %b]
  %reordered = affine.apply affine_map<()[n, m] -> (m + n * m + n * 2 + m)>()[%a, %b]
  return %cancels, %reordered : index, index
}

func.func @accesses(%m: memref<?xf32>, %x: f32, %v: vector<4xf32>) {
  affine.for %i = 0 to 64 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    affine.store %x, %m[%next * 2] : memref<?xf32>
    affine.vector_store %v, %m[%next] : memref<?xf32>, vector<4xf32>
    affine.prefetch %m[%next], read, locality<3>, data : memref<?xf32>
  }
  return
}

func.func @ranges_of_counters(%m: memref<?x?xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 8 {
    affine.for %i = 0 to 8 {
      affine.store %x, %m[%i floordiv 8, %i mod 8] : memref<?x?xf32>
      affine.store %x, %m[(%tile + %i) floordiv 8, (%tile + %i) mod 8] : memref<?x?xf32>
      affine.store %x, %m[%tile mod 4, %i mod 4] : memref<?x?xf32>
    }
  }
  return
}
