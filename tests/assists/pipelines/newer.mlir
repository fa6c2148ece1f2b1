// upstream differs: this is the syntax of a later release.
func.func @known_size() -> memref<?xf32> { // assist: Canonicalize @known_size
  %four = arith.constant 4 : index
  %buffer = memref.alloc(%four) alignment = 64 : memref<?xf32>
  return %buffer : memref<?xf32>
}
