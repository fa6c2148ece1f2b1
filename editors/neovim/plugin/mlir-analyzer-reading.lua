-- The commands for reading pass logs and whole models.

if vim.fn.has("nvim-0.11") == 0 then
  return
end

---@param name string
---@param options vim.api.keyset.user_command
---@param module string
---@param run fun(module: table, path: string?, has_bang: boolean)
local function command(name, options, module, run)
  options.complete = options.nargs and "file"

  vim.api.nvim_create_user_command(name, function(given)
    run(require("mlir-analyzer." .. module), given.fargs[1], given.bang)
  end, options)
end

command("MlirLog", { nargs = "?", desc = "List the passes of a log" }, "logs", function(logs, path)
  logs.list_passes(path)
end)
command("MlirChanges", { desc = "Show what this pass changed" }, "logs", function(logs)
  logs.show_changes()
end)
command("MlirNextPass", { desc = "Step to the next pass that changes this code" }, "logs", function(logs)
  logs.step("next")
end)
command("MlirPreviousPass", { desc = "Step to the previous pass that changes this code" }, "logs", function(logs)
  logs.step("previous")
end)
command("MlirFollow", { desc = "List the passes that change this op or symbol" }, "logs", function(logs)
  logs.follow()
end)
command("MlirFirstError", { nargs = "?", desc = "Find the first pass with an error" }, "logs", function(logs, path)
  logs.go_to_first_error(path)
end)
command("MlirDump", { nargs = "?", bang = true, desc = "Open or extract this dump" }, "logs", function(logs, ...)
  logs.open_dump(...)
end)
command("MlirCompare", { nargs = 1, desc = "Compare an older file with this one" }, "logs", function(logs, path)
  logs.compare(path)
end)

command("MlirSource", { desc = "Go to the source that this op's location names" }, "models", function(models)
  models.go_to_source()
end)
command("MlirStats", { desc = "Count the ops, bytes and operations of each function" }, "models", function(models)
  models.show_statistics()
end)
command("MlirWithoutConstants", { nargs = "?", desc = "View a file without weights" }, "models", function(models, path)
  models.show_without_constants(path)
end)

vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("mlir-analyzer.logs", {}),
  desc = "Summarize the dumps of a pass log",
  callback = function(event)
    local server = vim.lsp.get_client_by_id(event.data.client_id)
    if server and server.name == "mlir_analyzer" and require("mlir-analyzer.logs.detect").is_log(event.buf) then
      require("mlir-analyzer.logs.marks").attach(event.buf, server)
    end
  end,
})
