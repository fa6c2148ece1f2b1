func.func @picture(%blank: !paint.canvas<4, 4>, %half: f32, %two: i32) -> !paint.canvas<4, 4> {
  %grey = paint.fill %blank with %half : !paint.canvas<4, 4>, f32
  %wrong = paint.fill %grey with %two : !paint.canvas<4, 4>, i32
  return %wrong : !paint.canvas<4, 4>
}
