-- A second Neovim, set up as the manual says and driven by keys, which a script cannot send to its own.

local user = require("user")

local M = {}

local START = "func.func private @sum_all(i32) -> i32\n\n"

local WRITTEN = [[
func.func @sum(%count: index, %term: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %total = scf.for %i = %zero to %count step %one iter_args(%partial = %term) -> (i32) {
    %next = arith.addi %partial, %term : i32
    scf.yield %next : i32
  }
  return %total : i32
}]]

--- A quick typist's time from one key to the next.
local KEY_DELAY_MS = 60

local OFFER_TIMEOUT_MS = 20000

--- The channel of the second Neovim.
local channel

local function evaluate(expression)
  return vim.rpcrequest(channel, "nvim_exec_lua", "return " .. expression, {})
end

local function press(key)
  vim.rpcrequest(channel, "nvim_input", key)
  vim.wait(KEY_DELAY_MS)
end

local function type_in(text)
  for character in text:gmatch(".") do
    press(character)
  end
end

local function first_offer()
  return evaluate("vim.fn.pumvisible() == 1 and vim.fn.complete_info({ 'matches' }).matches[1].abbr")
end

local function take(typed, label)
  type_in(typed)
  -- Only a trigger character opens the list by itself.
  if not typed:find("[%%.]%a*$") then
    press("<C-x><C-o>")
  end

  local is_offered = vim.wait(OFFER_TIMEOUT_MS, function()
    return first_offer() == label
  end)
  local line = evaluate("vim.api.nvim_get_current_line()")
  assert(is_offered, ("the first offer in `%s` is %s, not %s"):format(line, first_offer(), label))
  press("<C-y>")
end

local function fill(typed, label)
  take(typed, label)
  press("<Tab>")
end

local function define(text)
  type_in(text)
  press("<Tab>")
end

local function start(plugin, server, path)
  local installation = ("vim.opt.runtimepath:append(%q)"):format(plugin)
  local completion = user.read(plugin .. "/doc/mlir-analyzer.txt"):match("|lsp%-completion|: >lua\n(.-)\n<")
  local indentation = "vim.cmd('set shiftwidth=2 expandtab')"

  local init = vim.fn.tempname() .. ".lua"
  vim.fn.writefile({ installation, indentation, unpack(vim.split(completion, "\n")) }, init)

  local command = { vim.v.progpath, "--clean", "--embed", "--headless", "-n", "-u", init, path }
  channel = vim.fn.jobstart(command, { rpc = true, env = { PATH = vim.fs.dirname(server) .. ":" .. vim.env.PATH } })
  user.wait_for("the server", function()
    return evaluate("#vim.lsp.get_clients({ bufnr = 0 })") > 0
  end)
end

local function write_function()
  press("G")
  press("i")
  take("func.f", "func.func")
  define("@sum")
  define("%count: index, %term: i32")
  fill("i3", "i32")

  for _, constant in ipairs({ { "%zero", "0" }, { "%one", "1" } }) do
    take(constant[1] .. " = arith.", "arith.constant")
    define(constant[2])
    fill("ind", "index")
    press("<CR>")
  end

  take("%total = scf.f", "scf.for")
  define("%i")
  fill("%z", "%zero")
  fill("%c", "%count")
  fill("%o", "%one")
  define("%partial")
  fill("%t", "%term")
  fill("i3", "i32")

  take("%next = arith.add", "arith.addi")
  fill("%p", "%partial")
  fill("%t", "%term")
  fill("i3", "i32")
  press("<CR>")
  fill("scf.y", "scf.yield")

  press("<Esc>")
  type_in("jo")
  fill("ret", "return")
  press("<Esc>")
end

function M.run(plugin, server)
  local path = vim.fn.tempname() .. ".mlir"
  vim.fn.writefile(vim.split(START, "\n"), path)
  start(plugin, server, path)

  user.step("a function is written key by key from the first offers", function()
    write_function()
    type_in(":write\r")
    user.wait_for("the save", function()
      return not evaluate("vim.bo.modified")
    end)
    assert(user.read(path) == START .. WRITTEN, user.read(path))
  end)

  user.step("the help opens", function()
    vim.rpcrequest(channel, "nvim_command", "help mlir-analyzer")
    assert(evaluate("vim.fn.expand('%:t')") == "mlir-analyzer.txt")
  end)

  vim.fn.jobstop(channel)
end

return M
