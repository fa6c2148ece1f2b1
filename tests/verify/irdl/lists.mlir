irdl.dialect @paint {
  irdl.type @colour {
    %any = irdl.any
    irdl.parameters(depth: %any)
  }
  irdl.operation @mix {
    %any = irdl.any
    irdl.operands(base: %any, tints: variadic %any)
    irdl.results(mixed: optional %any)
  }
}
