spirv.module Logical GLSL450 {
  spirv.GlobalVariable @counter bind(0, 1) : !spirv.ptr<i32, StorageBuffer>
  spirv.func @all(%x: f32, %v: vector<2xf32>) -> f32 "None" {
    %address = spirv.mlir.addressof @counter : !spirv.ptr<i32, StorageBuffer>
    %n = spirv.Load "StorageBuffer" %address ["Aligned", 4] : i32
    %one = spirv.Constant 1.0 : f32
    %low = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>
    %clamped = spirv.GL.FClamp %x, %low, %one : f32
    spirv.Switch %n : i32, [default: ^done(%x : f32), 3: ^done(%clamped : f32)]
  ^done(%result: f32):
    spirv.ReturnValue %result : f32
  }
}

// -----

func.func @wrong(%x: f32) {
  %a = spirv.GL.SClamp %x, %x, %x : f32 // error: type-constraint
  return
}
// -----
spirv.module Logical GLSL450 {
  spirv.SpecConstant @known_attribute spec_id(4) = true
  "spirv.SpecConstant"() <{default_value = true, sym_name = "no_room_for_a_remark"}> {remark = "kept"} : () -> ()
}
