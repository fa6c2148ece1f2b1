// define: op own.func {"attrs":[{"name":"sym_name"},{"name":"function_type"}],"regions":[{"name":"body"}],"traits":["FunctionOpInterface","IsIsolatedFromAbove","SymbolOpInterface"],"custom":true}
// define: op own.unit {"attrs":[{"name":"sym_name"}],"regions":[{"name":"body"}],"traits":["NoTerminator","SingleBlock"],"custom":true}
// define: op own.end {"operands":[{"name":"values","arity":"Many"}],"traits":["IsTerminator"],"custom":true}
// define: op own.constant {"results":[{"name":"result"}],"attrs":[{"name":"value"}],"custom":true}
// define: op own.mix {"operands":[{"name":"a"},{"name":"b"}],"results":[{"name":"result"}],"custom":true}
// define: op own.same {"operands":[{"name":"a"},{"name":"b"}],"results":[{"name":"result"}],"traits":["SameOperandsAndResultType"],"custom":true}
// define: op own.call {"operands":[{"name":"values","arity":"Many"}],"results":[{"name":"results","arity":"Many"}],"attrs":[{"name":"callee"}],"traits":["CallOpInterface","SymbolUserOpInterface"],"custom":true}
// define: op own.for {"operands":[{"name":"from"},{"name":"to"},{"name":"step"},{"name":"inits","arity":"Many"}],"results":[{"name":"results","arity":"Many"}],"regions":[{"name":"body"}],"terminator":"own.end","custom":true}
// define: op own.if {"operands":[{"name":"condition","fixed":"i1"}],"results":[{"name":"results","arity":"Many"}],"regions":[{"name":"then"},{"name":"else"}],"terminator":"own.end","custom":true}
// define: op own.global {"attrs":[{"name":"sym_visibility","optional":true},{"name":"sym_name","form":"SymbolName"},{"name":"type"},{"name":"value","optional":true}],"format":"custom<SymbolVisibility>($sym_visibility) $sym_name custom<TypeOrAttr>($type, $value) attr-dict"}
// define: op own.load {"operands":[{"name":"address"}],"results":[{"name":"result"}],"format":"$address attr-dict `:` type($address)"}
// define: op own.keep {"operands":[{"name":"ins","arity":"Many"}],"results":[{"name":"outs","arity":"Many"}],"relations":[{"Same":["Type",[{"Operand":0},{"Result":0}]]}],"format":"$ins attr-dict `:` type($ins)"}
// define: op own.wait {"attrs":[{"name":"delay","form":{"Item":"own.delay"}}],"format":"$delay attr-dict"}
// define: attr own.delay {"params":[{"name":"ticks","class":"unsigned"}],"custom":true,"strict":true}
// define: attr own.edge {"params":[{"name":"to","class":"uint64_t"}],"format":"`(` $to `)`","strict":true}
// define: attr own.path {"params":[{"name":"edges","class":"ArrayRef<EdgeAttr>","item":"#own.edge"}],"format":"`<` $edges `>`","strict":true}
// define: type own.box {"params":[{"name":"content","class":"Type"}],"custom":true,"strict":true}

own.global private @scale = 2.0 : f32
own.unit @ports(%wire: i8) {
  own.wait <3ns> {app.path = #own.path<(1), (2)>, app.far = #own<edge(0xffffffffffffffff)>}
}
own.func private @all(%x: i32, %y: f32, %flag: i1) -> i32 {
  %one = own.constant 1 : i32
  %mixed = own.mix %x, %y : i32, f32 -> i64
  %functional = own.mix %x, %y {app.note} : (i32, f32) -> i64
  %same = own.same %x, %one : i32
  %kept:2 = own.keep %x, %y : i32, f32
  %called = own.call @all(%x, %y, %flag) : (i32, f32, i1) -> i32
  %total = own.for %i = %x to %x step %one iter_args(%sum = %x) -> (i32) : i32 {
    own.end %i : i32
  }
  own.if %flag {
  }
  own.end %total : i32
}

// -----

// The one type may be the result's or the operands'.
func.func @ambiguous(%x: i32) {
  %0 = own.mix %x, %x : i64
  return
}

// -----

// No type is taken from a use.
func.func @inferred_in_cpp(%address: i64) -> f32 {
  %0 = own.load %address : i64
  return %0 : f32
}

// -----

own.func @checked(%x: i32, %box: !own.box<i8>) {
  %0 = arith.negf %x : f32 // error: type-mismatch
  %1 = own.mix %x, %nowhere : i32, i32 -> i32 // error: undefined-value
  %2 = own.mix %x with %elsewhere // error: undefined-value
  %3 = own.load %x : f64 // error: type-mismatch
  %4 = own.load %box : !own.box<i16> // error: type-mismatch
  %5 = own.load %x, i32 // error: syntax
  %6 = own.same %x, %x : f32 // warning: misfit
  own.call @nobody() : () -> () // error: undefined-symbol
  own.end
}

// -----

own.unit @directed(in %wire: i8, out result: i8) {
  %0 = arith.negf %wire : f32 // error: type-mismatch
}
