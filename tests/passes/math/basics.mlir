// passes: canonicalize
func.func @folds() -> (f32, f64, i16, f32) {
  %half = arith.constant 2.5 : f32
  %even = math.roundeven %half : f32
  %eight = arith.constant 8.0 : f64
  %bits = math.log2 %eight : f64
  %n = arith.constant 255 : i16
  %leading = math.ctlz %n : i16
  %negative = arith.constant -1.0 : f32
  %outside_domain = math.sqrt %negative : f32
  return %even, %bits, %leading, %outside_domain : f32, f64, i16, f32
}
