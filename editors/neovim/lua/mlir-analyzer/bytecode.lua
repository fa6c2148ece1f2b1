-- Reads a file of bytecode as text, and writes that text as bytecode again. The user's compiler does both.

local M = {}

--- A little longer than the server gives the compiler.
local PATIENCE_MS = 70000

---@param buffer integer
---@param method string
---@param params table
---@return any result
---@return string? failure
local function request(buffer, method, params)
  local client = require("mlir-analyzer.server").start(buffer)

  local is_ready = client and vim.wait(PATIENCE_MS, function()
    return client.initialized or client:is_stopped()
  end, 10)
  local answer = client and is_ready and client:request_sync(method, params, PATIENCE_MS)
  if not answer then
    return nil, "mlir-analyzer does not answer; see :checkhealth mlir-analyzer"
  end
  return answer.result, answer.err and answer.err.message
end

---@param buffer integer
---@param path string
function M.read(buffer, path)
  if vim.uv.fs_stat(path) then
    local result, failure = request(buffer, "mlir/readBytecode", { uri = vim.uri_from_fname(path) })

    -- An empty buffer must not be written over the file that it could not read.
    vim.bo[buffer].readonly = failure ~= nil
    vim.b[buffer].mlir_is_unread = failure ~= nil
    if failure then
      return vim.notify(failure, vim.log.levels.ERROR)
    end

    local undo_levels = vim.bo[buffer].undolevels
    vim.bo[buffer].undolevels = -1
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(result.text, "\r?\n", { trimempty = true }))
    vim.bo[buffer].undolevels = undo_levels
  end

  vim.bo[buffer].modified = false
  vim.bo[buffer].filetype = "mlir"
end

---@param buffer integer
---@param path string
function M.write(buffer, path)
  if vim.b[buffer].mlir_is_unread then
    return vim.notify("The bytecode could not be read, so it is not written.", vim.log.levels.ERROR)
  end

  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
  local _, failure = request(buffer, "mlir/writeBytecode", { uri = vim.uri_from_fname(path), text = text })
  if failure then
    return vim.notify(failure, vim.log.levels.ERROR)
  end

  if path == vim.api.nvim_buf_get_name(buffer) then
    vim.bo[buffer].modified = false
  end
end

return M
