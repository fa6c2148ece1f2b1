// passes: int-range-optimizations
func.func @decided(%x: i8, %out: memref<4xi1>) -> (i1, i32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %wrapped = arith.remui %i, %c4 : index
    %inside = arith.cmpi ult, %i, %c4 : index
    memref.store %inside, %out[%wrapped] : memref<4xi1>
  }
  scf.for %once = %c0 to %c1 step %c1 {
    %first = arith.cmpi eq, %once, %c0 : index
    memref.store %first, %out[%once] : memref<4xi1>
  }
  %c8 = arith.constant 8 : i32
  %c256 = arith.constant 256 : i32
  %wide = arith.extui %x : i8 to i32
  %fits = arith.cmpi slt, %wide, %c256 : i32
  %high = arith.shrui %wide, %c8 : i32
  %open = arith.cmpi slt, %wide, %c8 : i32
  return %fits, %high, %open : i1, i32, i1
}

// -----
// A negative dividend has another remainder, and a narrowed index is no longer the index.
func.func @stays(%x: i8, %n: index) -> (i32, i1) {
  %c200 = arith.constant 200 : i32
  %wide = arith.extsi %x : i8 to i32
  %rest = arith.remui %wide, %c200 : i32
  %narrow = arith.index_castui %n : index to i8
  %back = arith.index_castui %narrow : i8 to index
  %same = arith.cmpi eq, %back, %n : index
  return %rest, %same : i32, i1
}

// -----
// The smallest integer, halved and rounded up, is still negative.
func.func @smallest(%x: i8) -> i1 {
  %c0 = arith.constant 0 : i8
  %c2 = arith.constant 2 : i8
  %least = arith.constant -128 : i8
  %same = arith.minsi %x, %least : i8
  %half = arith.ceildivsi %same, %c2 : i8
  %is_negative = arith.cmpi slt, %half, %c0 : i8
  return %is_negative : i1
}
