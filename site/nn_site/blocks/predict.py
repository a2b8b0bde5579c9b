"""`nn-predict`: a question to commit to before trying a widget.

The answer is revealed by an `??? answer` box straight after that widget.
Styles alone then mark the reader's choice (styles/course.css).
"""

from nn_site.blocks._page import BlockError, Page, options
from nn_site.cache import fingerprint


def render(body: str, page: Page) -> str:
    given = options(body, "ask choices answer try")
    choices, name = given["choices"], f"predict-{fingerprint(body)}"
    if not isinstance(choices, list) or len(choices) < 2:
        raise BlockError("`choices` must be a list of at least two")
    if given["answer"] not in choices:
        raise BlockError("`answer` must be one of the `choices`")
    labels = "\n".join(
        f'<label><input type="radio" name="{name}" '
        f'value="{"right" if choice == given["answer"] else "wrong"}">'
        f"<span>{choice}</span></label>"
        for choice in choices
    )
    return (
        '<div class="nn-predict" markdown>\n\n'
        f"**Predict.** {given['ask'].strip()}\n{{ #{name} }}\n\n"
        f'{labels}\n{{ role="radiogroup" aria-labelledby="{name}" }}\n\n'
        f"**Try it.** {given['try'].strip()}\n\n</div>"
    )
