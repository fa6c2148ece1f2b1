"""Prints small JAX models as JSON.

Each is exported with the symbolic dims `b` and `s`, and with constant inputs beside XLA's result.
"""

import json
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
from jax import export, lax

WIDTH = 8


def weights(*shape: int) -> np.ndarray:
    return np.random.default_rng(shape).normal(size=shape).astype("float32") / 3


def normalized(x: jax.Array) -> jax.Array:
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)


def attention(x: jax.Array) -> jax.Array:
    batch, length, _ = x.shape
    projections = jnp.split(normalized(x) @ weights(WIDTH, 3 * WIDTH), 3, -1)
    query, key, value = (part.reshape(batch, length, 2, WIDTH // 2) for part in projections)

    causal_mask = jnp.tril(jnp.ones((length, length), bool))
    scores = jnp.where(causal_mask, jnp.einsum("bqhd,bkhd->bhqk", query, key), -1e9)
    mixed = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores), value).reshape(batch * length, WIDTH)
    return x + jax.nn.gelu(mixed @ weights(WIDTH, WIDTH)).reshape(x.shape)


def gradient(x: jax.Array) -> jax.Array:
    labels = jax.nn.one_hot(jnp.argmax(x, -1), WIDTH)

    def loss(matrix: jax.Array) -> jax.Array:
        return -jnp.mean(jax.nn.log_softmax(jnp.tanh(x @ matrix)) * labels)

    return jax.grad(loss)(weights(WIDTH, WIDTH))


def convolution(x: jax.Array) -> jax.Array:
    layout = ("NWC", "WIO", "NWC")
    features = lax.conv_general_dilated(x, weights(3, WIDTH, 4), (1,), [(1, 1)], dimension_numbers=layout)
    return lax.reduce_window(jax.nn.relu(features), -jnp.inf, lax.max, (1, 1, 2), (1, 1, 2), "VALID")


def recurrence(x: jax.Array) -> jax.Array:
    def step(state: jax.Array, row: jax.Array) -> tuple[jax.Array, jax.Array]:
        next_state = jnp.tanh(row + state @ weights(WIDTH, WIDTH))
        return next_state, next_state

    last, rows = lax.scan(step, jnp.zeros((x.shape[0], WIDTH)), x.transpose(1, 0, 2))
    return lax.cond(last.sum() > 0, jnp.sin, jnp.cos, rows)


def cache(x: jax.Array) -> jax.Array:
    mirrored = jnp.concatenate([x, x[:, ::-1]], 1)
    return jnp.pad(mirrored, ((0, 0), (1, 2), (0, 0)))[:, 1:].reshape(x.shape[0], -1)


def lookup(x: jax.Array) -> jax.Array:
    order = jnp.argsort(x, -1)
    sums = jnp.cumsum(jnp.take_along_axis(x, order, -1), -1).at[:, :, 0].add(1.0)
    return sums + jnp.asarray(weights(WIDTH, WIDTH))[order[..., 0]]


def described(model: Callable[[jax.Array], jax.Array]) -> dict[str, str | float]:
    function = jax.jit(model)
    sample = weights(2, 3, WIDTH)
    closed = jax.jit(lambda: jnp.sum(jnp.square(function(jnp.asarray(sample)))))

    symbolic_input = jax.ShapeDtypeStruct((*export.symbolic_shape("b, s"), WIDTH), jnp.float32)
    symbolic = export.export(function)(symbolic_input)
    return {"symbolic": symbolic.mlir_module(), "closed": closed.lower().as_text(), "result": float(closed())}


if __name__ == "__main__":
    jax.config.update("jax_platforms", "cpu")
    models = (attention, gradient, convolution, recurrence, cache, lookup)
    print(json.dumps({model.__name__: described(model) for model in models}))
