// passes: canonicalize
func.func @same_types(%m: memref<?xf32>) -> memref<?xf32> {
  %a = memref.cast %m : memref<?xf32> to memref<?xf32>
  %b = memref.memory_space_cast %a : memref<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

func.func @two_casts(%m: memref<4x8xf32>) -> (memref<?x?xf32>, memref<4x8xf32, 2>) {
  %erased = memref.cast %m : memref<4x8xf32> to memref<?x8xf32>
  %vaguer = memref.cast %erased : memref<?x8xf32> to memref<?x?xf32>
  %shared = memref.memory_space_cast %m : memref<4x8xf32> to memref<4x8xf32, 1>
  %private = memref.memory_space_cast %shared : memref<4x8xf32, 1> to memref<4x8xf32, 2>
  return %vaguer, %private : memref<?x?xf32>, memref<4x8xf32, 2>
}

func.func @repeated_alignment(%m: memref<4xf32>) -> (memref<4xf32>, memref<4xf32>) {
  %once = memref.assume_alignment %m, 16 : memref<4xf32>
  %twice = memref.assume_alignment %once, 16 : memref<4xf32>
  %stricter_stays = memref.assume_alignment %once, 64 : memref<4xf32>
  return %twice, %stricter_stays : memref<4xf32>, memref<4xf32>
}

func.func @accesses(%m: memref<4xf32>, %i: index, %x: f32, %other: memref<?xf32>) -> f32 {
  %erased = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.prefetch %erased[%i], read, locality<1>, data : memref<?xf32>
  %old = memref.atomic_rmw addf %x, %erased[%i] : (f32, memref<?xf32>) -> f32
  affine.store %x, %erased[0] : memref<?xf32>
  memref.copy %erased, %other : memref<?xf32> to memref<?xf32>
  return %old : f32
}

func.func @transfers(%tag: memref<1xi32>, %m: memref<4xf32>, %fast: memref<4xf32, 1>) {
  %c4 = arith.constant 4 : index
  %erased = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.prefetch %erased[0], read, locality<1>, data : memref<?xi32>
  affine.dma_start %m[0], %fast[0], %erased[0], %c4 : memref<4xf32>, memref<4xf32, 1>, memref<?xi32>
  affine.dma_wait %erased[0], %c4 : memref<?xi32>
  return
}

func.func @collapse_of_a_cast(%m: memref<2x3xf32>) -> memref<?xf32> {
  %erased = memref.cast %m : memref<2x3xf32> to memref<?x3xf32>
  %flat = memref.collapse_shape %erased [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  return %flat : memref<?xf32>
}

func.func @undone(%m: memref<2x3xf32>, %list: memref<6xf32>) -> (memref<2x3xf32>, memref<6xf32>) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %back = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %split = memref.expand_shape %list [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  %joined = memref.collapse_shape %split [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  return %back, %joined : memref<2x3xf32>, memref<6xf32>
}
