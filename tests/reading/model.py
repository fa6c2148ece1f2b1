"""Prints a small JAX model as StableHLO, with its locations."""

import jax
import jax.numpy as jnp
import numpy as np
from jax import export


def widen(x: jax.Array) -> jax.Array:
    weights = np.linspace(-1, 1, 16 * 512, dtype="float32").reshape(16, 512)
    return x @ weights


def model(x: jax.Array) -> jax.Array:
    hidden = widen(x)
    gated = jnp.tanh(hidden) * jnp.exp(hidden)
    return x + gated.sum(-1, keepdims=True)


print(export.export(jax.jit(model), platforms=["cpu"])(jax.ShapeDtypeStruct((64, 16), jnp.float32)).mlir_module())
