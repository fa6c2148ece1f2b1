-- The server in a project's virtual environment. It comes with the project, so it runs only after the user's yes.

local M = {}

local ENVIRONMENTS = { ".venv", "venv" }
local PROGRAM = vim.fn.has("win32") == 1 and "Scripts/mlir-analyzer.exe" or "bin/mlir-analyzer"

--- A picker selects the first, and a stray key must not run anything.
local CHOICES = { "No", "Yes, run it" }

--- For each question that is open, those who wait for its answer.
---@type table<string, fun()[]>
local waiting = {}

--- The questions that were closed without an answer. They come again in the next session.
---@type table<string, boolean>
local dismissed = {}

--- It lies outside every project.
---@return string
local function answers_path()
  return vim.fs.joinpath(vim.fn.stdpath("state"), "mlir-analyzer-servers.json")
end

--- Whether each program may run, by its full path. A file that cannot be read allows nothing.
---@return table<string, boolean>
local function answers()
  local is_read, decoded = pcall(function()
    return vim.json.decode(table.concat(vim.fn.readfile(answers_path())))
  end)
  return is_read and type(decoded) == "table" and decoded or {}
end

---@param program string
---@param is_allowed boolean
local function remember(program, is_allowed)
  local all = answers()
  all[program] = is_allowed

  vim.fn.mkdir(vim.fs.dirname(answers_path()), "p")
  vim.fn.writefile({ vim.json.encode(all) }, answers_path())
end

--- The server in the nearest environment that has one.
---@param root string? the project's folder, by default the current one
---@return string?
function M.find(root)
  local inside = vim.fs.joinpath(root or vim.fn.getcwd(), ENVIRONMENTS[1])

  for folder in vim.fs.parents(inside) do
    for _, environment in ipairs(ENVIRONMENTS) do
      local program = vim.fs.joinpath(folder, environment, PROGRAM)
      if vim.fn.executable(program) == 1 then
        return program
      end
    end
  end
end

---@param program string
---@return boolean
function M.is_allowed(program)
  return answers()[program] == true
end

---@param program string
---@return boolean
function M.is_decided(program)
  return dismissed[program] or answers()[program] ~= nil
end

--- Several files that open at once share one question.
---@param program string
---@param on_answer fun()
function M.ask(program, on_answer)
  if waiting[program] then
    return table.insert(waiting[program], on_answer)
  end
  waiting[program] = { on_answer }

  ---@param choice string?
  local function on_choice(choice)
    local callbacks = waiting[program]
    waiting[program] = nil

    if choice then
      remember(program, choice == CHOICES[2])
    else
      dismissed[program] = true
    end
    for _, callback in ipairs(callbacks) do
      callback()
    end
  end

  -- The file is still being opened.
  vim.schedule(function()
    local prompt = ("Run this project's own server, %s?"):format(vim.fn.strtrans(program))
    vim.ui.select(CHOICES, { prompt = prompt }, on_choice)
  end)
end

return M
