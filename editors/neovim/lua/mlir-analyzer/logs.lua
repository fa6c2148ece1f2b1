-- The commands for pass logs. Each works in a log, in its list of passes, in a dump and in the diff of a pass.

local diff = require("mlir-analyzer.logs.diff")
local marks = require("mlir-analyzer.logs.marks")
local views = require("mlir-analyzer.views")

local M = {}

local LIST_NAME = "mlir-log://passes"
local namespace = vim.api.nvim_create_namespace("mlir-analyzer.passes")

--- A log, and perhaps a place in it. With a `dump`, the position counts from that dump's header.
---@class mlir.Place
---@field uri string
---@field dump integer?
---@field position lsp.Position?

--- For each of our own buffers, what a position in it means.
---@type table<integer, fun(position: lsp.Position): mlir.Place>
local places = {}

--- The dumps before and after the one in the diff.
---@type { previous: integer?, next: integer? }
local neighbours = {}

---@param path string? A log or a tree of dumps that need not be open.
---@return mlir.Place
local function place_at_cursor(path)
  if path then
    return { uri = views.uri_of(path) }
  end

  local position = { line = vim.fn.line(".") - 1, character = vim.fn.charcol(".") - 1 }
  local own = places[vim.api.nvim_get_current_buf()]
  return own and own(position) or { uri = views.uri_of(), position = position }
end

---@param uri string
---@param dump integer
---@param line integer?
---@return mlir.Place
local function place_in_dump(uri, dump, line)
  return { uri = uri, dump = dump, position = line and { line = line, character = 0 } }
end

---@param dump mlir.Dump
---@return string
local function numbered(dump)
  return ("%d. %s"):format(dump.index + 1, dump.title)
end

---@param place mlir.Place
local function show_changes(place)
  views.request("mlir/changes", place, function(changes)
    local dump = changes.dump
    local line = place.dump and place.position and place.position.line
    diff.show(("%s · %s"):format(numbered(dump), dump.summary), changes, line)

    neighbours = { previous = tonumber(changes.previous), next = tonumber(changes.next) }
    places[vim.fn.bufadd(diff.BEFORE)] = function()
      return place_in_dump(place.uri, dump.index)
    end
    places[vim.api.nvim_get_current_buf()] = function(position)
      return place_in_dump(place.uri, dump.index, changes.lines[position.line + 1])
    end
  end)
end

---@param uri string
---@param rows { dump: mlir.Dump, text: string, line: integer? }[]
---@param current integer?
local function show_list(uri, rows, current)
  local lines = vim.tbl_map(function(row)
    return ("%s  %s"):format(numbered(row.dump), row.text)
  end, rows)
  local buffer = views.buffer(LIST_NAME, lines)

  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for index, row in ipairs(rows) do
    local mark = { end_col = #lines[index], hl_group = marks.highlight_of(row.dump) }
    vim.api.nvim_buf_set_extmark(buffer, namespace, index - 1, #numbered(row.dump), mark)
  end

  places[buffer] = function(position)
    local row = rows[position.line + 1]
    return row and place_in_dump(uri, row.dump.index, row.line) or { uri = uri }
  end
  vim.keymap.set("n", "<CR>", "<Cmd>MlirChanges<CR>", { buffer = buffer })
  vim.keymap.set("n", "o", "<Cmd>MlirDump<CR>", { buffer = buffer })

  views.show(buffer, current)
  vim.wo[0][0].wrap = false
end

---@param path string?
function M.list_passes(path)
  local place = place_at_cursor(path)

  views.request("mlir/log", place, function(log)
    local rows = vim.tbl_map(function(dump)
      return { dump = dump, text = dump.summary }
    end, log.dumps)
    show_list(place.uri, rows, tonumber(log.current))
  end)
end

function M.show_changes()
  show_changes(place_at_cursor())
end

--- Outside the diff, the first step opens it.
---@param direction "previous"|"next"
function M.step(direction)
  local place = place_at_cursor()

  if not vim.list_contains({ diff.BEFORE, diff.AFTER }, vim.api.nvim_buf_get_name(0)) or not place.dump then
    show_changes(place)
  elseif neighbours[direction] then
    show_changes(place_in_dump(place.uri, neighbours[direction]))
  else
    vim.notify(("No %s pass changes this code"):format(direction == "next" and "later" or "earlier"))
  end
end

function M.follow()
  local place = place_at_cursor()

  views.request("mlir/follow", place, function(steps)
    local rows = vim.tbl_map(function(step)
      return { dump = step.dump, line = step.line, text = ("%s: %s"):format(step.event, step.text) }
    end, steps)
    show_list(place.uri, rows)
  end)
end

---@param path string?
function M.go_to_first_error(path)
  views.request("mlir/firstError", place_at_cursor(path), function(error, server)
    if type(error) ~= "table" then
      return vim.notify("The log shows no error")
    end

    -- A log that was only named may be too large to open.
    if not path then
      vim.lsp.util.show_document(error.location, server.offset_encoding, { reuse_win = true })
    end
    vim.notify((type(error.dump) == "table" and numbered(error.dump) .. ": " or "") .. error.message)
  end)
end

---@param path string? The file to write the dump to. Without one, it is only shown.
---@param may_overwrite boolean
function M.open_dump(path, may_overwrite)
  local place = place_at_cursor()
  local target = path and vim.uri_to_fname(views.uri_of(path))
  if target and not may_overwrite and vim.uv.fs_stat(target) then
    return vim.notify(path .. " exists; add ! to overwrite it", vim.log.levels.ERROR)
  end

  views.request("mlir/dump", place, function(answer, server)
    if target then
      vim.fn.writefile(vim.split(answer.text, "\n"), target, "b")
      return vim.cmd.split({ target, magic = { file = false } })
    end

    local dump = answer.dump
    local name = ("%s/%d-%s.mlir"):format(place.uri, dump.index + 1, (dump.pass:gsub("[^%w-]", "_")))
    places[views.show_ir(name, answer.text, server, answer.line)] = function(position)
      return { uri = place.uri, dump = dump.index, position = position }
    end
  end)
end

--- Compares the file with the current one.
---@param older string
function M.compare(older)
  local title = vim.fn.expand("%:t")

  views.request("mlir/compare", { old = views.uri_of(older), new = views.uri_of() }, function(answer)
    diff.show(title, answer)
    places[vim.fn.bufadd(diff.BEFORE)] = nil
    places[vim.fn.bufadd(diff.AFTER)] = nil
  end)
end

return M
