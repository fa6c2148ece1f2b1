func.func @all(%m: memref<?x16xf32>, %n: index, %x: f32, %fast: memref<16xf32, 1>, %tag: memref<1xi32>) -> (f32, index) {
  affine.for %i = max affine_map<()[n] -> (0, n - 8)>()[%n] to %n step 2 {
    affine.if affine_set<(i)[n] : (n - i - 2 >= 0)>(%i)[%n] {
      %value = affine.load %m[%i + 1, symbol(%n) mod 16] : memref<?x16xf32>
      affine.store %value, %m[%i, 0] : memref<?x16xf32>
    }
    affine.dma_start %m[%i, 0], %fast[0], %tag[0], %n, : memref<?x16xf32>, memref<16xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  %sum = affine.parallel (%i) = (0) to (min(8, symbol(%n))) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  %row, %column = affine.delinearize_index %n into (4, 16) : index, index
  %flat = affine.linearize_index disjoint [%column, %row] by (16, 4) : index
  return %sum, %flat : f32, index
}

// -----

func.func @wrong(%m: memref<8xf32>, %indices: memref<8xindex>, %n: index) {
  %a = affine.apply affine_map<(i) -> (i)>(%n, %n) // error: arity
  %b = affine.load %m[%n, %n] : memref<8xf32> // error: shape-mismatch
  affine.for %i = 0 to 8 {
    %loaded = affine.load %indices[%i] : memref<8xindex>
    %c = affine.load %m[%loaded] : memref<8xf32> // error: invalid-op
  }
  return
}
