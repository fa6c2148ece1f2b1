memref.global "private" constant @table : memref<3xi32> = dense<[10, 20, 30]>

func.func @constants(%unknown: index) {
  %one = arith.constant 1 : index
  %eleven = arith.constant 11 : index
  %applied = affine.apply affine_map<(i, unused) -> (i floordiv 4)>(%eleven, %unknown)
  %least = affine.min affine_map<(i) -> (i, 7)>(%eleven)
  %greatest = affine.max affine_map<(i) -> (i, 7)>(%eleven)
  %table = memref.get_global @table : memref<3xi32>
  %loaded = affine.load %table[%one + 1] : memref<3xi32>
  %row, %column = affine.delinearize_index %eleven into (3, 4) : index, index
  %swapped = affine.linearize_index [%column, %row] by (4, 3) : index
  return
}

func.func @sizes(%n: index) {
  %tiles = affine.apply affine_map<(i) -> (i ceildiv 8)>(%n)
  %at_most = affine.min affine_map<(i) -> (i, 8)>(%n)
  %at_least = affine.max affine_map<(i) -> (i, 8)>(%n)
  %start = tensor.empty(%tiles, %at_most, %at_least) : tensor<?x?x?xf32>
  %carried = affine.for %i = 0 to %n iter_args(%x = %start) -> tensor<?x?x?xf32> {
    %next = math.exp %x : tensor<?x?x?xf32>
    affine.yield %next : tensor<?x?x?xf32>
  }
  return
}
