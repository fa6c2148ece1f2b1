-- Picks the passes of the user's compiler that a preview shows.

local preview = require("mlir-analyzer.preview")

local M = {}

--- Completion waits this long for the compiler's `--help`.
local PATIENCE_MS = 5000

---@return { name: string, summary: string }[]? passes
---@return string? failure
local function passes()
  local source = preview.current_source()
  local client = vim.lsp.get_clients({ bufnr = source, name = "mlir_analyzer" })[1]
  local params = { textDocument = { uri = vim.uri_from_bufnr(source) } }

  local answer = client and client:request_sync("mlir/passes", params, PATIENCE_MS, source)
  if not answer or answer.err then
    return nil, answer and answer.err.message or "mlir-analyzer does not answer; see :checkhealth mlir-analyzer"
  end
  if type(answer.result.program) ~= "string" then
    return nil, "This needs your compiler; see :help mlir-analyzer-compiler"
  end
  return answer.result.passes
end

---@param pipeline string Passes as the compiler's command line has them. If it is empty, the user picks one.
---@param line integer? A line of the one chunk to take.
function M.show(pipeline, line)
  if pipeline ~= "" then
    return preview.show({ passes = { pipeline }, compiler = true, line = line })
  end

  local all, failure = passes()
  if not all then
    return vim.notify(assert(failure), vim.log.levels.WARN)
  end

  vim.ui.select(all, {
    prompt = "The pass to preview",
    format_item = function(pass)
      return pass.name .. "  " .. pass.summary
    end,
  }, function(pass)
    if pass then
      M.show(pass.name, line)
    end
  end)
end

---@param typed string
---@return string[]
function M.complete_pass(typed)
  local dashes, start = typed:match("^(%-*)(.*)")
  local names = vim.iter(passes() or {}):map(function(pass)
    return vim.startswith(pass.name, start) and dashes .. pass.name or nil
  end)
  return names:totable()
end

return M
