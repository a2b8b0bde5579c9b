"""The figures of the reader's own net, and what they are of."""

from nn_browser.lab import Parts
from nn_browser.labs.digits.track import ImageTrack
from nn_browser.labs.digits.training import LOADED
from nn_browser.training import report

IMAGES = 70_000  # in MNIST, though most arrive only when Train is pressed


def own_stats(track: ImageTrack) -> list[Parts]:
    stats = {stat["name"]: stat for stat in report.run_stats(track)}
    stats["rows"] = report.stat("rows", "Images", IMAGES)
    stats["test-loss"]["label"] = f"{track.scored_on} loss"
    stats["accuracy"]["label"] = f"{track.scored_on} accuracy"
    stats["accuracy"]["text"] = f"{track.scores.quality:.2%}"
    if not track.epoch:  # it is the mean over an epoch's batches
        stats["train-loss"] |= {"value": None, "text": "–"}
    return list(stats.values())


def standing(track: ImageTrack, state: str) -> str:
    """A line on where the run stands."""
    run, epoch = track.run, track.epoch
    since = f"the end of epoch {epoch}" if epoch else "before training"
    if state == "diverged":
        text = f"Diverged. The net and its figures are from {since}."
    elif run.share and state != "running":
        text = f"Paused in epoch {epoch + 1}. The figures are from {since}."
    elif state == "running" and len(run.train.y):
        text = f"Epoch {epoch + 1}: {len(run.train.y):,} images, shuffled."
    elif epoch:
        text = (
            f"Your net reads {track.scores.quality:.2%} of "
            f"{len(run.test.y):,} images that it never trained on."
        )
    elif track.altered == LOADED:
        text = (
            f"Loaded, and run with {run.network.activation.label}, the "
            "page's setting: a weights file does not name its activation. "
            "If it had another, choose that and load the file again."
        )
    else:
        text = "Your net is untrained, so it guesses. Press Train."
    return text
