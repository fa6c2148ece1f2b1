-- Tells what the server is doing, in the message area and for a status line.

local M = {}

--- The title of each piece of work that is under way, by client and token.
---@type table<integer, table<lsp.ProgressToken, string>>
local work = vim.defaulttable(function()
  return {}
end)

---@param client_id integer
---@return string?
local function activity(client_id)
  local _, title = next(work[client_id])
  return title and ("mlir-analyzer: %s…"):format(title)
end

---@param client_id integer
---@param progress lsp.ProgressParams
function M.on_progress(client_id, progress)
  work[client_id][progress.token] = progress.value.kind ~= "end" and progress.value.title or nil

  vim.api.nvim_echo({ { activity(client_id) or "" } }, false, {})
  vim.cmd.redrawstatus({ bang = true })
end

--- For the current buffer. It is empty unless that holds MLIR.
---@return string
function M.text()
  local client = vim.lsp.get_clients({ bufnr = 0, name = "mlir_analyzer" })[1]
  if client then
    return activity(client.id) or "mlir-analyzer"
  end
  return vim.bo.filetype == "mlir" and vim.bo.buftype == "" and "mlir-analyzer: not running" or ""
end

return M
