// passes: canonicalize
func.func @in_bounds(
    %m: memref<8xf32>, %x: f32, %mask: vector<4xi1>
) -> (vector<4xf32>, vector<4xf32>, vector<[4]xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %fits = vector.transfer_read %m[%c4], %x : memref<8xf32>, vector<4xf32>
  %overruns = vector.transfer_read %m[%c5], %x : memref<8xf32>, vector<4xf32>
  %may_overrun = vector.transfer_read %m[%c0], %x : memref<8xf32>, vector<[4]xf32>
  %masked = vector.mask %mask { vector.transfer_read %m[%c0], %x : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %fits, %overruns, %may_overrun, %masked : vector<4xf32>, vector<4xf32>, vector<[4]xf32>, vector<4xf32>
}

func.func @full_mask(%v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  %all = arith.constant dense<true> : vector<4xi1>
  vector.transfer_write %v, %m[%i], %all : vector<4xf32>, memref<?xf32>
  return
}

func.func @base_of_a_cast(%t: tensor<8xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %erased = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = vector.transfer_read %erased[%i], %x : tensor<?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

func.func @read_of_write(%a: vector<4xf32>, %t: tensor<?xf32>, %b: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %first = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %second = vector.transfer_write %b, %first[%c4] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %read = vector.transfer_read %second[%c0], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %read : vector<4xf32>
}

func.func @read_of_overlapping_writes_stays(
    %a: vector<4xf32>, %t: tensor<?xf32>, %b: vector<4xf32>, %x: f32
) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %first = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %second = vector.transfer_write %b, %first[%c3] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %read = vector.transfer_read %second[%c0], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %read : vector<4xf32>
}

func.func @words_overlap_in_bytes(
    %a: vector<2xi32>, %t: tensor<16xi8>, %b: vector<2xi32>, %x: i8
) -> (vector<2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c14 = arith.constant 14 : index
  %first = vector.transfer_write %a, %t[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<16xi8>
  %second = vector.transfer_write %b, %first[%c2] {in_bounds = [true]} : vector<2xi32>, tensor<16xi8>
  %read = vector.transfer_read %second[%c0], %x {in_bounds = [true]} : tensor<16xi8>, vector<2xi32>
  %overruns = vector.transfer_read %t[%c14], %x : tensor<16xi8>, vector<2xi32>
  return %read, %overruns : vector<2xi32>, vector<2xi32>
}

func.func @write_of_read(%t: tensor<4xf32>, %x: f32, %other: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %read = vector.transfer_read %t[%c0], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %same = vector.transfer_write %read, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %copy = vector.transfer_write %read, %other[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %same, %copy : tensor<4xf32>, tensor<4xf32>
}

func.func @buffer_restored_after_a_store_stays(%m: memref<?xf32>, %i: index, %x: f32) {
  %saved = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  vector.transfer_write %saved, %m[%i] : vector<4xf32>, memref<?xf32>
  return
}

func.func @read_with_another_map(%v: vector<2x3xf32>, %t: tensor<?x?xf32>, %i: index, %x: f32) -> vector<3x5x2xf32> {
  %written = vector.transfer_write %v, %t[%i, %i] {in_bounds = [true, true]} : vector<2x3xf32>, tensor<?x?xf32>
  %read = vector.transfer_read %written[%i, %i], %x
      {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<?x?xf32>, vector<3x5x2xf32>
  return %read : vector<3x5x2xf32>
}

func.func @overwritten_write(%a: vector<4xf32>, %t: tensor<?xf32>, %b: vector<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %first = vector.transfer_write %a, %t[%c0] : vector<4xf32>, tensor<?xf32>
  %apart = vector.transfer_write %a, %first[%c4] : vector<4xf32>, tensor<?xf32>
  %last = vector.transfer_write %b, %apart[%c0] : vector<4xf32>, tensor<?xf32>
  return %last : tensor<?xf32>
}

func.func @write_under_another_mask_stays(
    %a: vector<4xf32>, %t: tensor<?xf32>, %i: index, %b: vector<4xf32>, %mask: vector<4xi1>
) -> tensor<?xf32> {
  %first = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %last = vector.transfer_write %b, %first[%i], %mask : vector<4xf32>, tensor<?xf32>
  return %last : tensor<?xf32>
}
