-- Runs, breaks, repairs and reruns a lit test, and works beside the compiler. It needs mlir-opt-22, FileCheck and lit.

local user = require("user")

local M = {}

local AWKWARD_NAME = [[it's "a" test]]

local function go_to(needle)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. needle, "c") > 0, needle)
end

local function replace(old, new)
  go_to(old)
  vim.api.nvim_set_current_line((vim.api.nvim_get_current_line():gsub(vim.pesc(old), (new:gsub("%%", "%%%%")))))
end

local function edit(path)
  vim.cmd("edit! " .. vim.fn.fnameescape(path))
  user.wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
end

local function diagnostic(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return found.code == code
  end)
end

--- A new repository in a folder with an awkward name, with the project's lit configuration if `has_lit`.
local function new_test(fixtures, has_lit)
  local folder = vim.fs.joinpath(vim.fn.tempname(), AWKWARD_NAME)
  for _, name in ipairs({ ".git", "test", "build/test" }) do
    vim.fn.mkdir(vim.fs.joinpath(folder, name), "p")
  end

  local text = user.read(fixtures .. "/sum.mlir")
  if has_lit then
    text = text:gsub("mlir%-opt", "%%project_opt")
    for _, name in ipairs({ "test/lit.cfg.py", "build/test/lit.site.cfg.py" }) do
      assert(vim.uv.fs_copyfile(vim.fs.joinpath(fixtures, "project", name), vim.fs.joinpath(folder, name)))
    end
  end

  local path = folder .. "/test/my sum.mlir"
  vim.fn.writefile(vim.split(text, "\n"), path)
  return path
end

local function break_and_repair(path)
  edit(path)
  vim.cmd("MlirTest!")
  user.wait_for_message("The test passes")

  replace("constant 3", "constant 4")
  vim.cmd("MlirTest")
  user.wait_for_message("The test fails")
  local listed = vim.fn.getqflist()
  assert(listed[1].lnum == 16 and listed[1].col == 16 and listed[1].bufnr == vim.fn.bufnr(), vim.inspect(listed))
  assert(vim.inspect(listed):find("arith.constant 6", 1, true))

  vim.cmd("MlirTestOutput")
  user.wait_for("the output", function()
    local output = vim.fn.bufnr("mlir-output")
    return output > 0 and user.has("constant 6", output) and not user.has("add_zero", output)
  end)

  vim.cmd("MlirTestUpdate")
  user.wait_for_message("The test is updated")
  assert(user.has("= arith.constant 6 : i32") and user.has("// CHECK-SAME: (%[[X:.*]]: i32)"), user.text())
  assert(#vim.fn.getqflist() == 0)

  vim.cmd("silent write | only | MlirTest!")
  user.wait_for_message("The test passes")
end

function M.run(fixtures)
  vim.lsp.config("mlir_analyzer", { settings = { ["mlir-analyzer"] = { opt = { offer = true } } } })

  local question
  vim.ui.select = function(choices, options, on_choice)
    question = { prompt = options.prompt, answer = on_choice, choices = choices }
  end

  user.step("a test under a lit configuration is run, broken, repaired and run again", function()
    break_and_repair(new_test(fixtures, true))
  end)

  user.step("the same without a configuration", function()
    break_and_repair(new_test(fixtures, false))
  end)

  user.step("the compiler of the RUN line checks the file once it is allowed", function()
    user.wait_for("the question", function()
      return question ~= nil
    end)
    assert(question.prompt:find("/mlir-opt", 1, true), question.prompt)

    replace("addi %x, %zero : i32", "addi %x, %zero : i64")
    vim.cmd("silent write")
    question.answer(question.choices[1], 1)
    user.wait_for("the compiler's error", function()
      return diagnostic("compiler") ~= nil
    end)
    assert(diagnostic("compiler").message:find("expects different type", 1, true))
  end)

  user.step("a quick fix makes the test expect that error", function()
    vim.lsp.buf.code_action({
      apply = true,
      filter = function(action)
        return action.title:find("expected-error", 1, true) ~= nil
      end,
    })
    user.wait_for("the expectation", function()
      return user.has("// expected-error @+1 {{use of value '%x' expects") and user.has("// expected-note @+1")
    end)
  end)

  user.step("a pass of the compiler is previewed on one chunk, and is not applied", function()
    local offered = vim.fn.getcompletion("MlirCompilerPreview convert-arith", "cmdline")
    assert(vim.list_contains(offered, "convert-arith-to-llvm"))

    go_to("@add_constants()")
    vim.cmd("MlirCompilerPreview convert-arith-to-llvm")
    user.wait_for_preview("llvm.mlir.constant")
    assert(user.has("arith.addi", vim.fn.bufnr("mlir-before")) and not user.has("add_zero", user.preview()))

    vim.cmd("MlirApply")
    user.wait_for_message("not applied")
    vim.cmd("bwipeout " .. user.preview())
    user.wait_for("both sides to close", function()
      return #vim.api.nvim_list_wins() == 1
    end)
  end)

  user.step("bytecode opens as text, and is written only if the text is valid", function()
    local path = vim.fn.tempname() .. ".mlirbc"
    local source = "func.func @f() -> i32 { %a = arith.constant 7 : i32 return %a : i32 }"
    assert(vim.system({ "mlir-opt-22", "--emit-bytecode", "-o", path }, { stdin = source }):wait().code == 0)
    local function printed()
      return vim.system({ "mlir-opt-22", path }):wait().stdout
    end

    vim.cmd.edit({ path, bang = true })
    user.wait_for_message("opt.path")
    vim.cmd("write!")
    user.wait_for_message("it is not written")

    vim.lsp.config("mlir_analyzer", { settings = { ["mlir-analyzer"] = { opt = { path = "mlir-opt-22" } } } })
    for _, client in ipairs(vim.lsp.get_clients()) do
      client:stop(true)
    end
    user.wait_for("the servers to stop", function()
      return #vim.lsp.get_clients() == 0
    end)

    vim.cmd("edit!")
    replace("constant 7", "constant 8")
    vim.cmd.write()
    assert(not vim.bo.modified and printed():find("constant 8", 1, true))

    replace("constant 8", "constant nine")
    pcall(vim.cmd.write)
    user.wait_for_message("is left as it was")
    assert(vim.bo.modified and printed():find("constant 8", 1, true))

    vim.cmd("bwipeout!")
    vim.lsp.config("mlir_analyzer", { settings = { ["mlir-analyzer"] = { opt = { path = "" } } } })
  end)
end

return M
