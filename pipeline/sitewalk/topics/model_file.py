"""Model files: a line that names the format and its version, then zlib over MessagePack."""

import os
import re
import zlib
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct

from sitewalk.errors import InputError
from sitewalk.topics.answer import Method
from sitewalk.topics.embeddings import DEFAULT_ENCODER, Embedding, load_encoder
from sitewalk.topics.language import Language
from sitewalk.topics.model import Bend, Block, Floats, Model
from sitewalk.topics.readers import AnyReader, TopicVector

VERSION = 1
MAX_MODEL_BYTES = 512 * 2**20
_FIRST_LINE = re.compile(rb"sitewalk-model (\d{1,9})\n")
_NUMBERS = "<f2"
_SAME_ENCODER = 0.97


class _SavedBlock(Struct):
    reader: AnyReader
    terms: list[str]
    scales: bytes
    weights: bytes
    language: str | None
    slack: float


class _SavedEmbedding(Struct):
    source: str
    probe: bytes
    """The encoder's vector for a fixed sentence, by which to know it again."""
    weights: bytes


class _Saved(Struct):
    method: Method
    classes: list[str]
    bias: bytes
    blocks: list[_SavedBlock]
    embedding: _SavedEmbedding | None
    languages: list[Language]
    credit: str
    bend: Bend = Bend()


def to_bytes(model: Model) -> bytes:
    blocks = [
        _SavedBlock(b.reader, b.terms, _pack(b.scales), _pack(b.weights), b.language, b.slack)
        for b in model.blocks
    ]
    embedding = None
    if used := model.embedding:
        encoder = used.encoder
        embedding = _SavedEmbedding(encoder.source, _pack(encoder.probe), _pack(used.weights))
    bias = _pack(model.bias)
    saved = _Saved(
        model.method,
        model.classes,
        bias,
        blocks,
        embedding,
        model.languages,
        model.credit,
        model.bend,
    )
    content = msgspec.msgpack.encode(saved, order="deterministic")
    if len(content) > MAX_MODEL_BYTES:
        raise InputError("This model is too large to save.\nTrain it on fewer classes.")
    return b"sitewalk-model %d\n" % VERSION + zlib.compress(content)


def save_model(model: Model, path: Path) -> None:
    """Whatever happens, the file holds either the whole new model or what it held before."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        path.write_bytes(to_bytes(model))
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(to_bytes(model))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load_model(path: Path, embedding_model: str | None = None) -> Model:
    """`embedding_model` says where the model's encoder is now, if it has one."""
    try:
        with path.open("rb") as file:
            first_line = _FIRST_LINE.fullmatch(file.readline(40))
            if first_line is None:
                raise _refusal(path, "it is not a sitewalk model")
            if int(first_line[1]) > VERSION:
                raise InputError(
                    f"Cannot use {path}: it has model format {int(first_line[1])}, and this "
                    f"sitewalk reads up to {VERSION}.\nUpgrade sitewalk, or train the model again."
                )
            packed = file.read(MAX_MODEL_BYTES)
    except OSError as error:
        raise _refusal(path, (error.strerror or str(error)).lower()) from error
    try:
        inflater = zlib.decompressobj()
        content = inflater.decompress(packed, MAX_MODEL_BYTES + 1)
        if len(content) > MAX_MODEL_BYTES:
            raise _refusal(path, f"it holds more than {MAX_MODEL_BYTES // 2**20} MB")
        if not inflater.eof:
            raise ValueError("cut short")
        return _restore(msgspec.msgpack.decode(content, type=_Saved), embedding_model)
    except InputError:
        raise
    except (zlib.error, msgspec.DecodeError, ValueError, RecursionError) as error:
        raise _refusal(path, "it is damaged") from error


def _refusal(path: Path, cause: str) -> InputError:
    return InputError(
        f"Cannot use {path} as a model: {cause}.\n"
        "Make one with: sitewalk train LABELS.csv --model FILE"
    )


def _restore(saved: _Saved, embedding_model: str | None) -> Model:
    width = len(saved.classes)
    if width < 2 or len(set(saved.classes)) < width:
        raise ValueError("classes")
    if not (abs(saved.bend.knee) < 1e6 and 0 < saved.bend.slope <= 1):
        raise ValueError("bend")
    blocks = []
    for block in saved.blocks:
        tags = block.reader.tag_weights.values() if isinstance(block.reader, TopicVector) else ()
        if not 0 <= block.slack < 1e6 or not all(1 <= weight < 1e6 for weight in tags):
            raise ValueError("settings")
        scales = _unpack(block.scales, len(block.terms))
        weights = _unpack(block.weights, len(block.terms), width)
        blocks.append(
            Block(block.reader, block.terms, scales, weights, block.language, block.slack)
        )
    return Model(
        method=saved.method,
        classes=saved.classes,
        bias=_unpack(saved.bias, width).astype(float),
        blocks=blocks,
        embedding=_embedding(saved.embedding, width, embedding_model) if saved.embedding else None,
        languages=saved.languages,
        credit=saved.credit,
        bend=saved.bend,
    )


def _embedding(saved: _SavedEmbedding, width: int, source: str | None) -> Embedding:
    probe = _unpack(saved.probe, -1)
    weights = _unpack(saved.weights, len(probe), width).astype(np.float32)
    # A file from a stranger must not choose what gets downloaded.
    may_download = bool(source) or saved.source == DEFAULT_ENCODER
    encoder = load_encoder(source or saved.source, may_download=may_download)
    if encoder.probe.shape != probe.shape or encoder.probe @ probe < _SAME_ENCODER:
        raise InputError(
            f"This model was trained with another sentence model than {encoder.source}.\n"
            f"Give --embedding-model a copy of {saved.source}, or train the model again."
        )
    return Embedding(encoder, weights)


def _pack(numbers: Floats) -> bytes:
    return numbers.astype(_NUMBERS).tobytes()


def _unpack(data: bytes, *shape: int) -> Floats:
    numbers = np.frombuffer(data, _NUMBERS).reshape(shape)
    if not np.isfinite(numbers).all():
        raise ValueError("not a number")
    return numbers
