spirv.module Logical GLSL450 {
  spirv.SpecConstant @size spec_id(3) = 8 : i32
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %slot = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
    spirv.Store "Function" %slot, %one ["Aligned", 4] : i32
    %pair = spirv.IAddCarry %one, %one : !spirv.struct<(i32, i32)>
    %changed = spirv.CompositeInsert %one, %pair[1 : i32] : i32 into !spirv.struct<(i32, i32)>
    %true = spirv.Constant true
    spirv.mlir.selection control(Flatten) {
      spirv.BranchConditional %true [1, 9], ^then, ^merge
    ^then:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
