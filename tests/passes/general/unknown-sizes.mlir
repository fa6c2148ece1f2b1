// passes: canonicalize
func.func @unpack_may_be_shorter(%plain: tensor<?xi8>, %tiles: tensor<?x8xi8>, %dest: tensor<?xi8>) -> tensor<?xi8> {
  %packed = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [8] into %tiles : tensor<?xi8> -> tensor<?x8xi8>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<?x8xi8> -> tensor<?xi8>
  return %unpacked : tensor<?xi8>
}
func.func @unpack_has_the_source_size(%plain: tensor<?xi8>, %tiles: tensor<?x8xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %plain, %c0 : tensor<?xi8>
  %dest = tensor.empty(%size) : tensor<?xi8>
  %packed = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [8] into %tiles : tensor<?xi8> -> tensor<?x8xi8>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<?x8xi8> -> tensor<?xi8>
  return %unpacked : tensor<?xi8>
}
func.func @scalable_dim_may_have_more_rows(%row: vector<4xf32>, %rows: vector<[1]x4xf32>, %flat: vector<[4]xf32>)
    -> (vector<[1]x4xf32>, vector<4xf32>) {
  %inserted = vector.insert %row, %rows[0] : vector<4xf32> into vector<[1]x4xf32>
  %cast = vector.shape_cast %flat : vector<[4]xf32> to vector<[1]x4xf32>
  %first = vector.extract %cast[0] : vector<4xf32> from vector<[1]x4xf32>
  return %inserted, %first : vector<[1]x4xf32>, vector<4xf32>
}
