func.func @evaluated() {
  %a = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %b = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %half = arith.constant 0.5 : f32
  %made = complex.create %half, %half : complex<f32>
  %negated = complex.neg %a : complex<f32>
  %conjugate = complex.conj %a : complex<f32>
  %sum = complex.add %a, %b : complex<f32>
  %difference = complex.sub %a, %b : complex<f32>
  %product = complex.mul %a, %b : complex<f32>
  %quotient = complex.div %a, %b : complex<f32>
  %length = complex.abs %a : complex<f32>
  %equal = complex.eq %a, %b : complex<f32>
  %unequal = complex.neq %a, %b : complex<f32>
  return
}
