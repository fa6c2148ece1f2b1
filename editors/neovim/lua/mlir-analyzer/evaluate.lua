-- Runs a function on arguments that the user gives, and shows every value beside its name until the next edit.

local M = {}

local namespace = vim.api.nvim_create_namespace("mlir-analyzer.evaluate")

---@class mlir.Signature The answer to `mlir/parameters`.
---@field name string
---@field parameters { name: string, type: string, example: string }[]

---@class mlir.Evaluation The answer to `mlir/evaluate`.
---@field values { position: lsp.Position, text: string }[]
---@field results string[]
---@field output string
---@field stop? { range: lsp.Range, message: string }

--- The last answer for each parameter, which is offered again.
---@type table<string, string>
local answers = {}

--- Cancels the run whose answer is awaited.
---@type fun()?
local cancel

---@param buffer integer
local function remove_values(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

--- Also ends a run that is still going.
---@param buffer integer
function M.clear(buffer)
  if cancel then
    cancel()
  end
  remove_values(buffer)
end

--- Asks for one argument after another. Nothing follows if the user cancels.
---@param buffer integer
---@param signature mlir.Signature
---@param given string[]
---@param on_done fun(arguments: string[])
local function ask_for_arguments(buffer, signature, given, on_done)
  local parameter = signature.parameters[#given + 1]
  if not parameter then
    return on_done(given)
  end

  local prompt = ("%s %s: %s = "):format(signature.name, parameter.name, parameter.type)
  local key = buffer .. prompt
  vim.ui.input({ prompt = prompt, default = answers[key] or parameter.example }, function(answer)
    if answer then
      answers[key] = answer
      ask_for_arguments(buffer, signature, vim.list_extend(given, { answer }), on_done)
    end
  end)
end

---@param client vim.lsp.Client
---@param buffer integer
---@param name string
---@param evaluation mlir.Evaluation
local function show(client, buffer, name, evaluation)
  vim.api.nvim_set_hl(0, "MlirValue", { link = "DiagnosticVirtualTextInfo", default = true })

  for _, value in ipairs(evaluation.values) do
    local row = value.position.line
    local line = vim.api.nvim_buf_get_lines(buffer, row, row + 1, true)[1]
    local column = vim.str_byteindex(line, client.offset_encoding, value.position.character, false)

    local options = { virt_text = { { " " .. value.text, "MlirValue" } }, virt_text_pos = "inline" }
    vim.api.nvim_buf_set_extmark(buffer, namespace, row, column, options)
  end

  vim.api.nvim_buf_attach(buffer, false, {
    on_lines = function()
      remove_values(buffer)
      return true
    end,
    on_reload = function()
      remove_values(buffer)
    end,
  })

  local stop = evaluation.stop
  if not stop then
    local results = #evaluation.results > 0 and table.concat(evaluation.results, ", ") or "nothing"
    return vim.notify(("%s%s returns %s"):format(evaluation.output, name, results))
  end

  local row = stop.range.start.line
  vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, { virt_text = { { stop.message, "DiagnosticError" } } })
  vim.notify(("%s%s stops on line %d: %s"):format(evaluation.output, name, row + 1, stop.message), vim.log.levels.WARN)
end

---@param client vim.lsp.Client
---@param buffer integer
---@param name string
---@param params table
local function evaluate(client, buffer, name, params)
  M.clear(buffer)
  local tick = vim.b[buffer].changedtick
  local is_wanted = true

  local _, id = client:request("mlir/evaluate", params, function(failure, evaluation)
    if not is_wanted then
      return
    end

    cancel = nil
    if failure then
      vim.notify(failure.message, vim.log.levels.ERROR)
    elseif vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
      show(client, buffer, name, evaluation)
    end
  end, buffer)

  cancel = function()
    is_wanted, cancel = false, nil
    if id then
      client:cancel_request(id)
    end
  end
end

---@param buffer integer
---@param line integer Any line of the function, counted from 0.
function M.run(buffer, line)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = "mlir_analyzer" })[1]
  if not client then
    return vim.notify("mlir-analyzer is not running for this buffer", vim.log.levels.WARN)
  end

  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, line = line }
  client:request("mlir/parameters", params, function(failure, signature)
    if failure then
      return vim.notify(failure.message, vim.log.levels.ERROR)
    end

    ask_for_arguments(buffer, signature, {}, function(arguments)
      evaluate(client, buffer, signature.name, vim.tbl_extend("error", params, { arguments = arguments }))
    end)
  end, buffer)
end

return M
