// passes: canonicalize
func.func @dead(%n: i32) -> i32 {
  %unused = arith.muli %n, %n : i32
  return %n : i32
}
