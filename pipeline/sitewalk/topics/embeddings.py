"""A small pretrained sentence model, run through ONNX. It needs the `embeddings` extra."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sitewalk.errors import InputError, SitewalkError, missing_extra
from sitewalk.topics.site import SiteText

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_PROBE = "Which pages make up a website, and what is it about?"
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_TOKENS = 192
_CHARS = 8 * _TOKENS


class Encoder:
    """`source` is a folder, or else the name of a model on Hugging Face, which is downloaded."""

    def __init__(self, source: str, *, may_download: bool = True) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise missing_extra("embeddings", "A pretrained sentence model") from error
        folder = Path(source).expanduser()
        is_local = folder.is_dir() or source.count("/") != 1 or source.startswith((".", "/", "~"))
        self.source = str(folder.resolve()) if is_local else source
        files = _in_folder(folder) if is_local else _from_hub(source, may_download)
        tokenizer_file, network_file = files
        settings = onnxruntime.SessionOptions()
        settings.log_severity_level = 3
        settings.intra_op_num_threads = min(4, os.cpu_count() or 1)
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        try:
            tokenizer = Tokenizer.from_file(str(tokenizer_file))
            tokenizer.truncation, tokenizer.padding = Truncation(_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._network = onnxruntime.InferenceSession(
                str(network_file), settings, providers=["CPUExecutionProvider"]
            )
            self.probe = self.encode(_PROBE)
        except Exception as error:  # Both libraries raise direct subclasses of Exception.
            raise InputError(
                f"Cannot load the sentence model {source}: {str(error).splitlines()[0][:200]}\n"
                "Give --embedding-model an ONNX export of a sentence-transformers model."
            ) from error

    def encode(self, text: str) -> NDArray[np.float32]:
        """A unit vector. Texts go one by one, since a batch would change a quantised result."""
        ids = np.array([self._tokenizer.encode(text[:_CHARS]).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        wanted = {node.name: inputs[node.name] for node in self._network.get_inputs()}
        output = self._network.run(None, wanted)[0][0]
        return _unit(output.mean(axis=0) if output.ndim == 2 else output)

    def encode_site(self, site: SiteText) -> NDArray[np.float32]:
        """The entry page's head, and the site's opening text, in equal parts."""
        texts = dict.fromkeys(filter(None, (site.pages[0].head, site.opening(_CHARS))))
        return _unit(sum(map(self.encode, texts), np.zeros_like(self.probe)))


load_encoder = lru_cache(maxsize=2)(Encoder)


@dataclass(frozen=True, eq=False)
class Embedding:
    """A model's weights for an encoder's vectors."""

    encoder: Encoder
    weights: NDArray[np.float32]

    def scores(self, site: SiteText) -> NDArray[np.float32]:
        return self.encoder.encode_site(site) @ self.weights


def label_vectors(encoder: Encoder, labels: Sequence[str]) -> NDArray[np.float32]:
    """A column for each label, near the sites that it describes."""
    phrases = ("{}", "A website about {}", "Welcome to our {} site")
    return np.column_stack(
        [
            _unit(np.sum([encoder.encode(phrase.format(label)) for phrase in phrases], axis=0))
            for label in labels
        ]
    )


def _unit(vector: NDArray[np.float32]) -> NDArray[np.float32]:
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)


def _in_folder(folder: Path) -> tuple[Path, Path]:
    network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
    if network is None or not (folder / _TOKENIZER).is_file():
        raise InputError(
            f"Cannot load a sentence model from {folder}.\n"
            f"Give --embedding-model a folder that holds {_TOKENIZER} and model.onnx."
        )
    return folder / _TOKENIZER, network


def _from_hub(name: str, may_download: bool) -> tuple[Path, Path]:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError as error:
        raise missing_extra("embeddings", "A pretrained sentence model") from error

    # The cache is asked first, so that a model once fetched opens no connection again.
    for is_offline in (True, False) if may_download else (True,):
        for network in _NETWORKS[:2]:
            try:
                network_file = hf_hub_download(name, network, local_files_only=is_offline)
                tokenizer_file = hf_hub_download(name, _TOKENIZER, local_files_only=is_offline)
            except Exception as error:  # Its errors come from whichever HTTP client it uses.
                failure = error
            else:
                return Path(tokenizer_file), Path(network_file)
    if not may_download:
        raise InputError(
            f"This model needs the sentence model {name}, which is not on this machine.\n"
            f"If you trust it, fetch it by adding --embedding-model {name}"
        )
    raise SitewalkError(
        f"Cannot fetch an ONNX model named {name} from Hugging Face.\n"
        "Check the name and the connection, or give --embedding-model a folder."
    ) from failure
