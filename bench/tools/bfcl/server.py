"""An MCP server, over stdio, that runs one case's functions with the package's own classes.

Usage: server.py CASE LOG. Each call is appended to LOG in the form that the package's checker takes.
"""
import json
import sys

from bfcl_eval.eval_checker.multi_turn_eval.multi_turn_utils import execute_multi_turn_func_call

from cases import load_case, tools_of

METHOD_NOT_FOUND = -32601
FAILURE = "Error during execution"

case_id, log_path = sys.argv[1:]
case = load_case(case_id)
tools = {tool["name"]: tool for tool in tools_of(case)}


def run(name: str, values: dict) -> str:
    # The package evaluates a call as Python, so nothing but a known name, identifiers and literals may reach it.
    if name not in tools or not all(key.isidentifier() for key in values):
        return f"{FAILURE}: unknown function or parameter"
    call = f"{name}({', '.join(f'{key}={value!r}' for key, value in values.items())})"
    with open(log_path, "a", encoding="utf-8") as log:
        log.write(json.dumps(call) + "\n")
    results, _ = execute_multi_turn_func_call([call], case["initial_config"], case["involved_classes"], "mcp", case_id)
    return results[0]


def answer(method: str, params: dict) -> dict:
    if method == "initialize":
        about = {"name": "functions", "version": "1"}
        return {"result": {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": about}}
    if method == "ping":
        return {"result": {}}
    if method == "tools/list":
        return {"result": {"tools": list(tools.values())}}
    if method == "tools/call":
        text = run(params["name"], params.get("arguments") or {})
        return {"result": {"content": [{"type": "text", "text": text}], "isError": text.startswith(FAILURE)}}
    return {"error": {"code": METHOD_NOT_FOUND, "message": f"There is no method {method}."}}


# What the package's classes print must not end up between the messages.
channel, sys.stdout = sys.stdout, sys.stderr
for line in sys.stdin.buffer:
    request = json.loads(line)
    if "id" in request and "method" in request:
        reply = {"jsonrpc": "2.0", "id": request["id"], **answer(request["method"], request.get("params") or {})}
        print(json.dumps(reply), file=channel, flush=True)
