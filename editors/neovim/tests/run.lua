-- Drives real Neovim: nvim --clean --headless -l editors/neovim/tests/run.lua SERVER [MODEL.mlir]
-- A model, if given, must be valid and have an op on floats.

local server, model = vim.fn.fnamemodify(assert(arg[1], "name the server"), ":p"), arg[2]
local plugin = vim.fn.fnamemodify(arg[0], ":p:h:h")
local folder = vim.fn.tempname()
vim.fn.mkdir(folder, "p")
vim.env.XDG_DATA_HOME = folder
vim.env.XDG_CACHE_HOME = folder
vim.env.XDG_CONFIG_HOME = folder
vim.o.swapfile = false
vim.opt.runtimepath:prepend(plugin)
vim.cmd("runtime! ftdetect/mlir.lua plugin/mlir-analyzer*.lua")
vim.lsp.config("mlir_analyzer", { cmd = { server }, settings = { ["mlir-analyzer"] = { opt = { offer = false } } } })

package.path = plugin .. "/tests/?.lua;" .. package.path
local user = require("user")
local step, wait_for, text, has = user.step, user.wait_for, user.text, user.has

local function go_to(needle)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. needle, "c") > 0, needle)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function hover(needle)
  go_to(needle)
  vim.lsp.buf.hover()
  local window
  wait_for("a hover", function()
    window = vim.b.lsp_floating_preview
    return window and vim.api.nvim_win_is_valid(window)
  end)
  local shown = text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return shown
end

local function act(needle, title, expected)
  go_to(needle)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
  wait_for(expected, function()
    return has(expected)
  end)
end

local tour = user.read(plugin .. "/../../examples/tour.mlir")
local file = folder .. "/tour.mlir"
vim.fn.writefile(vim.split(tour:gsub("%%six, %%seven", "%%six, %%sevn"), "\n"), file)

step("tree-sitter highlights and folds without the server", function()
  vim.cmd("MlirBuildParsers")
  vim.cmd.edit(file)
  go_to("arith.muli")
  vim.treesitter.get_parser():parse(true)
  assert(vim.list_contains(vim.treesitter.get_captures_at_cursor(), "function"))
  vim.cmd("setlocal foldmethod=expr foldexpr=v:lua.vim.treesitter.foldexpr() foldlevel=99")
  wait_for("a fold", function()
    return vim.fn.foldlevel(".") == 1
  end)
  assert(vim.treesitter.query.get("mlir", "indents"))
  assert(vim.filetype.match({ filename = "kernel.ttgir" }) == "mlir")
end)

step("indenting keeps a tidy file as it is", function()
  local before = text()
  vim.cmd("setlocal expandtab shiftwidth=2 | silent normal! gg=G")
  assert(text() == before, text())
end)

step("an error shows, and its quick fix mends it", function()
  wait_for("an error", function()
    return #errors() == 1
  end)
  assert(errors()[1].code == "undefined-value")
  act("%sevn", "Change to %seven", "%six, %seven")
  wait_for("no error", function()
    return #errors() == 0
  end)
end)

step("hover shows a folded value and dims", function()
  assert(hover("%answer ="):find("42"))
  assert(hover("%padded ="):find("13 × (dim(%t, 1) + 5)", 1, true))
end)

step("rename changes every mention", function()
  go_to("%answer =")
  vim.lsp.buf.rename("product")
  wait_for("the new name", function()
    return has("%product = arith.muli") and has("return %product")
  end)
end)

step("saving shows the preview without taking the focus, and it applies", function()
  local window = vim.api.nvim_get_current_win()
  vim.cmd("silent write")
  user.wait_for_preview("%product = arith.constant 42")
  assert(vim.api.nvim_get_current_win() == window and vim.wo.diff)
  vim.cmd("MlirApply")
  assert(has("%product = arith.constant 42") and has("// This comment survives"))
  assert(#vim.api.nvim_list_wins() == 1 and not vim.wo.diff)
end)

step("a preview of other passes outlasts a save, and closes once they change nothing", function()
  assert(vim.deep_equal(vim.fn.getcompletion("MlirPreview canon", "cmdline"), { "canonicalize" }))
  vim.cmd("MlirPreview buffer-deallocation")
  user.wait_for_preview("memref.dealloc")
  user.edit_and_save("kept")
  user.wait_for_preview("// kept")
  assert(has("memref.dealloc", user.preview()))

  act("%scratch =", "Place deallocations in @buffers", "memref.dealloc %scratch : memref<4xf32>\n  return")
  vim.cmd("silent write")
  wait_for("it to close", function()
    return not user.preview()
  end)
end)

step("a source action that does nothing says so", function()
  vim.lsp.buf.code_action({ apply = true, context = { only = { "source.mlir.upgrade" } } })
  user.wait_for_message("finds nothing to change")
end)

step("a rule is drawn after a separator", function()
  user.open("chunks.mlir", "func.func private @a()\n// -----\n// ------ is only a comment\n// ----- // with a note")
  vim.cmd("redraw")
  local ruled = vim.tbl_filter(function(row)
    return vim.fn.screenstring(row, 60) == "─"
  end, { 1, 2, 3, 4 })
  assert(vim.deep_equal(ruled, { 2, 4 }), vim.inspect(ruled))
end)

step("the help's tags are fresh", function()
  assert(vim.uv.fs_copyfile(plugin .. "/doc/mlir-analyzer.txt", folder .. "/mlir-analyzer.txt"))
  vim.cmd.helptags(folder)
  local is_fresh = vim.deep_equal(vim.fn.readfile(folder .. "/tags"), vim.fn.readfile(plugin .. "/doc/tags"))
  assert(is_fresh, "run :helptags editors/neovim/doc")
end)

step("checkhealth finds the server and the parsers", function()
  vim.cmd("silent checkhealth mlir-analyzer")
  wait_for("the report", function()
    return has("parsers are built")
  end)
  assert(not has("ERROR"), text())
  vim.cmd("bwipeout!")
end)

require("installed").run(plugin, server)
require("evaluate").run()
require("environment").run(vim.fn.fnamemodify(plugin, ":h:h"), server)
require("previews").run(tour)
require("project").run(plugin .. "/../../tests/dialect")
require("reading").run(plugin .. "/../../tests/reading/generate", hover)
require("specialize").run(plugin .. "/../../tests/models/scaled.mlir")
require("saving").run(server, "saved.mlir", tour)
require("lit").run(plugin .. "/../../tests/lit")

if model then
  require("saving").run(server, "model.mlir", user.read(model))

  step("a whole model answers hovers and shows a type error once it is typed", function()
    user.open("typed.mlir", user.read(model))
    assert(hover("arith.mulf %\\zs"):find("f32"))
    assert(#errors() == 0)
    vim.api.nvim_set_current_line((vim.api.nvim_get_current_line():gsub("f32", "f64")))
    wait_for("an error", function()
      return #errors() > 0
    end)
    assert(errors()[1].code == "type-mismatch")
  end)
end
