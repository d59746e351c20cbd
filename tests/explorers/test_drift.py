import numpy as np
import pytest
from explore_drift import ERRORS, EXPLORER, MEASUREMENTS, compute, fitted, split

from scalelab.explorers import Scene


@pytest.mark.parametrize("column", MEASUREMENTS)
@pytest.mark.parametrize(("error", "rows"), [(-30, 4), (-30, 100), (0, 100), (30, 4), (30, 100)])
def test_plotted_data_is_what_the_pipeline_gives(column, error, rows):
    _, test, _, labels = split()
    drifted = test.assign(**{column: test[column] * (1 + error / 100)})
    z = fitted()[0].transform(drifted)[:rows, :4]
    beyond = np.abs(z.mean(axis=0)) > 3 / np.sqrt(rows)

    scene = Scene(EXPLORER)
    scene.move(column=column, error=error, rows=rows)
    seen, unseen = scene.figure.axes
    penguins, calm, ringing = seen.lines
    assert penguins.get_xdata() == pytest.approx(z.ravel())
    assert np.abs(z).max() < seen.get_xlim()[1]
    assert calm.get_xdata() == pytest.approx(z.mean(axis=0)[~beyond])
    assert ringing.get_xdata() == pytest.approx(z.mean(axis=0)[beyond])
    assert scene.figure.get_suptitle().startswith("ALARM") == beyond.any()
    accuracy = fitted().score(drifted, labels)
    assert unseen.lines[-1].get_xydata()[0] == pytest.approx([error, accuracy])
    assert accuracy > unseen.get_ylim()[0]


@pytest.mark.parametrize("rows", EXPLORER.controls["rows"].values)
def test_a_sound_instrument_raises_no_alarm(rows):
    assert not compute(0, rows, "body_mass_g").alarms[ERRORS.index(0)]


def test_a_large_batch_warns_before_accuracy_falls_and_a_small_one_after():
    large, small = (compute(0, rows, "bill_length_mm") for rows in (100, 4))
    assert large.accuracies[~large.alarms].min() > 0.95
    assert small.accuracies[~small.alarms].min() < 0.85


def test_an_alarm_need_not_cost_accuracy():
    watch = compute(30, 100, "body_mass_g")
    assert watch.alarms[-1] and watch.accuracies[-1] > 0.95
