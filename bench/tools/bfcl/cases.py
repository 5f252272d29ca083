"""Reads the cases of BFCL's multi_turn_base, and their functions, from the bfcl-eval package."""
import json
from pathlib import Path

import bfcl_eval
from bfcl_eval.constants.executable_backend_config import MULTI_TURN_FUNC_DOC_FILE_MAPPING

CATEGORY = "multi_turn_base"
DATA = Path(bfcl_eval.__file__).parent / "data"
SCHEMA_TYPES = {"dict": "object", "float": "number", "tuple": "array", "any": "string"}


def with_schema_type(node: dict) -> dict:
    kind = node.get("type")
    return {**node, "type": SCHEMA_TYPES.get(kind, kind)} if isinstance(kind, str) else node


def rows(path: Path, hook=None) -> list[dict]:
    return [json.loads(line, object_hook=hook) for line in path.read_text("utf-8").splitlines() if line]


def load_case(case_id: str) -> dict:
    def find(folder: Path) -> dict:
        return next(row for row in rows(folder / f"BFCL_v4_{CATEGORY}.json") if row["id"] == case_id)

    return {**find(DATA), **find(DATA / "possible_answer")}


def tools_of(case: dict) -> list[dict]:
    """Every function of the case's classes, as the package offers them."""
    return [
        {"name": doc["name"], "description": doc["description"], "inputSchema": doc["parameters"]}
        for name in case["involved_classes"]
        for doc in rows(DATA / "multi_turn_func_doc" / MULTI_TURN_FUNC_DOC_FILE_MAPPING[name], with_schema_type)
    ]
