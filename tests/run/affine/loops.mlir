func.func @loops() {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %cells = memref.alloca() : memref<6xindex>
  affine.for %i = 0 to min affine_map<()[n] -> (2 * n, 9)>()[%three] {
    %value = affine.if affine_set<(i) : (i mod 2 == 0, i - 1 >= 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %zero : index
    }
    affine.store %value, %cells[5 - %i] : memref<6xindex>
  }
  affine.prefetch %cells[0], read, locality<3>, data : memref<6xindex>
  %pair = affine.vector_load %cells[1] : memref<6xindex>, vector<2xindex>
  affine.vector_store %pair, %cells[4] : memref<6xindex>, vector<2xindex>
  %sum, %product = affine.parallel (%i) = (0) to (6) reduce ("addi", "muli") -> (i32, i32) {
    %cell = affine.load %cells[%i] : memref<6xindex>
    %number = arith.index_cast %cell : index to i32
    %two = arith.constant 2 : i32
    affine.yield %number, %two : i32, i32
  }
  %overlaps = affine.linearize_index disjoint [%three, %three] by (4, 2) : index
  %outside = affine.load %cells[2 * %three] : memref<6xindex>
  return
}
