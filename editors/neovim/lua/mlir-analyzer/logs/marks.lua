-- Writes each dump's summary under its header, and folds the dumps in which nothing has changed.

local M = {}

local namespace = vim.api.nvim_create_namespace("mlir-analyzer.logs")

---@class mlir.Dump
---@field index integer
---@field title string
---@field pass string
---@field subject string
---@field summary string
---@field failed boolean
---@field unchanged boolean
---@field location lsp.Location
---@field lineCount integer

---@param dump mlir.Dump
---@return string
function M.highlight_of(dump)
  return dump.failed and "ErrorMsg" or dump.unchanged and "Comment" or "DiagnosticInfo"
end

--- Folds that the user has computed some other way are left alone.
---@param window integer
---@param dumps mlir.Dump[]
local function fold_unchanged(window, dumps)
  if vim.wo[window].foldmethod ~= "manual" then
    return
  end

  vim.api.nvim_win_call(window, function()
    for _, dump in ipairs(dumps) do
      local header = dump.location.range.start.line + 1
      if dump.unchanged and dump.lineCount > 1 and vim.fn.foldlevel(header + 1) == 0 then
        vim.cmd.fold({ range = { header + 1, header + dump.lineCount - 1 } })
      end
    end
  end)
end

---@param buffer integer
---@param server vim.lsp.Client
function M.attach(buffer, server)
  local uri = vim.uri_from_bufnr(buffer)
  local changes = vim.b[buffer].changedtick

  server:request("mlir/log", { uri = uri }, function(failure, log)
    -- A dump that is shown on its own has nothing to be compared with.
    if failure or #log.dumps == 1 or not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    if vim.b[buffer].changedtick ~= changes then
      return M.attach(buffer, server)
    end

    local own = vim.tbl_filter(function(dump)
      return vim.uri_to_fname(dump.location.uri) == vim.uri_to_fname(uri)
    end, log.dumps)

    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    for _, dump in ipairs(own) do
      local mark = { virt_lines = { { { dump.summary, M.highlight_of(dump) } } } }
      vim.api.nvim_buf_set_extmark(buffer, namespace, dump.location.range.start.line, 0, mark)
    end
    for _, window in ipairs(#own > 1 and vim.fn.win_findbuf(buffer) or {}) do
      fold_unchanged(window, own)
    end
  end, buffer)
end

return M
