#narrow = #ttg.blocked<{sizePerThread = [1], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
#wide = #ttg.blocked<{sizePerThread = [4], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]}>
tt.func @misused(%x: i32, %rows: tensor<128xf32, #narrow>, %address: !tt.ptr<f16>) -> i32 {
  %0 = arith.negf %x : f32 // error: type-mismatch
  %1 = arith.negf %rows : tensor<128xf32, #wide> // error: type-mismatch
  %2 = tt.load %address : !tt.ptr<f16>
  %3 = arith.negf %2 : f32 // warning: misfit
  tt.return // warning: misfit
}

// -----

// Only the later version has the cache's policy as an attribute, and only the earlier has it as a keyword.
tt.func @two_versions(%address: !tt.ptr<f16>) {
  %0 = tt.load %address cacheModifier = ca : !tt.ptr<f16>
  %1 = tt.load %address unheard_of : !tt.ptr<f16> // warning: misfit
  tt.return
}
