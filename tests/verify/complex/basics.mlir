func.func @all(%x: f32) -> (f32, i64) {
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %z = complex.create %x, %x : complex<f32>
  %turned = complex.mul %z, %i : complex<f32>
  %length = complex.abs %turned : complex<f32>
  %bits = complex.bitcast %z : complex<f32> to i64
  return %length, %bits : f32, i64
}

// -----

func.func @wrong(%z: complex<f32>) {
  %a = complex.constant [0.0 : f64, 1.0 : f64] : complex<f32> // error: invalid-attribute
  %b = complex.bitcast %z : complex<f32> to i32 // error: type-mismatch
  return
}
