// passes: canonicalize
func.func @twice(%z: complex<f32>) -> complex<f32> {
  %a = complex.neg %z : complex<f32>
  %b = complex.neg %a : complex<f32>
  %c = complex.conj %b : complex<f32>
  %d = complex.conj %c : complex<f32>
  return %d : complex<f32>
}

func.func @zeros(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %loses_negative_zero = complex.add %z, %zero : complex<f32>
  %allowed = complex.add %z, %zero fastmath<nsz> : complex<f32>
  %exact = complex.sub %z, %zero : complex<f32>
  return %loses_negative_zero, %allowed, %exact : complex<f32>, complex<f32>, complex<f32>
}

func.func @with_flags(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %difference = complex.sub %z, %w : complex<f32>
  %sum = complex.add %w, %difference fastmath<fast> : complex<f32>
  %logarithm = complex.log %sum : complex<f32>
  %power = complex.exp %logarithm fastmath<fast> : complex<f32>
  %quotient = complex.div %power, %one fastmath<fast> : complex<f32>
  return %quotient : complex<f32>
}

func.func @log_of_exp() -> complex<f32> {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %power = complex.exp %one : complex<f32>
  %back = complex.log %power : complex<f32>
  return %back : complex<f32>
}
