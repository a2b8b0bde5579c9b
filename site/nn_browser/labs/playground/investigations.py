"""The investigations. Tests run each one, and hold it to what it says."""

from typing import Any, NamedTuple

from nn_browser.labs.playground import goals
from nn_browser.labs.playground.goals import Goal, Written
from nn_core import Experiment


class Investigation(NamedTuple):
    title: str
    question: str
    predictions: tuple[str, ...]
    right: int
    start: Experiment
    goals: tuple[Goal | Written, ...]
    explanation: str
    rivals: tuple[dict[str, Any], ...] = ()  # trained beside `start`
    task: str = ""  # stands over the goals, in place of the question


XY = ("x", "y")
FLAT = Experiment(hidden=(), activation="tanh", epochs=100)
NOISY: dict[str, Any] = {
    "samples": 200,
    "train_fraction": 0.5,
    "noise": 0.5,
    "hidden": (16, 16),
    "activation": "tanh",
    "learning_rate": 0.01,
}

INVESTIGATIONS = (
    Investigation(
        "A curve from x and y",
        "The net is told only x and y. Can it learn the circle's curved "
        "boundary?",
        ("Yes, as it is", "Only with a hidden layer", "Never"),
        1,
        FLAT,
        (
            goals.tried("Train with no hidden layer.", hidden=(), features=XY),
            goals.reached(
                "Reach 95% with x and y and at most 4 hidden neurons.",
                0.95,
                4,
                dataset="circle",
                features=XY,
            ),
        ),
        "With no hidden layer the boundary is one straight line, and no line "
        "parts a disc from a ring. Each hidden neuron draws a line of its "
        "own, and the output blends them. Two lines cannot fence anything "
        "in; three can.",
    ),
    Investigation(
        "Add x² and y²",
        "If the net is also told x² and y², how many hidden neurons does the "
        "circle need?",
        ("None", "One", "Still three"),
        0,
        FLAT,
        (
            goals.reached(
                "Switch on x² and y², and reach 98% with no hidden layer.",
                0.98,
                0,
                dataset="circle",
            ),
        ),
        "A circle is x² + y² = r², which is a weighted sum of the new "
        "features. So a single neuron can draw it: see its two negative "
        "weights. Good features do the work that hidden layers would "
        "otherwise have to learn.",
    ),
    Investigation(
        "Sigmoid, tanh, ReLU",
        "Three nets start from the same weights and learn by plain SGD. "
        "Which is slowest?",
        ("Sigmoid", "Tanh", "ReLU"),
        0,
        Experiment(hidden=(6, 4), epochs=100, optimizer="sgd"),
        (
            goals.compared(
                "Train all three to the end, and compare the curves.",
                "activation",
                *("sigmoid", "tanh", "relu"),
            ),
        ),
        "Tanh and ReLU learn the circle while sigmoid has hardly moved. A "
        "sigmoid's slope is at most ¼, against 1 for the others, so every "
        "layer shrinks the gradient on its way back, and the steps are tiny.",
        rivals=({"activation": "tanh"}, {"activation": "relu"}),
    ),
    Investigation(
        "The smallest net for XOR",
        "With any features you like, how few parameters can solve XOR?",
        ("2", "9", "13"),
        0,
        Experiment(dataset="xor", hidden=(2,), activation="relu", epochs=100),
        (
            goals.reached(
                "Reach 97% with x and y and at most 3 hidden neurons. If a "
                "run gets stuck, try another seed.",
                0.97,
                3,
                dataset="xor",
                features=XY,
            ),
            goals.reached(
                "Find the one feature that needs no hidden layer.",
                0.97,
                0,
                dataset="xor",
                features=("xy",),
            ),
        ),
        "The class is the sign of x × y, so the feature xy needs one weight "
        "and one bias: 2 parameters. From x and y alone, the net has to fold "
        "the plane. Three ReLUs can (13 parameters), though so small a net "
        "often gets stuck. Spare neurons make it easier to train.",
    ),
    Investigation(
        "Noise and many neurons",
        "A large net trains on 100 noisy points. What will its test loss do?",
        ("Keep falling", "Level off", "Fall, then rise"),
        2,
        Experiment(**NOISY),
        (goals.parted("Train until the two losses have clearly parted."),),
        "The losses part within about 50 epochs. By then the net has the "
        "pattern, and only noise is left to learn: it bends the boundary "
        "round stray training points, and grows sure of answers that are "
        "wrong for new ones. This is overfitting. More neurons help only "
        "while there is pattern left to learn.",
    ),
    Investigation(
        "Three learning rates",
        "Adam trains the same net at rates of 0.001, 0.03 and 1. Which has "
        "the lowest loss at the end?",
        ("0.001", "0.03", "1"),
        1,
        Experiment(hidden=(6, 4), epochs=100, activation="relu"),
        (
            goals.compared(
                "Train all three to the end. The log scale helps.",
                "learning_rate",
                *(0.001, 0.03, 1),
            ),
        ),
        "At 0.001 the loss falls steadily but slowly. At 1 the steps are so "
        "large that they switch the ReLUs off for good, and the net is left "
        "guessing. The best rate is usually a little under the one "
        "that starts to jump about.",
        rivals=({"learning_rate": 0.001}, {"learning_rate": 1}),
    ),
    Investigation(
        "No penalty, L1, L2",
        "The large net overfits its noisy points. Which penalty drives most "
        "of its weights to almost 0?",
        ("L1", "L2", "Both"),
        0,
        Experiment(**NOISY, penalty_rate=0.003),
        (
            goals.compared(
                "Train all three to the end, and compare the test loss.",
                "penalty",
                *("none", "l1", "l2"),
            ),
            goals.tried(
                "Choose L1, train again, and watch the weights.", penalty="l1"
            ),
        ),
        "Both penalties end with a much lower test loss than none. L1 pulls "
        "on every weight equally hard, so those that do not earn their keep "
        "go to almost 0. L2's pull fades as a weight shrinks, so it leaves "
        "many small ones.",
        rivals=({"penalty": "l1"}, {"penalty": "l2"}),
    ),
    Investigation(
        "Find it in the code",
        "The PyTorch script below follows the page. Which setting is missing "
        "from it?",
        ("Seed", "Speed", "Noise"),
        1,
        Experiment(),
        (
            Written(hidden=(6, 3)),
            Written(features=("x", "y", "xy")),
            Written(activation="relu"),
            Written(optimizer="momentum"),
            Written(batch_size=25),
            Written(penalty="l1"),
        ),
        "Speed only sets how fast you watch, so the script has no use for "
        "it. All that decides the result is there, under its control's name. "
        "Download it and run it: it prints this page's numbers.",
        task="Use the controls to make the script say each of these.",
    ),
)
