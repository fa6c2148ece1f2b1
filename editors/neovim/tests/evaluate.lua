-- Evaluate, from its lens and from its command.

local user = require("user")

local M = {}

local example = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h") .. "/../../../examples/evaluate.mlir"
local namespace = vim.api.nvim_create_namespace("mlir-analyzer.evaluate")

--- The line as it stands on the screen, with the values in it.
local function on_screen(row)
  vim.cmd.redraw()
  local screen_row = vim.fn.screenpos(0, row, 1).row
  local cells = {}
  for column = 1, vim.o.columns do
    cells[column] = vim.fn.screenstring(screen_row, column)
  end
  return vim.trim(table.concat(cells))
end

local function assert_shows(row, text)
  assert(on_screen(row):find(text, 1, true), on_screen(row))
end

--- Gives a list that will hold the questions.
local function answer_with(answer)
  local questions = {}
  vim.ui.input = function(options, on_answer)
    table.insert(questions, options)
    on_answer(answer)
  end
  return questions
end

local function has_values()
  return #vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {}) > 0
end

function M.run()
  local columns = vim.o.columns
  vim.o.columns = 200
  user.open("evaluate.mlir", user.read(example))

  user.step("the lens above a function asks for its arguments, and shows every value", function()
    local client = vim.lsp.get_clients({ bufnr = 0 })[1]
    local params = { textDocument = { uri = vim.uri_from_bufnr(0) } }
    local lens = client:request_sync("textDocument/codeLens", params, 60000, 0).result[1]
    assert(lens.command.title == "Evaluate" and lens.range.start.line == 2)

    local questions = answer_with("[3, 5, 10]")
    client:exec_cmd(lens.command, { bufnr = vim.api.nvim_get_current_buf() })
    user.wait_for_message("@mean returns 6 : i32")

    assert(questions[1].prompt == "@mean %values: tensor<?xi32> = " and questions[1].default == "[1, 1]")
    assert_shows(3, "@mean(%values ↦ [3, 5, 10]: tensor")
    assert_shows(8, "%totals:2 #0 ↦ 18 #1 ↦ 3 = scf.for %i ↦ 0, 1, 2 = %c0")
    assert_shows(10, "%next ↦ 3, 8, 18 = arith.addi")
  end)

  user.step("the command offers the last arguments again, and shows where a run stops", function()
    local questions = answer_with("[]")
    vim.fn.cursor(10, 1)
    vim.cmd("MlirEvaluate")
    user.wait_for_message("@mean stops on line 15")

    assert(questions[1].default == "[3, 5, 10]")
    assert_shows(15, "`arith.divsi` divides by zero")
    assert_shows(10, "%next = arith.addi")
  end)

  user.step("an edit clears the values", function()
    user.edit("later")
    assert(not has_values())
  end)

  user.step("a wrong argument is named", function()
    answer_with("[1.5]")
    vim.cmd("MlirEvaluate")
    user.wait_for_message("`[1.5]` is no value for `%values: tensor<?xi32>`")
  end)

  user.step("a function without parameters runs at once, and the command with ! clears", function()
    local questions = answer_with(nil)
    vim.fn.cursor(23, 1)
    vim.cmd("MlirEvaluate")
    user.wait_for_message("@main returns 42 : i32")
    assert(#questions == 0 and has_values())

    vim.cmd("MlirEvaluate!")
    assert(not has_values())
  end)

  vim.cmd("bwipeout!")
  vim.o.columns = columns
end

return M
