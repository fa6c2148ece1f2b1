func.func @computing() {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %x = arith.constant dense<[10, 1]> : vector<2xi32>
  %mask = arith.constant dense<[[true, false], [true, true]]> : vector<2x2xi1>
  %product = vector.contract {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %a, %x, %x : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  %outer = vector.outerproduct %x, %x, %a : vector<2xi32>, vector<2xi32>
  %running, %totals = vector.scan <add>, %a, %x {inclusive = true, reduction_dim = 1} : vector<2x2xi32>, vector<2xi32>
  %earlier, %rest = vector.scan <add>, %a, %x {inclusive = false, reduction_dim = 0} : vector<2x2xi32>, vector<2xi32>
  %masked = vector.mask %mask { vector.multi_reduction <add>, %a, %x [1] : vector<2x2xi32> to vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  %even, %odd = vector.deinterleave %a : vector<2x2xi32> -> vector<2x1xi32>
  %halves = vector.bitcast %x : vector<2xi32> to vector<4xi16>
  vector.print %a : vector<2x2xi32>
  vector.print str "done\n"
  return
}

func.func @poison_lanes() {
  %c5 = arith.constant 5 : index
  %seven = arith.constant 7 : i32
  %none = ub.poison : vector<2xi32>
  %first = vector.insert %seven, %none[0] : i32 into vector<2xi32>
  %both = vector.shuffle %first, %none [0, 0, -1, 1] : vector<2xi32>, vector<2xi32>
  %whole = vector.insert %seven, %first[1] : i32 into vector<2xi32>
  %steps = vector.step : vector<2xindex>
  %outside = vector.extract %steps[%c5] : index from vector<2xindex>
  return
}

memref.global "private" @cells : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @memory() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %padding = arith.constant -1 : i32
  %zeros = arith.constant dense<0> : vector<3xi32>
  %tens = arith.constant dense<[10, 20, 30]> : vector<3xi32>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %distances = arith.constant dense<[4, 9, 0]> : vector<3xi32>
  %cells = memref.get_global @cells : memref<2x3xi32>
  %row = vector.load %cells[%c1, %c0] : memref<2x3xi32>, vector<3xi32>
  %column = vector.transfer_read %cells[%c0, %c1], %padding {permutation_map = affine_map<(i, j) -> (i)>} : memref<2x3xi32>, vector<3xi32>
  %some = vector.maskedload %cells[%c0, %c0], %mask, %zeros : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %spread = vector.expandload %cells[%c0, %c0], %mask, %zeros : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %picked = vector.gather %cells[%c0, %c0] [%distances], %mask, %zeros : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.store %zeros, %cells[%c0, %c0] : memref<2x3xi32>, vector<3xi32>
  vector.maskedstore %cells[%c1, %c0], %mask, %tens : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %cells[%c0, %c0], %mask, %tens : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %stored = bufferization.to_tensor %cells : memref<2x3xi32> to tensor<2x3xi32>
  vector.scatter %cells[%c0, %c0] [%distances], %mask, %row : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  %scattered = bufferization.to_tensor %cells : memref<2x3xi32> to tensor<2x3xi32>
  %written = vector.transfer_write %column, %stored[%c0, %c1] : vector<3xi32>, tensor<2x3xi32>
  %overruns = vector.load %cells[%c0, %c1] : memref<2x3xi32>, vector<3xi32>
  return
}
