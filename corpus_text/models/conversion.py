"""Turns a published encoder into an int8 CTranslate2 model: `conversion.py SOURCE TARGET`.

CTranslate2's own converter needs torch, so this fills the same specification from the weights file.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import TransformerEncoderModelSpec, TransformerEncoderSpec, common_spec
from safetensors.numpy import load_file, save_file

WORDS = "embeddings.word_embeddings.weight"
# Other names that published files have for BERT's tensors. Most are DistilBERT's.
BERT_NAMES = {
    "LayerNorm.gamma": "LayerNorm.weight",
    "LayerNorm.beta": "LayerNorm.bias",
    "transformer.layer": "encoder.layer",
    "q_lin": "self.query",
    "k_lin": "self.key",
    "v_lin": "self.value",
    "out_lin": "output.dense",
    "sa_layer_norm": "attention.output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "output_layer_norm": "output.LayerNorm",
}


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    tensors = {}
    for name, tensor in load_file(source / "model.safetensors").items():
        for other, usual in BERT_NAMES.items():
            name = name.replace(other, usual)
        tensors[name.removeprefix(config["model_type"] + ".")] = tensor
    head = {n: t for n, t in tensors.items() if not n.startswith(("embeddings.", "encoder."))}
    if "classifier.out_proj.weight" not in head:  # A masked model scores words against these.
        head[WORDS] = tensors[WORDS].astype(np.float16)
    spec = _specification(config, tensors)
    spec.validate()
    spec.optimize("int8")
    target.mkdir()
    spec.save(str(target))
    save_file(head, target / "head.safetensors")
    (target / "head.safetensors").chmod((target / "model.bin").stat().st_mode)
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _specification(config: dict[str, Any], tensors: dict[str, np.ndarray]) -> Any:
    def fill(linear: Any, *names: str) -> None:
        linear.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
        linear.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])

    def fill_norm(norm: Any, name: str) -> None:
        norm.gamma, norm.beta = (tensors[f"{name}.LayerNorm.{n}"] for n in ("weight", "bias"))

    encoder = TransformerEncoderSpec(
        config.get("num_hidden_layers") or config["n_layers"],
        config.get("num_attention_heads") or config["n_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = tensors[WORDS]
    encoder.embeddings[1].weight = tensors.get(
        "embeddings.token_type_embeddings.weight", np.zeros_like(tensors[WORDS][:2])
    )
    first = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    encoder.position_encodings.encodings = tensors["embeddings.position_embeddings.weight"][first:]
    fill_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        fill(attention.linear[0], *(f"{at}.attention.self.{n}" for n in ("query", "key", "value")))
        fill(attention.linear[1], f"{at}.attention.output.dense")
        fill_norm(attention.layer_norm, f"{at}.attention.output")
        fill(layer.ffn.linear_0, f"{at}.intermediate.dense")
        fill(layer.ffn.linear_1, f"{at}.output.dense")
        fill_norm(layer.ffn.layer_norm, f"{at}.output")
    spec = TransformerEncoderModelSpec(encoder)
    # We pass token ids, so the vocabulary only has to be of the right size.
    spec.register_vocabulary([str(number) for number in range(len(tensors[WORDS]))])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    return spec


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
