"""Converts SmolLM2's safetensors weights to GGUF: convert.py MODEL_DIR OUT_FILE.

llama.cpp's own converter does the same for any model, but needs PyTorch and is
not in the conda-forge package.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from safetensors import safe_open

source, target = Path(sys.argv[1]), sys.argv[2]
config, tokenizer, chat = (
    json.loads((source / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("config", "tokenizer", "tokenizer_config")
)
heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

out = gguf.GGUFWriter(target, "llama")
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_block_count(config["num_hidden_layers"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads)
out.add_head_count_kv(kv_heads)
out.add_rope_freq_base(config["rope_theta"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre("smollm")
out.add_token_list(tokens)
out.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
out.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)
out.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
with safe_open(source / "model.safetensors", framework="numpy") as weights:
    for name in weights.keys():
        tensor = weights.get_tensor(name)
        rotated = {"q_proj": heads, "k_proj": kv_heads}.get(name.split(".")[-2])
        if rotated:
            # Transformers rotates the two halves of a head; llama.cpp, neighbouring pairs.
            tensor = tensor.reshape(rotated, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        kind = np.float32 if tensor.ndim == 1 else np.float16
        out.add_tensor(names.get_name(name, try_suffixes=(".weight",)), tensor.astype(kind))

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
