spirv.func @copies(%shared: !spirv.ptr<i32, StorageBuffer>, %value: i32) "None" {
  %own = spirv.Variable : !spirv.ptr<i32, Function>
  spirv.CopyMemory "Function" %own, "StorageBuffer" %shared ["Aligned", 4], ["Volatile"] : i32
  spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %shared, %value : i32
  spirv.Return
}

// -----

spirv.module Logical Vulkan {
  spirv.GlobalVariable @image : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @same, @image, @image
  spirv.ARM.Graph @same(%input: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
    spirv.ARM.GraphOutputs %input : !spirv.arm.tensor<2xi8>
  }
}

// -----

spirv.func @class(%own: !spirv.ptr<i32, Function>) "None" {
  spirv.CopyMemory "Function" %own, "Input" %own : i32 // error: type-mismatch
  spirv.Return
}
