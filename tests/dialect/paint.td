include "paint-types.td"

def Paint_FillOp : Op<Paint, "fill", [AllTypesMatch<["canvas", "result"]>]> {
  let summary = "Covers a canvas with one shade";
  let description = [{
    The `shade` runs from 0 to 1. See [the palette](palette).

    ```mlir
    %grey = paint.fill %blank with %half : !paint.canvas<4, 4>, f32
    ```
  }];
  let arguments = (ins Paint_Canvas:$canvas, AnyFloat:$shade);
  let results = (outs Paint_Canvas:$result);
  let assemblyFormat = "$canvas `with` $shade attr-dict `:` qualified(type($canvas)) `,` type($shade)";
}
