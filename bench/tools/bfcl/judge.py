"""Answers the benchmark's questions about one case, in JSON.

Usage: judge.py questions|truth|check CASE. `check` reads the calls of each turn so far from stdin.
"""
import ast
import inspect
import json
import sys
from multiprocessing import Pool, TimeoutError

from bfcl_eval.eval_checker.multi_turn_eval.multi_turn_checker import multi_turn_checker
from bfcl_eval.eval_checker.multi_turn_eval.multi_turn_utils import execute_multi_turn_func_call

from cases import CATEGORY, load_case

CHECK_SECONDS = 120


def questions(case: dict) -> list[str]:
    return ["\n".join(message["content"] for message in turn) for turn in case["question"]]


def truth(case: dict) -> list[list[dict]]:
    """The right calls of each turn, with every argument named, as MCP needs."""
    _, instances = execute_multi_turn_func_call([], case["initial_config"], case["involved_classes"], "truth", case["id"])

    def named(source: str) -> dict:
        call = ast.parse(source, mode="eval").body
        method = next(getattr(one, call.func.id) for one in instances.values() if hasattr(one, call.func.id))
        nodes = {**dict(zip(inspect.signature(method).parameters, call.args)), **{k.arg: k.value for k in call.keywords}}
        return {"name": call.func.id, "arguments": {key: ast.literal_eval(node) for key, node in nodes.items()}}

    return [[named(source) for source in turn] for turn in case["ground_truth"]]


def fault_in(turns: list[list[str]], expected: list[list[str]], case: dict) -> str:
    result = multi_turn_checker([[[call] for call in turn] for turn in turns], expected, case, CATEGORY, "model")
    return "" if result["valid"] else result["error_message"]


def check(case: dict) -> dict:
    turns = json.loads(sys.stdin.buffer.read())
    expected = case["ground_truth"][: len(turns)]
    # The checker makes the model's calls again, and one such as power(9, 10**10) never ends.
    with Pool(1) as pool:
        try:
            fault = pool.apply_async(fault_in, (turns, expected, case)).get(CHECK_SECONDS)
        except TimeoutError:
            fault = "A call does not end."
    return {"fault": f"{fault}\nExpected: {'; '.join(expected[-1])}"} if fault else {}


if __name__ == "__main__":
    action, case_id = sys.argv[1:]
    channel, sys.stdout = sys.stdout, sys.stderr
    json.dump({"questions": questions, "truth": truth, "check": check}[action](load_case(case_id)), channel)
