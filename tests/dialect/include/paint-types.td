include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Paint : Dialect {
  let name = "paint";
  let cppNamespace = "::paint";
}

def Paint_Canvas : TypeDef<Paint, "Canvas"> {
  let mnemonic = "canvas";
  let summary = "A grid of pixels";
  let parameters = (ins "unsigned":$width, "unsigned":$height);
  let assemblyFormat = "`<` $width `,` $height `>`";
}
