-- A second Neovim that has the whole repository as a package, as a plugin manager leaves it, and no configuration. Its
-- project has the server in a virtual environment.

local user = require("user")

local M = {}

--- Keeps the questions for the test to answer.
local INIT = [[
questions = {}
vim.ui.select = function(choices, options, on_choice)
  table.insert(questions, options.prompt)
  answer = function(index) on_choice(choices[index]) end
end
vim.api.nvim_create_autocmd("LspProgress", {
  callback = vim.schedule_wrap(function() busy = busy or require("mlir-analyzer.status").text():match(".*…") end),
})
]]

local channel

local function evaluate(expression)
  return vim.rpcrequest(channel, "nvim_exec_lua", "return " .. expression, {})
end

local function wait_until(expression)
  user.wait_for(expression, function()
    return evaluate(expression) == true
  end)
end

local function write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(vim.split(text, "\n"), path)
  vim.fn.setfperm(path, "rwx------")
end

function M.run(repository, server)
  local home = vim.fn.tempname()
  local project = home .. "/my project"
  local program = project .. "/.venv/bin/mlir-analyzer"
  local trace = home .. "/has-run"

  write(home .. "/config/nvim/init.lua", INIT)
  write(project .. "/mlir-analyzer.toml", "")
  write(project .. "/a.ttir", "func.func @f() -> i32 {\n  return %missing : i32\n}")
  write(program, ("#!/bin/sh\ntouch '%s'\nexec '%s' \"$@\""):format(trace, server))
  vim.fn.mkdir(home .. "/data/nvim/site/pack/all/start", "p")
  assert(vim.uv.fs_symlink(repository, home .. "/data/nvim/site/pack/all/start/mlir-analyzer"))

  local function start()
    local env = { XDG_CONFIG_HOME = home .. "/config", XDG_DATA_HOME = home .. "/data", XDG_STATE_HOME = home }
    env.PATH = vim.fs.dirname(server) .. ":" .. vim.env.PATH

    local command = { vim.v.progpath, "--embed", "--headless", "-n", project .. "/a.ttir" }
    channel = vim.fn.jobstart(command, { rpc = true, env = env })
  end

  user.step("the repository loads as a plugin, and a no leaves the project's server alone", function()
    start()
    wait_until("#questions == 1")
    assert(evaluate("questions[1]"):find(program, 1, true))
    assert(evaluate("require('mlir-analyzer.status').text()") == "mlir-analyzer: not running")

    evaluate("answer(1)")
    wait_until("#vim.diagnostic.get(0) == 1")
    assert(not vim.uv.fs_stat(trace))
    assert(evaluate("vim.bo.commentstring") == "// %s")
    assert(evaluate("require('mlir-analyzer.status').text()") == "mlir-analyzer")
  end)

  user.step("a later yes runs it", function()
    evaluate("vim.cmd('MlirChooseServer')")
    wait_until("#questions == 2")
    evaluate("answer(2)")
    wait_until("(vim.lsp.get_clients({ bufnr = 0 })[1] or {}).id == 2")
    assert(vim.uv.fs_stat(trace))
  end)

  user.step("the yes lasts", function()
    vim.fn.jobstop(channel)
    vim.fn.delete(trace)
    start()
    wait_until("#vim.diagnostic.get(0) == 1")
    assert(vim.uv.fs_stat(trace) and evaluate("#questions") == 0)
  end)

  user.step("the status tells when dialects load", function()
    local tblgen = home .. "/slow-tblgen"
    write(tblgen, "#!/bin/sh\nsleep 2")
    local settings = ("{ settings = { ['mlir-analyzer'] = { tblgen = { path = %q } } } }"):format(tblgen)
    evaluate(("vim.lsp.get_clients()[1]:notify('workspace/didChangeConfiguration', %s)"):format(settings))
    evaluate(("rawset(vim.lsp.get_clients()[1], 'settings', (%s).settings) and nil"):format(settings))

    write(project .. "/a.td", "")
    write(project .. "/mlir-analyzer.toml", 'dialects = ["a.td"]')
    wait_until("busy == 'mlir-analyzer: Loading dialects…'")
    wait_until("require('mlir-analyzer.status').text() == 'mlir-analyzer'")
  end)

  vim.fn.jobstop(channel)
end

return M
