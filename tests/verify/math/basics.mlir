func.func @all(%x: vector<2xf32>, %n: i16) -> (vector<2xf32>, vector<2xi1>, i16) {
  %root = math.sqrt %x fastmath<afn> : vector<2xf32>
  %fused = math.fma %x, %root, %x : vector<2xf32>
  %test = math.isnan %x : vector<2xf32>
  %bits = math.ctpop %n : i16
  return %fused, %test, %bits : vector<2xf32>, vector<2xi1>, i16
}

// -----

func.func @wrong(%n: i16, %x: f32) {
  %a = math.sqrt %n : i16 // error: type-constraint
  %b = math.ctlz %x : f32 // error: type-constraint
  return
}
