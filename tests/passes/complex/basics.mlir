// passes: canonicalize
func.func @identities(%z: complex<f32>, %x: f32, %y: f32) -> (f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %made = complex.create %x, %y : complex<f32>
  %part = complex.im %made : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %may_be_infinite = complex.mul %z, %one : complex<f32>
  %is_finite = complex.mul %z, %one fastmath<fast> : complex<f32>
  %two = complex.constant [2.0 : f32, 2.0 : f32] : complex<f32>
  %a = complex.add %one, %two : complex<f32>
  %exact = complex.sub %a, %two : complex<f32>
  %huge = complex.constant [1.0e30 : f32, 0.0 : f32] : complex<f32>
  %b = complex.add %one, %huge : complex<f32>
  %absorbed = complex.sub %b, %huge : complex<f32>
  return %part, %may_be_infinite, %is_finite, %exact, %absorbed : f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}
