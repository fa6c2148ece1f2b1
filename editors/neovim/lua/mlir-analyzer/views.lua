-- What the commands for logs and models have in common: asking the server, and showing text that is no file.

local M = {}

local START_MS = 10000

--- Starts the server if no MLIR file is open, as when a log is too large to open.
---@return vim.lsp.Client?
local function client()
  local running = vim.lsp.get_clients({ bufnr = 0, name = "mlir_analyzer" })[1]
    or vim.lsp.get_clients({ name = "mlir_analyzer" })[1]
  if running then
    return running
  end

  local started = require("mlir-analyzer.server").start(vim.api.nvim_get_current_buf())
  local is_ready = started and vim.wait(START_MS, function()
    return started.initialized == true
  end)
  return is_ready and started or nil
end

--- Tells the user why if the request fails.
---@param method string
---@param params table|fun(encoding: string): table
---@param on_answer fun(answer: any, server: vim.lsp.Client)
function M.request(method, params, on_answer)
  local server = client()
  if not server then
    return vim.notify("cannot start mlir-analyzer; see :checkhealth mlir-analyzer", vim.log.levels.ERROR)
  end

  params = type(params) == "function" and params(server.offset_encoding) or params
  server:request(method, params, function(failure, answer)
    if failure then
      vim.notify(failure.message, vim.log.levels.WARN)
    else
      on_answer(answer, server)
    end
  end)
end

--- Of a file that the user names, or else of the current buffer.
---@param path string?
---@return string
function M.uri_of(path)
  return path and vim.uri_from_fname(vim.fs.abspath(vim.fs.normalize(path))) or vim.uri_from_bufnr(0)
end

--- A read-only buffer, which goes when it is hidden. An earlier one of that name is used again.
---@param name string
---@param lines string[]|string
---@return integer
function M.buffer(name, lines)
  local buffer = vim.fn.bufadd(name)
  vim.bo[buffer].buftype = "nofile"
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].swapfile = false
  vim.fn.bufload(buffer)

  vim.bo[buffer].modifiable = true
  lines = type(lines) == "string" and vim.split(lines:gsub("\r?\n$", ""), "\r?\n") or lines
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  return buffer
end

--- Goes to the buffer's window, and opens one if there is none.
---@param buffer integer
---@param line integer? Counted from 0.
function M.show(buffer, line)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    vim.cmd.sbuffer(buffer)
  else
    vim.api.nvim_set_current_win(window)
  end
  vim.fn.cursor((line or 0) + 1, 1)
end

--- Shows IR that the server checks like a file. Under the file's own path, the sources that it names are found.
---@param uri string
---@param text string
---@param server vim.lsp.Client
---@param line integer
---@return integer buffer
function M.show_ir(uri, text, server, line)
  local buffer = M.buffer((uri:gsub("^[%w-]+:", "mlir-view:")), text)

  M.show(buffer, line)
  vim.bo[buffer].filetype = "mlir"
  vim.lsp.buf_attach_client(buffer, server.id)
  return buffer
end

return M
