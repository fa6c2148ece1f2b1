//! What the shape rules of all dialects share, and the passes that act on what they find.

pub mod demands;
mod refine;
mod resolve;
pub mod rules;

pub(crate) fn register(registry: &mut crate::Registry) {
    rules::register(registry);
    demands::register(registry);
    resolve::register(registry);
    refine::register(registry);
}
