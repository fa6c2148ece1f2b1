module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @sum(%x: f32, %out: memref<f32>) workgroup(%shared: memref<8xf32, #gpu.address_space<workgroup>>) kernel {
      %total = gpu.all_reduce add %x uniform {} : (f32) -> f32
      memref.store %total, %out[] : memref<f32>
      gpu.return
    }
  }
  func.func @all(%n: index, %x: f32, %out: memref<f32>, %v: vector<2xf32>) -> vector<2xf32> {
    %ready = gpu.wait async
    %done = gpu.launch_func async [%ready] @kernels::@sum blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %out : memref<f32>)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      gpu.barrier
      gpu.terminator
    }
    %own = gpu.warp_execute_on_lane_0(%n)[32] args(%v : vector<2xf32>) -> (vector<2xf32>) {
    ^bb0(%whole: vector<64xf32>):
      gpu.yield %whole : vector<64xf32>
    }
    return %own : vector<2xf32>
  }
}

// -----

func.func @wrong(%n: index, %x: f32, %v: vector<64xf32>) {
  %a = gpu.alloc () : memref<?xf32> // error: arity
  %b = gpu.subgroup_reduce xor %x : (f32) -> f32 // error: type-constraint
  %c = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32 // error: invalid-attribute
  %d = gpu.warp_execute_on_lane_0(%n)[32] -> (vector<4xf32>) { // error: shape-mismatch
    gpu.yield %v : vector<64xf32>
  }
  return
}
