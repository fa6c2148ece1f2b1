// passes: canonicalize
func.func @rejoined(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %other = complex.im %w : complex<f32>
  %same = complex.create %re, %im : complex<f32>
  %mixed = complex.create %re, %other : complex<f32>
  return %same, %mixed : complex<f32>, complex<f32>
}

func.func @of_constant() -> (f32, f32) {
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  return %re, %im : f32, f32
}

func.func @of_negation(%x: f32, %y: f32) -> (f32, f32, f32) {
  %z = complex.create %x, %y : complex<f32>
  %plain = complex.re %z : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %re = complex.re %negated : complex<f32>
  %im = complex.im %negated : complex<f32>
  return %plain, %re, %im : f32, f32, f32
}

func.func @bitcasts(%z: complex<f32>, %bits: i64) -> (complex<f32>, f64, complex<f32>) {
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %integer = complex.bitcast %z : complex<f32> to i64
  %double = arith.bitcast %integer : i64 to f64
  %float = arith.bitcast %bits : i64 to f64
  %pair = complex.bitcast %float : f64 to complex<f32>
  return %same, %double, %pair : complex<f32>, f64, complex<f32>
}
