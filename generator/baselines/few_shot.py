"""EHRXQA's baseline: a language model prompted with the schema and similar training questions."""

from generator.baselines.retrieval import RetrievalIndex
from generator.prompts.messages import format_user_message
from stages.common.endpoint_errors import PromptError
from stages.common.reply_store import ReplyStore


def predict_query(
    replies: ReplyStore,
    system_prompt: str,
    index: RetrievalIndex,
    shot_count: int,
    include_hints: bool,
    question_and_hint: tuple[str, str],
) -> str | PromptError | None:
    """Ask the model for the query of a question. Return None if it abstains.

    A reply that contains no query is returned too, to be graded as an answer. Without a finished
    reply, the result is the error.
    """

    def build_user_message(question: str, hint: str) -> dict[str, str]:
        content = format_user_message(question, hint if include_hints else "")
        return {"role": "user", "content": content}

    question, hint = question_and_hint
    masked_question = index.mention_finder.mask_question(question)
    messages = [{"role": "system", "content": system_prompt}]
    # The most similar example comes last, next to the question.
    for example in reversed(index.find_nearest_examples(masked_question, shot_count)):
        messages.append(build_user_message(example.question, example.hint))
        messages.append({"role": "assistant", "content": example.query or "null"})
    messages.append(build_user_message(question, hint))
    try:
        reply = replies.request_reply(messages)
    except PromptError as error:
        return error
    return None if reply.lower().removesuffix(";") == "null" else reply
