// passes: cse
func.func @equal_ops(%flag: i1, %a: i32, %b: i32, %m: memref<i32>) -> (i32, i32, i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %has_flags = arith.addi %a, %b overflow<nsw> : i32
  %before = memref.load %m[] : memref<i32>
  %again = memref.load %m[] : memref<i32>
  scf.if %flag {
    %swapped = arith.addi %b, %a : i32
    %inner = arith.muli %swapped, %a : i32
    memref.store %inner, %m[] : memref<i32>
  }
  %not_dominated = arith.muli %sum, %a : i32
  %after = memref.load %m[] : memref<i32>
  return %has_flags, %before, %again, %not_dominated, %after : i32, i32, i32, i32, i32
}
