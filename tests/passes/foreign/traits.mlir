// passes: canonicalize cse

// upstream differs: it does not know the dialect
tt.func @pure_ops(%address: !tt.ptr<f32>) -> (i32, i32) {
  %first = tt.get_program_id x : i32
  %second = tt.get_program_id x : i32
  %unused = tt.get_program_id y : i32
  %value = tt.load %address : !tt.ptr<f32>
  tt.store %address, %value : !tt.ptr<f32>
  tt.return %first, %second : i32, i32
}

// -----

// upstream differs: it does not know the dialect
func.func @tied_result(%data: tensor<4xf32>) -> tensor<4xf32> {
  %same = tensor.cast %data : tensor<4xf32> to tensor<4xf32>
  %updated = util.call @update(%same) : (tensor<4xf32>) -> %same
  return %updated : tensor<4xf32>
}
util.func private @update(%data: tensor<4xf32>) -> %data

// -----

// upstream differs: it does not know the dialect
func.func @around_a_misfit(%x: !torch.vtensor<[2],f32>) {
  %unused = torch.constant.int 1
  %misfit = torch.aten.relu %x : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  return
}
