func.func @functions() {
  %z = complex.constant [0.5 : f32, -2.0 : f32] : complex<f32>
  %w = complex.constant [1.5 : f32, 0.25 : f32] : complex<f32>
  %three = arith.constant 3 : i32
  %sign = complex.sign %z : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %expm1 = complex.expm1 %z : complex<f32>
  %log = complex.log %z : complex<f32>
  %log1p = complex.log1p %z : complex<f32>
  %sqrt = complex.sqrt %z : complex<f32>
  %rsqrt = complex.rsqrt %z : complex<f32>
  %sin = complex.sin %z : complex<f32>
  %cos = complex.cos %z : complex<f32>
  %tan = complex.tan %z : complex<f32>
  %tanh = complex.tanh %z : complex<f32>
  %angle = complex.angle %z : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %pow = complex.pow %z, %w : complex<f32>
  %atan2 = complex.atan2 %z, %w : complex<f32>
  %powi = complex.powi %z, %three : complex<f32>, i32
  %bits = complex.bitcast %z : complex<f32> to i64
  return
}
