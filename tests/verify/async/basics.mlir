async.func @later(%x: f32) -> !async.value<f32> {
  return %x : f32
}
func.func @all(%x: f32) -> f32 {
  %future = async.call @later(%x) : (f32) -> !async.value<f32>
  %token, %twice = async.execute (%future as %value: !async.value<f32>) -> !async.value<f32> {
    %sum = arith.addf %value, %value : f32
    async.yield %sum : f32
  }
  %result = async.await %twice : !async.value<f32>
  return %result : f32
}

// -----

func.func @wrong() {
  %a = async.call @nobody() : () -> !async.token // error: undefined-symbol
  return
}
