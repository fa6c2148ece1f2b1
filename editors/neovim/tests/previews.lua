-- When the preview opens, when it goes, and what it leaves behind.

local user = require("user")
local step = user.step

local M = {}

local ESCAPES = [[
func.func @escapes(%slots: memref<memref<f32>>) {
  %first = memref.alloc() : memref<f32>
  memref.store %first, %slots[] : memref<memref<f32>>
  %second = memref.alloc() : memref<f32>
  memref.store %second, %slots[] : memref<memref<f32>>
  return
}]]

local function window_state()
  local state = { closed_fold = vim.fn.foldclosed("$") }
  for _, name in ipairs({ "diff", "scrollbind", "cursorbind", "wrap", "foldmethod", "foldenable", "foldcolumn" }) do
    state[name] = vim.wo[name]
  end
  return state
end

local function close_preview()
  vim.api.nvim_win_close(vim.fn.bufwinid(user.preview()), false)
end

--- Each way to end a preview. It leaves the cursor in a window of the previewed file.
local ENDINGS = {
  ["closing it"] = close_preview,
  [":only"] = vim.cmd.only,
  ["editing another file"] = function()
    vim.cmd.enew()
    user.wait_for("it to close", function()
      return not user.preview()
    end)
    vim.cmd("buffer #")
  end,
  ["editing another file after a :split"] = function()
    vim.cmd("split | wincmd p | enew")
    user.wait_for("it to close", function()
      return not user.preview()
    end)
    vim.cmd("buffer # | only")
  end,
  ["closing it after a :split"] = function()
    vim.cmd.split()
    close_preview()
    vim.cmd.only()
  end,
}

function M.run(tour)
  step("the preview names its pass, follows typing, and does not apply while out of date", function()
    user.open("follows.mlir", tour)
    user.edit_and_save("saved")
    user.wait_for_preview("// saved")
    assert(vim.endswith(vim.api.nvim_buf_get_name(user.preview()), "follows.mlir after --fold"))

    user.edit("unsaved")
    user.wait_for_preview("// unsaved")

    user.edit("just typed")
    vim.cmd("MlirApply")
    user.wait_for_message("out of date")
    assert(user.has("arith.muli"))
  end)

  step("once closed, it neither applies nor comes back until it is asked for", function()
    close_preview()
    user.edit_and_save("after closing")
    user.assert_no_preview()
    vim.cmd("MlirApply")
    user.wait_for_message("No preview is in view")
    assert(user.has("arith.muli"))

    vim.cmd("MlirPreview")
    user.wait_for_preview("// after closing")
    close_preview()
  end)

  for name, finish in vim.spairs(ENDINGS) do
    step("the window's options and folds are as before after " .. name, function()
      user.open("options.mlir", tour)
      vim.cmd("setlocal foldmethod=manual foldlevel=0 | $-3,$fold")
      local before = window_state()

      vim.cmd("silent write")
      user.wait_for_preview("arith.constant 42")
      finish()
      assert(vim.deep_equal(window_state(), before), vim.inspect(window_state()))
      assert(#vim.api.nvim_list_wins() == 1)
    end)
  end

  step("quitting the file's window closes the preview too", function()
    vim.cmd.tabnew()
    user.open("quits.mlir", tour)
    vim.cmd("silent write")
    user.wait_for_preview("arith.constant 42")
    vim.cmd.quit()
    assert(#vim.api.nvim_list_wins() == 1)
  end)

  step("a file with a RUN line gets none unless it is asked for", function()
    user.open("test.mlir", "// RUN: mlir-opt %s\n" .. tour)
    user.edit_and_save("a test")
    user.assert_no_preview()

    vim.cmd("MlirPreview")
    user.wait_for_preview("// a test")
    close_preview()
  end)

  step("each note is a line of the message and an entry of the location list", function()
    user.open("escapes.mlir", ESCAPES)
    vim.cmd("MlirPreview buffer-deallocation")
    local lines = vim.split(user.wait_for_message("changes nothing"), "\n")
    assert(#lines == 3 and vim.startswith(lines[2], "Line 2: ") and vim.startswith(lines[3], "Line 4: "))

    vim.cmd("silent llast")
    assert(vim.fn.line(".") == 4)
  end)
end

return M
