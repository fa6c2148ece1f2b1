util.func @wrong_return(%x: i32) -> i64 {
  util.return %x : i32 // warning: misfit
}

// -----

vm.module @machine {
  vm.func @wrong_return(%x: i32) -> i64 {
    vm.return %x : i32 // warning: misfit
  }
}

// -----

util.func @missing_symbols() {
  util.call @nobody() : () -> () // error: undefined-symbol
  %value = util.global.load @nothing : i32 // error: undefined-symbol
  util.return
}

// -----

util.func private @takes(i32)
util.func @wrong_argument(%x: f32) {
  util.call @takes(%x) : (f32) -> () // warning: misfit
  util.return
}

// -----

func.func @missing_dim(%data: tensor<?xf32>) {
  %0 = flow.dispatch @a::@b(%data) : (tensor<?xf32>) -> tensor<4xf32> // warning: misfit
  return
}

// -----

func.func @tied_to_a_stranger(%data: tensor<4xf32>, %other: tensor<4xf32>) {
  %0 = flow.dispatch @a::@b(%data) : (tensor<4xf32>) -> %other // warning: misfit
  return
}

// -----

func.func @other_lifetime(%buffer: !stream.resource<external>) -> !stream.resource<transient> {
  return %buffer : !stream.resource<transient> // error: type-mismatch
}
