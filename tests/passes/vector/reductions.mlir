// passes: canonicalize
func.func @unit_dims(
    %column: vector<4x1xf32>, %acc: vector<4xf32>, %single: vector<1xf32>, %x: f32
) -> (vector<4xf32>, f32, f32) {
  %rows = vector.multi_reduction <add>, %column, %acc [1] : vector<4x1xf32> to vector<4xf32>
  %largest = vector.reduction <maxnumf>, %single, %x fastmath<nnan> : vector<1xf32> into f32
  %only = vector.reduction <add>, %single : vector<1xf32> into f32
  return %rows, %largest, %only : vector<4xf32>, f32, f32
}

func.func @masked_lane_keeps_the_accumulator(%mask: vector<1xi1>, %single: vector<1xf32>, %x: f32) -> f32 {
  %0 = vector.mask %mask { vector.reduction <add>, %single, %x : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0 : f32
}

#maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
func.func @sum_onto_a_contraction(%a: vector<4xi32>, %b: vector<4xi32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dot = vector.contract {indexing_maps = #maps, iterator_types = ["reduction"]} %a, %b, %zero : vector<4xi32>, vector<4xi32> into i32
  %sum = arith.addi %x, %dot : i32
  return %sum : i32
}

#each = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
func.func @sum_onto_a_maximum_stays(%a: vector<4xf32>, %b: vector<4xf32>, %x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %largest = vector.contract {indexing_maps = #each, iterator_types = ["reduction"], kind = #vector.kind<maxnumf>}
      %a, %b, %zero : vector<4xf32>, vector<4xf32> into f32
  %sum = arith.addf %largest, %x : f32
  return %sum : f32
}
