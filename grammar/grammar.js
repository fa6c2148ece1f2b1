// Finds structure only: chunks, ops, regions, block labels and comments. What an op's tokens mean depends on its
// dialect, so they stay opaque `text`. Every token comes from src/scanner.c.
//
// Any token is accepted at any op boundary, so the tree never holds an ERROR node and old subtrees stay reusable.

const body = ($) => repeat(choice($.text, $.region));

export default grammar({
  name: "mlir",

  externals: ($) => [
    $.head,
    $._group_head,
    $._section_head,
    $.text,
    $.label,
    $.alias_name,
    $._group_alias_name,
    $._section_alias_name,
    $._open,
    $._close,
    $._unclosed,
    $.stray_brace,
    $.separator,
    $.comment,
  ],

  extras: ($) => [/\s/, $.comment],

  rules: {
    source_file: ($) => repeat(choice($._item, $.separator, $.stray_brace)),

    _item: ($) => choice($.section, $._member),
    _member: ($) => choice($.group, $._entry),
    _entry: ($) => choice($.operation, $.block_label, $.alias_definition),

    // Reparsing a list costs time in its length, so the scanner picks ops and aliases that open runs: about 32 make a
    // group, and about 32 groups a section. Neither has a meaning.
    section: ($) => prec.right(seq($._section_opener, repeat($._member))),
    group: ($) => prec.right(seq($._group_opener, repeat($._entry))),
    _section_opener: ($) => choice(alias($._section_operation, $.operation), alias($._section_alias, $.alias_definition)),
    _group_opener: ($) => choice(alias($._group_operation, $.operation), alias($._group_alias, $.alias_definition)),
    _section_alias: ($) => prec.right(seq(alias($._section_alias_name, $.alias_name), repeat($.text))),
    _group_alias: ($) => prec.right(seq(alias($._group_alias_name, $.alias_name), repeat($.text))),
    _section_operation: ($) => prec.right(seq(alias($._section_head, $.head), body($))),
    _group_operation: ($) => prec.right(seq(alias($._group_head, $.head), body($))),

    operation: ($) => prec.right(seq(choice($.head, $.text, $.region), body($))),
    block_label: ($) => prec.right(seq($.label, repeat($.text))),
    alias_definition: ($) => prec.right(seq($.alias_name, repeat($.text))),
    region: ($) => seq(alias($._open, "{"), repeat($._item), choice(alias($._close, "}"), $._unclosed)),
  },
});
