-- The commands for whole models: an op's source, statistics, and the file without its weights.

local views = require("mlir-analyzer.views")

local M = {}

---@param encoding string
---@return lsp.TextDocumentPositionParams
local function cursor(encoding)
  return vim.lsp.util.make_position_params(0, encoding)
end

function M.go_to_source()
  views.request("mlir/source", cursor, function(location, server)
    vim.lsp.util.show_document(location, server.offset_encoding)
  end)
end

function M.show_statistics()
  views.request("mlir/stats", cursor, function(statistics)
    views.show(views.buffer("mlir-stats://functions", statistics.text))
  end)
end

---@param path string? A file that need not be open.
function M.show_without_constants(path)
  local uri = views.uri_of(path)
  local line = path and 0 or vim.fn.line(".") - 1

  views.request("mlir/withoutConstants", { textDocument = { uri = uri } }, function(view, server)
    views.show_ir(uri, view.text, server, line)
  end)
end

return M
