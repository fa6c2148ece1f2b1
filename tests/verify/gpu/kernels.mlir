module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%x: f32) workgroup(%shared : memref<8xf32, 3>) private(%own : memref<1xf32, 5>) kernel {
      gpu.return
    }
  }
  func.func @host(%n: index, %x: f32, %from: memref<4xf32>, %to: memref<4xf32>) {
    %start = gpu.wait async
    %copied = gpu.memcpy async [%start] %to, %from : memref<4xf32>, memref<4xf32>
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    gpu.launch clusters(%cx, %cy, %cz) in (%a = %n, %b = %n, %c = %n) blocks(%bx, %by, %bz) in (%d = %n, %e = %n, %f = %n)
        threads(%tx, %ty, %tz) in (%g = %n, %h = %n, %i = %n) {
      gpu.terminator
    }
    return
  }
}

// -----

gpu.module @kernels {
  gpu.func @helper(%x: f32) -> f32 {
    gpu.return // error: signature
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @host(%n: index) {
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index) // error: signature
    return
  }
}

// -----

func.func @copy(%from: memref<4xf32>, %to: memref<5xf32>) {
  gpu.memcpy %to, %from : memref<5xf32>, memref<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @reduce(%x: f32) {
  %sum = gpu.all_reduce %x {} : (f32) -> f32 // error: invalid-op
  return
}

// -----

func.func @warp(%lane: index, %x: f32) {
  gpu.warp_execute_on_lane_0(%lane)[32] args(%x : f32) { // error: signature
    gpu.yield
  }
  return
}
