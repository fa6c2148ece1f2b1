//! Where an op comes from: the call stacks in its location.

use crate::cursor::Target;
use crate::document::ChunkView;
use crate::markdown::{code, shortened};
use crate::{Document, Hover};
use asm::{CallStack, Frame, SourcePosition};
use ir::{Op, counted};

const SHOWN_STACKS: usize = 4;
const SHOWN_FRAMES: usize = 12;
const NAME_BYTES: usize = 200;

/// Gives the address of a position in a file, if the file can be found.
pub type Linker<'a> = &'a dyn Fn(&SourcePosition) -> Option<String>;

/// A package's own code is seldom what its user is looking for.
fn is_in_library(position: &SourcePosition) -> bool {
    position.file.contains("site-packages") || position.file.contains("dist-packages")
}

fn frame_line(frame: &Frame, link: Linker) -> String {
    let place = frame.position.as_ref().map(|position| {
        let file = position.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let label = code(format!("{}:{}", shortened(file, NAME_BYTES), position.line));
        link(position).map_or(label.clone(), |address| format!("[{label}](<{address}>)"))
    });
    let name = frame.name.as_ref().map(|name| code(shortened(name, NAME_BYTES)));

    match (place, name) {
        (Some(place), Some(name)) => format!("{place} in {name}"),
        (place, name) => place.or(name).unwrap_or_default(),
    }
}

fn stack_paragraph(title: &str, stack: &CallStack, link: Linker) -> String {
    // The names before the first position say what the op is, and are no calls.
    let names = stack.iter().take_while(|frame| frame.position.is_none()).count().min(SHOWN_FRAMES);
    let (names, calls) = stack.split_at(names);

    let mut paragraph = format!("**{title}:**");
    paragraph.extend(names.iter().map(|name| format!(" {}", frame_line(name, link))));
    paragraph.extend(calls.iter().take(SHOWN_FRAMES).map(|call| format!("\n- {}", frame_line(call, link))));
    if calls.len() > SHOWN_FRAMES {
        paragraph += &format!("\n- {}", counted(calls.len() - SHOWN_FRAMES, "more frame"));
    }
    paragraph
}

impl ChunkView<'_> {
    /// The text between the parentheses of the op's `loc(…)`.
    pub(crate) fn location_text(&self, op: Op) -> Option<String> {
        let tail = *self.own_spans(op).last()?;
        if self.text.byte(tail.end as usize - 1) != b')' {
            return None;
        }
        asm::stated_location(&self.slice(tail)).map(str::to_owned)
    }

    fn call_stacks(&self, op: Op) -> Vec<CallStack> {
        self.location_text(op).map(|location| self.unit().call_stacks(&location)).unwrap_or_default()
    }

    /// Of the op or the location alias whose name stands at the offset, or of the op that defines the value there.
    fn call_stacks_of_name(&self, offset: u32) -> Option<Vec<CallStack>> {
        match self.target_at(offset)?.0 {
            Target::Op(op) => Some(self.call_stacks(op)),
            Target::Value(value) => Some(self.call_stacks(self.ir().defining_op(value)?)),
            Target::Alias(name) => Some(self.unit().call_stacks(&name)),
            Target::Block(_) | Target::Symbol(_) => None,
        }
    }

    /// The innermost op on the line of the offset, which may stand in the indentation.
    pub(crate) fn op_on_line(&self, offset: u32) -> Option<Op> {
        let first_token = self.lines(asm::Span::at(offset, 0)).start + self.indent_at(offset).len() as u32;
        self.unit().op_at(offset.max(first_token))
    }
}

impl Document {
    /// Puts the source of what the hover is about under the code that it starts with.
    pub fn add_source(&self, hover: &mut Hover, link: Linker) {
        let (view, offset) = self.view_at(hover.range.start);
        let Some(stacks) = view.call_stacks_of_name(offset).filter(|stacks| !stacks.is_empty()) else { return };

        let mut paragraphs = String::new();
        for (index, stack) in stacks.iter().take(SHOWN_STACKS).enumerate() {
            paragraphs += "\n\n";
            paragraphs += &stack_paragraph(if index == 0 { "Source" } else { "Fused with" }, stack, link);
        }
        if stacks.len() > SHOWN_STACKS {
            paragraphs += &format!("\n\nFused with {}.", counted(stacks.len() - SHOWN_STACKS, "more location"));
        }

        let fence = format!("\n{}", &hover.markdown[..hover.markdown.find(|letter| letter != '`').unwrap_or(0)]);
        let code_end = hover.markdown.find(&fence).map_or(hover.markdown.len(), |start| start + fence.len());
        hover.markdown.insert_str(code_end, &paragraphs);
    }

    /// The positions in the location of the op at the offset, or else of the nearest op around it that has any. The
    /// likeliest to be wanted comes first.
    pub fn source_positions(&self, offset: usize) -> Vec<SourcePosition> {
        let (view, offset) = self.view_at(offset);
        let around = view.op_on_line(offset).into_iter().flat_map(|op| view.ir().ancestors(op));

        let named = view.target_at(offset).and_then(|(target, _)| match target {
            Target::Alias(name) => Some(view.unit().call_stacks(&name)),
            _ => None,
        });
        let positions_in = |stacks: Vec<CallStack>| stacks.into_iter().flatten().filter_map(|frame| frame.position);

        let candidates = named.into_iter().chain(around.map(|op| view.call_stacks(op)));
        let mut lists = candidates.map(|stacks| positions_in(stacks).collect::<Vec<_>>());
        let mut positions = lists.find(|positions| !positions.is_empty()).unwrap_or_default();
        positions.sort_by_key(is_in_library);
        positions
    }
}
