"""A stand-in for an OpenAI-compatible endpoint, on a test's own site."""

import json
import re


class StandIn:
    """`reply` is text, a whole (status, headers, body), or a function of the question."""

    def __init__(self, site):
        self.url = f"{site.url}/v1"
        self.reply = "none"
        self.requests, self.keys = [], []
        site.pages["/v1/chat/completions"] = self.answer

    def answer(self, request):
        self.requests.append(json.loads(request.body))
        self.keys.append(request.headers["Authorization"])
        question = self.requests[-1]["messages"][-1]["content"]
        reply = self.reply(question) if callable(self.reply) else self.reply
        if isinstance(reply, tuple):
            return reply
        usage = {"prompt_tokens": 100, "completion_tokens": 7}
        return json.dumps({"choices": [{"message": {"content": reply}}], "usage": usage})


def choose(text, reason=""):
    """Replies with the number of the offered candidate that has `text`."""

    def reply(question):
        found = re.search(rf'^(?:{{widget_id:")?(\d+)\b.*{re.escape(text)}', question, re.MULTILINE)
        return f"{found[1]}\n{reason}"

    return reply
