//! The rules of modules and of casts that stand in for a conversion.

use crate::Registry;
use analysis::require;
use analysis::verify::{Anchor, Check, Verifier};
use ops::builtin::{Module, UnrealizedConversionCast};

pub fn register(registry: &mut Registry) {
    let verifiers = &mut registry.hooks.verifiers.ops;

    verifiers.add_typed(verify_module);
    verifiers.add_typed(verify_conversion_cast);
}

fn verify_module(verifier: &Verifier, module: Module) -> Check {
    for (name, _) in verifier.attrs(module.op).iter() {
        let is_inherent = name == Module::SYM_NAME || name == Module::SYM_VISIBILITY;
        require!(
            is_inherent || name.contains('.'),
            module.op => Anchor::Attr(name.as_str()),
            InvalidAttribute,
            "`{name}` needs a dialect's prefix here"
        );
    }
    Ok(())
}

fn verify_conversion_cast(verifier: &Verifier, cast: UnrealizedConversionCast) -> Check {
    require!(!cast.outputs(verifier).is_empty(), cast.op, Arity, "a cast needs at least one result");
    Ok(())
}
