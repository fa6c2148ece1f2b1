// passes: canonicalize
func.func @poison_spreads(%n: i32, %x: f32) -> (i32, i64, f32, index) {
  %integer = ub.poison : i32
  %float = ub.poison : f32
  %product = arith.muli %n, %integer : i32
  %wide = arith.extsi %integer : i32 to i64
  %root = math.sqrt %float : f32
  %size = ub.poison : index
  %sum = shape.add %size, %size : index, index -> index
  return %product, %wide, %root, %sum : i32, i64, f32, index
}
