// passes: canonicalize
func.func @base_of_a_cast(%m: memref<8xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %erased = memref.cast %m : memref<8xf32> to memref<?xf32>
  %v = vector.load %erased[%i] : memref<?xf32>, vector<4xf32>
  vector.store %v, %erased[%c0] : memref<?xf32>, vector<4xf32>
  return
}

func.func @cast_that_promises_a_stride_stays(%m: memref<8xf32, strided<[?]>>, %i: index) -> vector<4xf32> {
  %dense = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32>
  %v = vector.load %dense[%i] : memref<8xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

func.func @every_lane(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %j: index) -> (vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %loaded = vector.maskedload %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %expanded = vector.expandload %m[%j], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%j], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return %loaded, %expanded : vector<4xf32>, vector<4xf32>
}

func.func @more_dims_than_a_plain_load_takes(%m: memref<?xf32>, %i: index, %v: vector<2x2xf32>) -> vector<2x2xf32> {
  %all = arith.constant dense<true> : vector<2x2xi1>
  %loaded = vector.maskedload %m[%i], %all, %v : memref<?xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return %loaded : vector<2x2xf32>
}

func.func @no_lane(
    %m: memref<?xf32>, %i: index, %v: vector<4xf32>, %at: vector<4xi32>
) -> (vector<4xf32>, vector<4xf32>) {
  %none = arith.constant dense<false> : vector<4xi1>
  %loaded = vector.maskedload %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %gathered = vector.gather %m[%i] [%at], %none, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i] [%at], %none, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return %loaded, %gathered : vector<4xf32>, vector<4xf32>
}

func.func @consecutive_indices(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %steps = vector.step : vector<4xindex>
  %counted = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %gathered = vector.gather %m[%i] [%steps], %mask, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%counted], %mask, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return %gathered : vector<4xf32>
}
