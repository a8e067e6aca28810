"""One sentence through a pretrained Transformer, with everything that happens inside."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .catalogue import DataError
from .models import MODELS, require_libraries
from .opening import NotDownloaded

Floats = NDArray[np.floating[Any]]

MOST_PIECES = 128


class BadSentence(DataError):
    pass


_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class Reading:
    pieces: list[str]  # as the model spells them
    spans: list[tuple[int, int]]  # where each is in the sentence; (0, 0) for a marker such as [CLS]
    causal: bool
    words: Floats  # (pieces, width): each piece's own vector, before any position or company
    states: Floats  # (layers + 1, pieces, width): what enters the first layer, and leaves each
    queries: Floats  # (layers, heads, pieces, size)
    keys: Floats  # (layers, heads, pieces, size)
    weights: Floats  # (layers, heads, pieces, pieces), as the model itself reports them


def run_model(name: str, sentence: str) -> Reading:
    """Put a sentence of up to 128 word pieces through a model in MODELS. It makes no request."""
    if name not in MODELS:
        raise DataError(f"There is no model “{name}”. Choose from {', '.join(MODELS)}.")
    require_libraries()
    if (path := MODELS[name].path) is None:
        raise NotDownloaded(name)
    with _loading:
        tokenizer, model = _load(path)
    encoded = tokenizer.encode(sentence.encode(errors="replace").decode())
    if all(encoded.special_tokens_mask):
        raise BadSentence("That sentence has no words. Write some.")
    if len(encoded.ids) > MOST_PIECES:
        raise BadSentence(
            f"That sentence makes {len(encoded.ids):,} word pieces, and the limit is {MOST_PIECES}."
            " Shorten it."
        )

    import torch

    ids = torch.tensor([encoded.ids])
    with torch.inference_mode():
        seen = model(ids, output_attentions=True, output_hidden_states=True)
        states, weights = torch.cat(seen.hidden_states), torch.cat(seen.attentions)
        asked = torch.stack(
            [torch.stack(_queries_and_keys(model, *each)) for each in enumerate(states[:-1])], 1
        )
        queries, keys = asked.view(*asked.shape[:3], weights.shape[1], -1).transpose(-2, -3)
        words = model.get_input_embeddings()(ids[0])
    arrays = (each.numpy() for each in (words, states, queries, keys, weights))
    return Reading(encoded.tokens, encoded.offsets, model.config.model_type == "gpt2", *arrays)


def _queries_and_keys(model: Any, layer: int, state: Any) -> tuple[Any, Any]:
    """By the layer's own maps. Hooks would be shared with other visitors' threads."""
    if model.config.model_type == "gpt2":
        block = model.h[layer]
        queries, keys, _ = block.attn.c_attn(block.ln_1(state)).chunk(3, dim=-1)
        return queries, keys
    if model.config.model_type == "distilbert":
        attention = model.transformer.layer[layer].attention
        return attention.q_lin(state), attention.k_lin(state)
    attention = model.encoder.layer[layer].attention.self
    return attention.query(state), attention.key(state)


@lru_cache(2)
def _load(path: Path) -> tuple[Any, Any]:
    from tokenizers import Tokenizer
    from transformers import AutoModel
    from transformers.utils import logging

    logging.set_verbosity_error()  # it would list the output layers that we do not load
    logging.disable_progress_bar()
    try:
        tokenizer = Tokenizer.from_file(str(path / "tokenizer.json"))
        model = AutoModel.from_pretrained(
            path, attn_implementation="eager", use_safetensors=True, local_files_only=True
        )
    except Exception as error:  # each library has errors of its own
        raise DataError(
            f"The model in {path} cannot be read. Delete it, and download it again."
        ) from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, model
