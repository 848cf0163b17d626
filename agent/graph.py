"""The shape of a turn. There is no checkpointer: Django's tables are the one history."""

import langsmith
from langgraph.graph import END, START, StateGraph

from agent import nodes
from agent.context import TurnContext
from agent.nodes import TurnState

# An operator's LANGSMITH_TRACING, set for some other program, must not send conversations away.
langsmith.configure(enabled=False)

_graph = StateGraph(TurnState, context_schema=TurnContext)
_graph.add_node("direct", nodes.try_direct_path, destinations=("basic", "recall", END))
_graph.add_node("basic", nodes.answer_without_model)
_graph.add_node("recall", nodes.recall)
_graph.add_node("model", nodes.ask_model, destinations=("tools", "close", "basic"))
_graph.add_node("tools", nodes.run_tools, destinations=("model", END))
_graph.add_node("close", nodes.close_answer)
_graph.add_edge(START, "direct")
_graph.add_edge("recall", "model")
_turn = _graph.compile()


def answer(context: TurnContext) -> None:
    _turn.invoke(TurnState(), context=context)
