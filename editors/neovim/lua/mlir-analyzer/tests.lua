-- Runs and updates a lit test, with its failures in the quickfix list.

local M = {}

local TITLE = "MLIR test"
local OUTPUT_NAME = "mlir-output://"

---@class mlir.Failure
---@field range lsp.Range
---@field message string
---@field notes string[]

---@class mlir.Ran The server's answer.
---@field outcome "passed"|"failed"|"skipped"|"updated"
---@field failures mlir.Failure[]
---@field log string
---@field output string?
---@field refusal string?
---@field edits lsp.TextEdit[]
---@field version integer?

---@param buffer integer
---@param line integer? A line of the one chunk to take, counted from 0.
---@param task "run"|"update"|"output"
---@param on_answer fun(ran: mlir.Ran, buffer: integer, client: vim.lsp.Client)
local function request(buffer, line, task, on_answer)
  buffer = buffer == 0 and vim.api.nvim_get_current_buf() or buffer
  local client = vim.lsp.get_clients({ bufnr = buffer, name = "mlir_analyzer" })[1]
  if not client then
    return vim.notify("mlir-analyzer is not attached; see :checkhealth mlir-analyzer", vim.log.levels.WARN)
  end

  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, line = line, task = task }
  client:request("mlir/runTest", params, function(failure, ran)
    if failure then
      vim.notify(failure.message, vim.log.levels.ERROR)
    elseif vim.api.nvim_buf_is_loaded(buffer) then
      on_answer(ran, buffer, client)
    end
  end, buffer)
end

--- The list of an earlier run is replaced. Any other is pushed back, and only if there is a failure to show.
---@param ran mlir.Ran
---@param buffer integer
---@param client vim.lsp.Client
local function list_failures(ran, buffer, client)
  local items = {}
  for _, failure in ipairs(ran.failures) do
    local location = { uri = vim.uri_from_bufnr(buffer), range = failure.range }
    local item = vim.lsp.util.locations_to_items({ location }, client.offset_encoding)[1]
    table.insert(items, vim.tbl_extend("force", item, { text = failure.message, type = "E" }))

    for _, note in ipairs(failure.notes) do
      table.insert(items, { text = note, valid = false })
    end
  end

  local is_listed = vim.fn.getqflist({ title = true }).title == TITLE
  if #items == 0 and not is_listed then
    return
  end

  local window = vim.api.nvim_get_current_win()
  vim.fn.setqflist({}, is_listed and "r" or " ", { title = TITLE, items = items })
  vim.cmd("botright cwindow")
  pcall(vim.api.nvim_set_current_win, window)
end

---@param ran mlir.Ran
---@param buffer integer
---@param client vim.lsp.Client
local function report(ran, buffer, client)
  list_failures(ran, buffer, client)

  if type(ran.refusal) == "string" then
    vim.notify("The test is left as it is: " .. ran.refusal, vim.log.levels.WARN)
  elseif ran.outcome == "failed" then
    vim.notify("The test fails. :cc goes to the failure, :MlirTestOutput shows the output.", vim.log.levels.WARN)
  elseif ran.outcome == "skipped" then
    vim.notify("The test is skipped: " .. vim.trim(ran.log))
  else
    vim.notify(ran.outcome == "updated" and "The test is updated, and passes." or "The test passes.")
  end
end

---@param buffer integer
---@return string
local function output_name(buffer)
  return OUTPUT_NAME .. vim.api.nvim_buf_get_name(buffer)
end

---@param buffer integer The test's.
---@return integer?
local function output_buffer(buffer)
  return vim.iter(vim.api.nvim_list_bufs()):find(function(other)
    return vim.api.nvim_buf_get_name(other) == output_name(buffer)
  end)
end

--- Shows beside the test what FileCheck is given.
---@param buffer integer
---@param line integer?
function M.output(buffer, line)
  request(buffer, line, "output", function(ran, test)
    local output = output_buffer(test)
    if not output then
      output = vim.api.nvim_create_buf(false, true)
      vim.bo[output].bufhidden = "wipe"
      vim.api.nvim_buf_set_name(output, output_name(test))
      vim.api.nvim_open_win(output, false, { split = "right", win = math.max(vim.fn.bufwinid(test), 0) })
      vim.bo[output].filetype = "mlir"
    end

    vim.bo[output].modifiable = true
    vim.api.nvim_buf_set_lines(output, 0, -1, false, vim.split(ran.output, "\r?\n", { trimempty = true }))
    vim.bo[output].modifiable = false
  end)
end

---@param buffer integer
---@param line integer?
function M.run(buffer, line)
  request(buffer, line, "run", function(ran, test, client)
    report(ran, test, client)
    if output_buffer(test) then
      M.output(test, line)
    end
  end)
end

--- The edits go into the buffer, where the user can read and undo them.
---@param buffer integer
---@param line integer?
function M.update(buffer, line)
  request(buffer, line, "update", function(ran, test, client)
    if ran.version ~= vim.lsp.util.buf_versions[test] then
      return vim.notify("The file has changed while its test ran, so it is not updated.", vim.log.levels.WARN)
    end

    vim.lsp.util.apply_text_edits(ran.edits, test, client.offset_encoding)
    report(ran, test, client)
  end)
end

return M
