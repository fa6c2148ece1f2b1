-- Sets a project up, and shows which dialects are loaded.

local M = {}

local STATUS_NAME = "mlir-status://dialects"

--- The file whose project was last asked about. It stays the subject while the status itself is in view.
---@type integer?
local subject

--- Asks about the project of the current file, which may also be a TableGen file.
---@param method string
---@param on_answer fun(answer: table)
local function request(method, on_answer)
  if vim.api.nvim_buf_get_name(0) ~= STATUS_NAME or not (subject and vim.api.nvim_buf_is_valid(subject)) then
    subject = vim.api.nvim_get_current_buf()
  end

  local client = vim.lsp.get_clients({ bufnr = subject, name = "mlir_analyzer" })[1]
    or vim.lsp.get_clients({ name = "mlir_analyzer" })[1]
  if not client then
    return vim.notify("mlir-analyzer is not running; open an MLIR file first", vim.log.levels.WARN)
  end

  client:request(method, { textDocument = { uri = vim.uri_from_bufnr(subject) } }, function(failure, answer)
    if failure then
      vim.notify(failure.message, vim.log.levels.ERROR)
    else
      on_answer(answer)
    end
  end, subject)
end

--- Goes to the window of the status, and opens one if there is none.
local function enter_status_window()
  local window = vim.fn.bufwinid(STATUS_NAME)
  if window ~= -1 then
    return vim.api.nvim_set_current_win(window)
  end

  vim.cmd.split(STATUS_NAME)
  vim.bo.buftype = "nofile"
  vim.bo.bufhidden = "wipe"
  vim.bo.buflisted = false
  vim.bo.swapfile = false
end

function M.show_status()
  request("mlir/status", function(status)
    enter_status_window()

    vim.bo.modifiable = true
    vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(status.text, "\n", { trimempty = true }))
    vim.bo.modifiable = false
  end)
end

--- The server tells what it has written. An open configuration is read again.
function M.init()
  request("mlir/init", function()
    vim.cmd.checktime()
  end)
end

return M
