//! Files that are not open, and many that are.

use super::{TEXT, open};
use serde_json::{Value, json};
use xtask::Client;

fn symbol_names(client: &mut Client, query: &str) -> Vec<String> {
    let symbols = client.request("workspace/symbol", json!({"query": query})).unwrap();
    symbols.as_array().unwrap().iter().map(|symbol| symbol["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn symbols_cover_files_that_are_not_open() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("a.mlir", "func.func private @conv()\nfunc.func private @other()\n");
    write("b.mlir", "my.func @convert() {\n}\n");
    write("hidden.mlir", "func.func private @conv_hidden()\n");
    write(".ignore", "hidden.mlir\n");

    let mut client = open(json!({}), TEXT);
    let root = format!("file://{}", folder.path().display());
    let event = json!({"added": [{"uri": root, "name": "root"}], "removed": []});
    client.notify("workspace/didChangeWorkspaceFolders", json!({"event": event})).unwrap();
    assert_eq!(symbol_names(&mut client, "conv"), ["@conv", "@convert"]);

    // A file that changes is read again, and the text of an open one wins over that on disk.
    write("b.mlir", "my.func @converse_longer() {\n}\n");
    let document =
        json!({"uri": format!("{root}/a.mlir"), "languageId": "mlir", "version": 1, "text": "my.func @conv2()"});
    client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    assert_eq!(symbol_names(&mut client, "conv"), ["@conv2", "@converse_longer"]);
}

/// More documents than there are threads and intern scopes. They have the same names, which closing must not free.
#[test]
fn closing_documents_leaves_the_others_whole() {
    let mut client = open(json!({}), TEXT);
    let identifier = |number: usize| json!({"uri": format!("untitled:{number}")});

    for number in 0..150 {
        let text = TEXT.replace("%two", &format!("%two{}", number % 7)).replace("i32", "i37");
        let document = json!({"uri": identifier(number)["uri"], "languageId": "mlir", "version": 1, "text": text});
        client.notify("textDocument/didOpen", json!({"textDocument": document})).unwrap();
    }
    for number in (0..150).filter(|number| number % 10 != 9) {
        client.notify("textDocument/didClose", json!({"textDocument": identifier(number)})).unwrap();
    }

    for number in (9..150).step_by(10) {
        let place = json!({"textDocument": identifier(number), "position": {"line": 1, "character": 4}});
        let hover: Value = client.request("textDocument/hover", place).unwrap();
        let text = hover["contents"].to_string();
        assert!(text.contains(&format!("%two{}", number % 7)) && text.contains("i37"), "{text}");
    }
}
