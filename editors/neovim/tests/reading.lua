-- Reads a pass log and a JAX export. It needs mlir-opt-22 and JAX, which print them.

local user = require("user")

local M = {}

local function go_to(needle)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. needle, "c") > 0, needle)
end

local function wait_for_text(needle)
  user.wait_for(needle, function()
    return user.has(needle)
  end)
end

local function wait_for_diff(title)
  user.wait_for("the diff of " .. title, function()
    return vim.wo.diff and vim.wo.winbar:find(title, 1, true) ~= nil
  end)
end

local function edit(path)
  vim.cmd("silent! tabonly! | silent! only!")
  vim.cmd.edit({ path, bang = true })
  user.wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
end

local function summaries()
  local namespace = vim.api.nvim_create_namespace("mlir-analyzer.logs")
  local marks
  user.wait_for("the summaries", function()
    marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
    return #marks > 0
  end)
  return vim.tbl_map(function(mark)
    return { line = mark[2] + 1, text = mark[4].virt_lines[1][1][1], highlight = mark[4].virt_lines[1][1][2] }
  end, marks)
end

local function read_logs(folder)
  user.step("a log is known by its text, has no errors, and folds its idle passes", function()
    edit(folder .. "/passes.log")
    local dumps = summaries()

    assert(dumps[2].text:find("+1 linalg.generic", 1, true) and vim.fn.foldclosed(dumps[2].line + 1) == -1)
    assert(dumps[3].text:find("unchanged") and vim.fn.foldclosed(dumps[3].line + 1) == dumps[3].line + 1)
    user.wait_for("the hints", function()
      return #vim.diagnostic.get(0) > 0
    end)
    assert(#vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 0)
  end)

  user.step("which pass changed this op?", function()
    go_to("tosa.sub")
    vim.cmd("MlirFollow")
    wait_for_text("6. After TosaToLinalg (tosa-to-linalg)  changes: ")

    go_to("TosaToLinalg")
    vim.cmd("normal \r")
    wait_for_diff("6. After TosaToLinalg")
    assert(vim.api.nvim_get_current_line():find("linalg.generic", 1, true))
  end)

  user.step("stepping skips idle passes, and a replaced op is one changed line", function()
    vim.cmd("normal ]p")
    wait_for_diff("7. After TosaToArith")
    local changed = vim.tbl_filter(function(line)
      return vim.fn.diff_hlID(line, 1) ~= 0
    end, vim.fn.range(1, vim.fn.line("$")))
    assert(#changed == 1 and vim.fn.line(".") == changed[1], vim.inspect(changed))

    vim.cmd("normal ]p")
    wait_for_diff("9. After OneShotBufferize")
    vim.cmd("normal [p")
    wait_for_diff("7. After TosaToArith")
    assert(#vim.api.nvim_list_tabpages() == 2)
  end)

  user.step("a dump is extracted, and compared with another file", function()
    vim.cmd.MlirDump(folder .. "/seventh.mlir")
    user.wait_for("the file", function()
      return vim.fn.expand("%:t") == "seventh.mlir"
    end)
    assert(user.has("arith.constant dense") and not user.has("Canonicalizer"))

    vim.cmd.MlirCompare(folder .. "/model.mlir")
    wait_for_diff("seventh.mlir")
  end)

  user.step("a tree of dumps is listed without being opened, and a dump opens with the server's help", function()
    edit(folder .. "/model.mlir")
    vim.cmd.MlirLog(folder .. "/tree")
    wait_for_text("9. After OneShotBufferize")

    go_to("4. After TosaToLinalg")
    vim.cmd("normal o")
    wait_for_text("arith.subf")
    go_to("arith.subf")
    vim.cmd("MlirSource")
    user.wait_for("the source", function()
      return vim.api.nvim_get_current_line():find("%residual = tosa.sub", 1, true) ~= nil
    end)
  end)

  user.step("a failed pass stands out, and its error is found", function()
    edit(folder .. "/failed.txt")
    local failed = summaries()[3]
    assert(failed.text:find("FAILED") and failed.highlight == "ErrorMsg")

    vim.cmd("MlirFirstError")
    assert(user.wait_for_message("op was not bufferized"):find("3. After OneShotBufferize", 1, true))
    assert(vim.api.nvim_get_current_line():find("model.mlir:2:", 1, true))
  end)
end

local function read_export(folder, hover)
  user.step("which Python line made it?", function()
    edit(folder .. "/export.mlir")
    local shown = hover("stablehlo.dot_general")
    assert(shown:find("model.py:11", 1, true) and shown:find("model.py:15", 1, true), shown)

    vim.cmd("MlirSource")
    user.wait_for("the source", function()
      return vim.api.nvim_get_current_line() == "    return x @ weights"
    end)
  end)

  user.step("what takes the memory?", function()
    edit(folder .. "/export.mlir")
    assert(hover("@main"):find("128.0 KiB in `%0: tensor<64x512xf32>`", 1, true))

    vim.cmd("MlirStats")
    wait_for_text("Parameters: 32.0 KiB")
  end)

  user.step("the view has no large constants", function()
    edit(folder .. "/export.mlir")
    local line_count = vim.fn.line("$")

    vim.cmd("MlirWithoutConstants")
    wait_for_text("dense_resource<__elided__>")
    assert(vim.fn.line("$") == line_count and not vim.bo.modifiable and #user.text() < 5000)
    vim.cmd.close()
  end)
end

function M.run(generator, hover)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder, "p")
  local generated = vim.system({ generator, folder }):wait()
  assert(generated.code == 0, generated.stderr)

  read_logs(folder)
  read_export(folder, hover)
end

return M
