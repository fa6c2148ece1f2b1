vim.bo.commentstring = "// %s"
vim.bo.comments = "://"
vim.bo.indentexpr = "v:lua.require'mlir-analyzer.indent'.of_line(v:lnum)"
vim.bo.indentkeys = "0},0<^>,o,O,!^F"
vim.b.undo_ftplugin = "setlocal commentstring< comments< indentexpr< indentkeys<"

require("mlir-analyzer.parsers").attach(vim.api.nvim_get_current_buf())
require("mlir-analyzer.dividers").enable()
