"""Maths, figures and predictions: a mistake stops the build."""

import pytest

from nn_site import blocks, figures, maths
from nn_site.errors import BuildError

LAB = "```nn-lab\nlab: neuron\nshow: [w2]\n```\n"
MISTAKES = {
    "accuracy >0.9": "the lab now shows",
    "accuracy w2=1 <0.9": "the lab now shows 100.0%",
    "accuracy w2=1 =99%": "the lab now shows 100.0%",
    "accuracy w1=2": "no control for `w1`",
    "accuracy w2=99": "from -3 to 3",
    "accuracy jump": "no action `jump`",
    "acuracy": "there is no 'acuracy'",
    "baked nothing": "there is no 'nothing'",
    "= 1 +": "invalid syntax",
}
SITE = tuple(blocks.Source("", "", f"{LAB}{{{{ {m} }}}}") for m in MISTAKES)


def filled(markdown):
    return figures.fill(markdown, blocks.Page("lesson.md", sources=SITE))


def marked(tex):
    return f'<p><span class="arithmatex">\\({tex}\\)</span></p>'


def test_only_a_page_with_maths_gets_the_stylesheet():
    plain = "<p>From $5 to $6</p>"
    assert maths.typeset(plain, "a.md", "katex.css") == plain
    page = maths.typeset(marked("a &lt; b"), "a.md", "katex.css")
    assert "<mo>&lt;</mo>" in page
    assert page.count("katex.css") == 1


def test_a_typo_in_a_formula_names_its_file():
    with pytest.raises(BuildError, match=r"a\.md.*\\fracc"):
        maths.typeset(marked(r"\fracc{1}{2}"), "a.md", "")


def test_a_notebooks_dollars_are_maths_except_in_code_and_prices():
    code, prices = "<pre><b>$x$</b></pre>", "<p>$5 or $6</p>"
    page = maths.typeset(f"{code}<p>$a$, $$b$$</p>{prices}", "a.ipynb", "")
    assert code in page
    assert prices in page
    assert page.count("<math") == 2
    assert page.count("katex-display") == 1


def test_figures_come_from_the_nearest_lab_and_leave_code_alone():
    code = "`{{ accuracy }}`\n```text\n{{ loss }}\n```\n"
    text = f"{LAB}{code}{{{{ accuracy w2=1 }}}} {{{{ = -log(2):.2f }}}}"
    assert filled(text) == f"{LAB}{code}100.0% −0.69"


@pytest.mark.parametrize(("figure", "says"), MISTAKES.items())
def test_a_figure_that_cannot_be_had_fails_at_its_line(figure, says):
    with pytest.raises(BuildError, match=rf"lesson\.md:5: .*{says}"):
        filled(f"{LAB}{{{{ {figure} }}}}")


def test_a_predictions_answer_must_be_one_of_its_choices():
    block = "```nn-predict\nask: A?\nchoices: [B, C]\nanswer: D\ntry: E\n```"
    with pytest.raises(BuildError, match="one of the `choices`"):
        blocks.expand(block, blocks.Page("lesson.md"))
