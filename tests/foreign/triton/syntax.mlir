#rows = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
tt.func public @copy(%from: tensor<128x!tt.ptr<f32, 1>, #rows>, %to: tensor<128x!tt.ptr<f32>, #rows>, %mask: tensor<128xi1, #rows>) {
  %values = tt.load %from, %mask : tensor<128x!tt.ptr<f32>, #rows>
  tt.store %to, %values : tensor<128x!tt.ptr<f32>, #rows>
  tt.return
}

// -----

!shared = !ttg.memdesc<64x64xf16, #app.layout, #ttg.shared_memory, mutable>
!barrier = !ttg.memdesc<1xi64, #app.layout, #ttg.shared_memory, mutable>
tt.func @multiply(%a: !shared, %barrier: !barrier, %yes: i1, %before: !ttg.async.token) {
  %part = ttg.memdesc_subslice %a [0, 32] : !shared -> !shared
  %after = ttng.tc_gen5_mma %a, %a, %a[%before], %yes, %yes, %barrier[%yes] : !shared, !shared, !shared, !barrier
  ttg.barrier local|global_read
  nvws.warp_group
  partition0 num_warps(4) {
    nvws.warp_group.return
  }
  tt.return
}
