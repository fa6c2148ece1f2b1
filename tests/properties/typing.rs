//! Edits where random places seldom fall: at the top level, in headers, in aliases and at the ends of a file.

use ide::{Change, Document, Encoding, ParseBudget, TextRange};
use proptest::prelude::{Strategy, any, prop};
use proptest::sample::{Index, select};

const ALIASES: &str = "#shift = affine_map<(i) -> (i + 1)>\n!number = i32\n#both = [#shift, !number]\n";
const MODULE: &str = r#"module @outer {
  func.func @typed(%buffer: memref<?xi32> loc(#here), %at: index) -> !number {
    %next = affine.apply #shift(%at)
    %loaded = memref.load %buffer[%next] {note = #both} : memref<?xi32> loc(#there)
    memref.dealloc %buffer : memref<?xi32>
    %size = memref.dim %buffer, %at : memref<?xi32>
    cf.br ^end(%loaded : i32)
  ^end(%result: i32):
    return %result : i32
  } loc(#here)
  func.func @caller(%buffer: memref<?xi32>, %at: index) {
    %result = call @typed(%buffer, %at) : (memref<?xi32>, index) -> i32
    return
  }
} loc(#there)
#here = loc("a.py":1:2)
#there = loc(callsite(#here at #here))
"#;

/// An edit starts at one of these, or right after it.
const ANCHORS: &[&str] =
    &["func.func", "module", "(%", ") ", " {\n", "}", "\n", "\n#", "#", "!", " = ", ")>", "@", "^", ": ", "loc("];

const TYPED: &[&str] = &[
    "",
    "",
    "x",
    " ",
    "\n",
    "// note\n",
    "func.func @g() { return }\n",
    "%added: i1, ",
    "%at: index, ",
    "%next: index, ",
    "#added = 1\n",
    "#here = 2\n",
    "!number = f32\n",
    " * 1",
    " + 2",
    "private ",
    "attributes {a} ",
    " loc(#here)",
    "^new:\n",
    "{-# #-}\n",
];

#[derive(Clone, Copy, Debug)]
enum Manner {
    KeyByKey,
    AtOnce,
    /// At every place like this one, last first, as Replace All does.
    Everywhere,
}

#[derive(Clone, Debug)]
struct Stroke {
    anchor: &'static str,
    occurrence: Index,
    is_after: bool,
    removed: usize,
    typed: &'static str,
    manner: Manner,
    is_undone: bool,
}

#[derive(Debug)]
pub struct Session {
    strokes: Vec<Stroke>,
    has_sample: bool,
    pub budget: ParseBudget,
}

pub fn session() -> impl Strategy<Value = Session> {
    let manner = select(&[Manner::KeyByKey, Manner::KeyByKey, Manner::AtOnce, Manner::AtOnce, Manner::Everywhere][..]);
    let parts = (
        select(ANCHORS),
        any::<Index>(),
        any::<bool>(),
        select(&[0, 0, 0, 1, 3, 12][..]),
        select(TYPED),
        manner,
        any::<bool>(),
    );
    let stroke = parts.prop_map(|(anchor, occurrence, is_after, removed, typed, manner, is_undone)| Stroke {
        anchor,
        occurrence,
        is_after,
        removed,
        typed,
        manner,
        is_undone,
    });

    let budget = select(&[ParseBudget::UNLIMITED, ParseBudget(150)][..]);
    (prop::collection::vec(stroke, 1..4), any::<bool>(), budget).prop_map(|(strokes, has_sample, budget)| Session {
        strokes,
        has_sample,
        budget,
    })
}

impl Session {
    pub fn text_around(&self, sample: &str) -> String {
        [ALIASES, if self.has_sample { sample } else { "" }, MODULE].concat()
    }

    pub fn messages(&self, text: &str) -> Vec<Vec<(TextRange, String)>> {
        let mut text = text.to_owned();
        let mut messages = Vec::new();

        for stroke in &self.strokes {
            let shift = if stroke.is_after { stroke.anchor.len() } else { 0 };
            let mut places: Vec<usize> = text.match_indices(stroke.anchor).map(|(start, _)| start + shift).collect();
            places.extend([0, text.len()]);
            places.sort();

            let start = *stroke.occurrence.get(&places);
            let range = start..text.floor_char_boundary(start + stroke.removed);
            let insertion = |offset: usize, text: &str| (offset..offset, text.to_owned());

            let first_new = messages.len();
            match stroke.manner {
                Manner::Everywhere => {
                    messages.push(places.iter().rev().map(|&place| insertion(place, stroke.typed)).collect())
                }
                Manner::AtOnce => messages.push(vec![(range.clone(), stroke.typed.to_owned())]),
                Manner::KeyByKey => {
                    messages.push(vec![(range.clone(), String::new())]);
                    messages.extend(
                        (0..stroke.typed.len()).map(|key| vec![insertion(start + key, &stroke.typed[key..=key])]),
                    );
                }
            }
            if stroke.is_undone && !matches!(stroke.manner, Manner::Everywhere) {
                messages.push(vec![(start..start + stroke.typed.len(), text[range].to_owned())]);
            }

            for (range, inserted) in messages[first_new..].iter().flatten() {
                text.replace_range(range.clone(), inserted);
            }
        }
        messages
    }
}

/// Whether the keys, typed right before `anchor` into a function that is far past the budget, end up read.
fn is_read_after(anchor: &str, keys: &str) -> bool {
    let op = |index: usize| format!("    %v{index} = affine.apply #shift(%at) loc(#here)\n");
    let body: String = (0..400).map(op).collect();
    let text = format!(
        "#shift = affine_map<(i) -> (i + 1)>\nmodule {{\n  func.func @large(%at: index) {{\n{body}    return\n  }}\n}}\n#here = loc(unknown)\n// end"
    );

    let mut document = Document::new(&text);
    let start = text.find(anchor).unwrap();
    for (index, key) in keys.char_indices() {
        let position = document.position(start + index, Encoding::Utf8);
        let change = Change { range: Some(position..position), text: key.into() };
        document.apply(&document.resolve(vec![change], Encoding::Utf8), ParseBudget(2048));
    }
    document.is_read()
}

#[test]
fn an_edit_beside_a_large_function_does_not_have_it_read_again() {
    for (anchor, keys) in [
        ("#shift =", "// note\n"),
        ("#shift =", "#added = 1\n"),
        (" + 1)>", " * 1"),
        ("func.func", "func.func @g() { return }\n"),
        ("%at:", "%added: i1, "),
        ("large", "very_"),
        ("#here =", "// note\n"),
        ("// end", "#added = 1\n"),
    ] {
        assert!(is_read_after(anchor, keys), "{keys:?} before {anchor:?}");
    }
}

#[test]
fn an_edit_that_changes_every_op_waits() {
    assert!(!is_read_after("1)>", "2"));
}
