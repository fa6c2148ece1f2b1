// passes: canonicalize
func.func @conversion_casts(%n: i32, %x: f32) -> (i32, i32, f32, i64) {
  %same = builtin.unrealized_conversion_cast %n : i32 to i32
  %pair = builtin.unrealized_conversion_cast %n, %x : i32, f32 to tuple<i32, f32>
  %first, %second = builtin.unrealized_conversion_cast %pair : tuple<i32, f32> to i32, f32
  %other_type = builtin.unrealized_conversion_cast %pair : tuple<i32, f32> to i64
  return %same, %first, %second, %other_type : i32, i32, f32, i64
}
