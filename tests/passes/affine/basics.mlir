// passes: canonicalize
func.func @maps(%n: index, %m: memref<?xf32>) -> (f32, index, index, index) {
  %four = arith.constant 4 : index
  %scaled = affine.apply affine_map<(i)[k] -> (i * k + 2)>(%n)[%four]
  %value = affine.load %m[%scaled floordiv 2] : memref<?xf32>
  %least = affine.min affine_map<(i) -> (i, 7, i - 9)>(%four)
  %row, %column = affine.delinearize_index %n into (3, 8) : index, index
  %same = affine.linearize_index disjoint [%row, %column] by (3, 8) : index
  %by_zero = affine.apply affine_map<(i) -> (i mod 0)>(%four)
  return %value, %least, %same, %by_zero : f32, index, index, index
}
