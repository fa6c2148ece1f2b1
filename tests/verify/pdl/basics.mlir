pdl.pattern @same : benefit(1) {
  %type = type
  %value = operand
  %op = operation "my.copy"(%value : !pdl.value) -> (%type : !pdl.type)
  rewrite %op {
    replace %op with (%value : !pdl.value)
  }
}
pdl_interp.func @matcher(%op: !pdl.operation) {
  %operands = pdl_interp.get_operands of %op : !pdl.range<value>
  %first = pdl_interp.extract 0 of %operands : !pdl.value
  %type = pdl_interp.get_value_type of %first : !pdl.type
  pdl_interp.switch_type %type to [i8, i16](^byte, ^short) -> ^other
^byte:
  pdl_interp.finalize
^short:
  pdl_interp.finalize
^other:
  pdl_interp.finalize
}
