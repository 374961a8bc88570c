#!/usr/bin/env bash
# Serves SmolLM2-$SIZE-Instruct (1.7B) with llama.cpp on 127.0.0.1:$PORT (8080), after
# installing and converting whatever is missing in $1 (.tools/llama).
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
dir=${1:-$here/../../.tools/llama}
mkdir -p "$dir" && cd "$dir"
size=${SIZE:-1.7B}
model=SmolLM2-$size-Instruct-Q8_0.gguf

[ -x env/bin/llama-server ] || micromamba create -y -p "$PWD/env" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$model" ]; then
  python3 -m venv venv
  venv/bin/pip install -q gguf ml_dtypes safetensors huggingface_hub
  venv/bin/hf download "HuggingFaceTB/SmolLM2-$size-Instruct" \
    config.json tokenizer.json tokenizer_config.json model.safetensors --local-dir hf
  venv/bin/python "$here/convert.py" hf f16.gguf
  env/bin/llama-quantize f16.gguf part.gguf Q8_0
  mv part.gguf "$model"
  rm -r f16.gguf hf venv
fi

# One slot keeps the system prompt cached; --predict stops a reply that rambles.
# conda-forge's build has no AVX, hence 8-bit weights (faster there than 4-bit) and the f32 cache.
# On a busy machine, LLAMA_ARG_THREADS=1 is many times faster than threads that wait for each other.
exec env/bin/llama-server --model "$model" --alias smollm2 --host 127.0.0.1 --port "${PORT:-8080}" \
  --ctx-size 8192 --parallel 1 --cache-type-k f32 --cache-type-v f32 --flash-attn off --predict 200 --temp 0 --no-webui --offline
