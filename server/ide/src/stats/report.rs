//! Puts statistics into words, as plain text and as Markdown.

use super::{Quantity, Statistics, TensorSize};
use crate::markdown::{code, shortened};
use ir::{counted, join};

/// A hover lists no more than so many of anything.
const HOVER_ITEMS: usize = 5;
const TYPE_BYTES: usize = 80;

/// `1.5 MiB`.
pub(crate) fn rounded_bytes(bytes: i64) -> String {
    let units = [("TiB", 1i64 << 40), ("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];

    match units.into_iter().find(|&(_, size)| bytes >= size) {
        Some((unit, size)) => format!("{:.1} {unit}", bytes as f64 / size as f64),
        None => counted(bytes as usize, "byte"),
    }
}

/// `1.5 MiB (1572864 bytes)`.
pub fn byte_size(bytes: i64) -> String {
    let rounded = rounded_bytes(bytes);
    if bytes < 1 << 10 { rounded } else { format!("{rounded} ({bytes} bytes)") }
}

/// `3.1 G (3087007744)`.
fn operation_count(count: i64) -> String {
    let units = [("T", 1e12), ("G", 1e9), ("M", 1e6)];

    match units.into_iter().find(|&(_, size)| count as f64 >= size) {
        Some((unit, size)) => format!("{:.1} {unit} ({count})", count as f64 / size),
        None => count.to_string(),
    }
}

/// How the user's own text is set off.
type Quote = fn(&str) -> String;

struct Entry {
    title: &'static str,
    value: String,
    items: Vec<String>,
}

fn bytes(quantity: &Quantity, exact: fn(i64) -> String, quote: Quote) -> String {
    match quantity {
        Quantity::Exact(bytes) => exact(*bytes),
        Quantity::Symbolic(expression) => format!("{} bytes", quote(expression)),
    }
}

fn tensor_items(tensors: &[TensorSize], quote: Quote) -> Vec<String> {
    let item = |tensor: &TensorSize| {
        let typed = quote(&format!("{}: {}", tensor.name, shortened(&tensor.ty, TYPE_BYTES)));
        format!("{} in {typed}, line {}", bytes(&tensor.bytes, rounded_bytes, quote), tensor.line)
    };
    tensors.iter().map(item).collect()
}

impl Statistics {
    pub fn op_count(&self) -> usize {
        self.op_counts.iter().map(|(_, count)| count).sum()
    }

    /// All but the op counts. Those that would say nothing are left out.
    fn entries(&self, quote: Quote) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut add = |title, value, items| entries.push(Entry { title, value, items });

        let operations = match &self.operations {
            Quantity::Exact(count) => operation_count(*count),
            Quantity::Symbolic(expression) => quote(expression),
        };
        add("Floating-point operations", operations, Vec::new());

        if self.parameter_count > 0 {
            let holders = counted(self.parameter_count, "constant");
            add("Parameters", format!("{} in {holders}", byte_size(self.parameter_bytes)), Vec::new());
        }
        if self.argument_bytes != Quantity::Exact(0) {
            add("Arguments", bytes(&self.argument_bytes, byte_size, quote), Vec::new());
        }
        if self.peak_bytes != Quantity::Exact(0) {
            let peak = format!("{} at line {}", bytes(&self.peak_bytes, byte_size, quote), self.peak_line);
            add("Peak live", peak, tensor_items(&self.live_at_peak, quote));
        }
        if !self.largest.is_empty() {
            add("Largest tensors", String::new(), tensor_items(&self.largest, quote));
        }
        if !self.uncounted.is_empty() {
            add("Not counted", String::new(), self.uncounted.iter().map(|phrase| quote(phrase)).collect());
        }
        entries
    }

    pub fn plain_text(&self) -> String {
        let items = self.op_counts.iter().map(|(name, count)| format!("{count:>6} {name}")).collect();
        let ops = Entry { title: "Ops", value: self.op_count().to_string(), items };

        let mut text = format!("{}, line {}\n", self.name, self.line);
        for Entry { title, value, items } in self.entries(str::to_owned).into_iter().chain([ops]) {
            text += format!("  {title}: {value}").trim_end();
            text.extend(items.iter().map(|item| format!("\n    {item}")));
            text += "\n";
        }
        text
    }

    pub(crate) fn markdown(&self) -> String {
        let commonest = self.op_counts.iter().take(HOVER_ITEMS).map(|(name, count)| format!("{count} {}", code(name)));
        let rest = if self.op_counts.len() > HOVER_ITEMS { ", …" } else { "" };
        let value = format!("{} ({}{rest})", self.op_count(), join(commonest, ", "));
        let ops = Entry { title: "Ops", value, items: Vec::new() };

        let paragraph = |Entry { title, value, mut items }: Entry| {
            if items.len() > HOVER_ITEMS {
                let hidden = items.split_off(HOVER_ITEMS).len();
                items.push(format!("{hidden} more"));
            }
            let list: String = items.iter().map(|item| format!("\n- {item}")).collect();
            format!("**{title}:** {value}").trim_end().to_owned() + &list
        };
        join([ops].into_iter().chain(self.entries(|text| code(text))).map(paragraph), "\n\n")
    }
}
