"""The network's interface: what it promises, and what it refuses."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from joblib import Parallel, delayed

from elman import SRN, DivergenceError, fit_many, limits, training
from elman.engine import runner, threads
from elman.progress import Bar

INPUTS = np.random.default_rng(0).integers(4, size=60)
TARGETS = np.roll(INPUTS, -1)
LAYERED = {"before": [3], "after": [2]}


def same(a, b):
    return all(map(np.array_equal, a.weights, b.weights))


def test_weights_have_the_textbooks_shapes_and_follow_the_seed():
    net = SRN(3, 5, 4, seed=1, weight_range=0.1)
    assert [w.shape for w in net.weights] == [(5, 3), (5, 5), (4, 5), (5,), (4,)]
    assert all(w.dtype == np.float32 and abs(w).max() <= 0.1 for w in net.weights)
    assert net.n_parameters == 69
    assert same(net, SRN(3, 5, 4, seed=1, weight_range=0.1))
    assert not same(net, SRN(3, 5, 4, seed=2, weight_range=0.1))


def test_run_changes_nothing_and_can_carry_on():
    net = SRN(4, 5, 4)
    whole, first = net.run(INPUTS), net.run(INPUTS[:25])
    rest = net.run(INPUTS[25:], context=first.context)
    assert np.array_equal(whole.outputs, np.vstack([first.outputs, rest.outputs]))
    assert same(net, SRN(4, 5, 4))


def test_without_feedback_the_output_depends_on_the_input_alone():
    outputs = SRN(4, 5, 4, feedback="none").run(INPUTS).outputs
    assert len(np.unique(outputs, axis=0)) == 4


def test_the_context_carries_across_passes_but_not_across_fits():
    twice = SRN(4, 5, 4).fit(INPUTS, TARGETS, 2, momentum=0.5)
    doubled = SRN(4, 5, 4).fit(np.tile(INPUTS, 2), np.tile(TARGETS, 2), momentum=0.5)
    assert same(twice, doubled)
    fresh = twice.copy()
    assert same(*(net.fit(INPUTS, TARGETS, momentum=0.5) for net in (twice, fresh)))


@pytest.mark.parametrize("kind", [{}, {"feedback": "output"}, LAYERED])
@pytest.mark.parametrize("rule", [{}, {"momentum": 0.9}, {"momentum": 0.5, "bptt": 4}])
def test_two_fits_equal_one_if_the_second_resumes(kind, rule):
    whole = SRN(4, 5, 4, **kind).fit(INPUTS, TARGETS, snapshots=[24], **rule)
    first = SRN(4, 5, 4, **kind).fit(INPUTS[:24], TARGETS[:24], resume=True, **rule)
    for net in first.copy(), whole.snapshots[24], first:
        assert same(net.fit(INPUTS[24:], TARGETS[24:], resume=True, **rule), whole)


def test_targets_that_do_not_count_leave_no_trace():
    counted = np.arange(60) % 20 > 14
    rule = {"passes": 2, "bptt": 7, "counted": counted}
    fine = SRN(4, 5, 4).fit(INPUTS, TARGETS, record_every=1, **rule)
    other_targets = np.where(counted, TARGETS, 0)
    coarse = SRN(4, 5, 4).fit(INPUTS, other_targets, record_every=40, **rule)
    assert same(fine, coarse)
    assert np.array_equal(np.isfinite(fine.curve.loss), np.tile(counted, 2))
    means = np.nanmean(fine.curve.loss.reshape(3, 40), axis=1)
    np.testing.assert_allclose(coarse.curve.loss, means)


@pytest.mark.parametrize("lengths", [(60, 9, 31, 1) * 3, (40, 40, 40)])
@pytest.mark.parametrize("rows", [np.arange(4), np.eye(4)], ids=["indices", "rows"])
@pytest.mark.parametrize("rule", [{}, {"momentum": 0.9}, {"bptt": 4, "clip": 0.1}])
def test_each_of_many_networks_may_have_its_own_stream(lengths, rows, rule):
    rng = np.random.default_rng(0)
    xs, ys = ([rows[rng.integers(4, size=n)] for n in lengths] for _ in range(2))
    resets, counted = ([rng.random(n) < p for n in lengths] for p in (0.2, 0.8))
    nets = [SRN(4, 3, 4, seed) for seed in range(len(lengths))]
    twins, rule = [net.copy() for net in nets], rule | {"resume": True, "passes": 7}
    rule["learning_rate"] = np.linspace(0.3, 0.1, 7)
    for _ in range(2):
        fit_many(nets, xs, ys, resets=resets, counted=counted, snapshots=[5], **rule)
        for i, (net, twin) in enumerate(zip(nets, twins, strict=True)):
            flags = {"resets": resets[i], "counted": counted[i]}
            twin.fit(xs[i], ys[i], snapshots=[5], **flags, **rule)
            assert same(net, twin) and same(net.snapshots[5], twin.snapshots[5])
            np.testing.assert_array_equal(net.curve, twin.curve)


def test_many_networks_do_not_expand_one_hot_inputs():
    nets, long = [SRN(30, 3, 4, seed) for seed in range(8)], np.tile(INPUTS, 500)
    fit_many(nets, [INPUTS] * 8, [INPUTS] * 8)  # so that compiling is not counted
    tracemalloc.start()
    fit_many(nets, [long] * 8, [long] * 8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(long) * 30 * np.float32().nbytes / 2


def test_a_layered_network_names_its_weights_and_can_be_saved(tmp_path):
    net = SRN(4, 5, 4, **LAYERED).fit(INPUTS, TARGETS)
    shapes = [w.shape for w in (net.B1, net.W, net.A1, net.a1, net.V)]
    assert shapes == [(3, 4), (5, 3), (2, 5), (2,), (4, 2)]
    assert net.n_parameters == 15 + 45 + 12 + 12
    net.save(tmp_path / "model.npz")
    loaded = SRN.load(tmp_path / "model.npz")
    assert loaded.options == net.options and same(loaded, net)


def test_snapshots_show_the_past_and_do_not_disturb_training():
    rule = {"passes": 2, "momentum": 0.5, "bptt": 4}
    net = SRN(4, 5, 4).fit(INPUTS, TARGETS, snapshots=[0, 7, 60, 120], **rule)
    assert same(net, SRN(4, 5, 4).fit(INPUTS, TARGETS, **rule))
    assert same(net.snapshots[0], SRN(4, 5, 4))
    assert same(
        net.snapshots[7], SRN(4, 5, 4).fit(INPUTS[:8], TARGETS[:8], 1, 0.1, 0.5, 4)
    )
    assert same(net.snapshots[120], net)


def test_the_curve_averages_blocks_of_steps():
    fine = SRN(4, 5, 4).fit(INPUTS, TARGETS, record_every=1).curve
    coarse = SRN(4, 5, 4).fit(INPUTS, TARGETS, record_every=25).curve
    assert list(coarse.steps) == [25, 50, 60]
    means = [block.mean() for block in np.split(fine.loss, [25, 50])]
    np.testing.assert_allclose(coarse.loss, means)


def test_the_curve_is_the_latest_fits_and_a_copy_has_none():
    net = SRN(4, 5, 4)
    assert not len(net.curve.steps)
    assert net.fit(INPUTS, TARGETS).curve.steps[-1] == 60
    assert net.fit(INPUTS, TARGETS, passes=2).curve.steps[-1] == 120
    assert not len(net.copy().curve.steps) and len(net.curve.steps)


def test_no_passes_leave_the_network_untrained():
    assert same(SRN(4, 5, 4).fit(INPUTS, TARGETS, passes=np.int64(0)), SRN(4, 5, 4))


def test_for_one_unit_a_flat_array_holds_values():
    bits, net = INPUTS % 2, SRN(1, 2, 1)
    assert np.array_equal(net.run(bits).outputs, net.run(bits[:, None] * 1.0).outputs)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"inputs": []}, "empty"),
        ({"inputs": np.zeros((60, 3))}, "shape"),
        ({"inputs": INPUTS * 1.0}, "integer indices"),
        ({"inputs": np.full((60, 4), np.nan)}, "NaN"),
        ({"inputs": np.full((60, 4), 1e300)}, "infinity"),
        ({"inputs": np.full((60, 4), "a")}, "numbers"),
        ({"inputs": INPUTS + 1}, "index 4"),
        ({"targets": TARGETS - 1}, "index -1"),
        ({"targets": TARGETS[1:]}, "equally long"),
        ({"targets": np.full((60, 4), 2.0)}, "between 0 and 1"),
        ({"passes": 1.5}, "passes"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"learning_rate": [0.1, 0.1]}, "each pass"),
        ({"momentum": 1}, "momentum"),
        ({"bptt": 0}, "bptt"),
        ({"clip": 0}, "clip"),
        ({"resets": [0, 3]}, "resets"),
        ({"counted": np.ones(60)}, "counted"),
        ({"context": [0.5]}, "context"),
        ({"snapshots": [61]}, "snapshot"),
        ({"snapshots": range(10**12)}, "limit"),
        ({"passes": 10**9}, "limit"),
        ({"passes": 10**6, "record_every": 1}, "limit"),
    ],
)
def test_bad_input_is_refused_before_any_weight_changes(bad, message):
    net = SRN(4, 5, 4)
    with pytest.raises(ValueError, match=message):
        net.fit(**{"inputs": INPUTS, "targets": TARGETS, **bad})
    assert same(net, SRN(4, 5, 4))


@pytest.mark.parametrize(
    "bad",
    [
        {"seed": -1},
        {"before": 10},
        {"before": [0]},
        {"after": [10**6]},
        {"after": [2] * 99},
        {"activation": "relu"},
        {"output": "softmax", "loss": "squared"},
        {"feedback": "input"},
        {"dtype": "float16"},
        {"weight_range": np.nan},
    ],
)
def test_bad_options_are_named(bad):
    with pytest.raises(ValueError, match=list(bad)[-1]):
        SRN(4, 5, 4, **bad)


def test_bad_weights_are_refused():
    net = SRN(4, 5, 4)
    with pytest.raises(ValueError, match=r"\(5, 4\)"):
        net.W = net.W.T
    net.U[0, 0] = np.nan
    with pytest.raises(ValueError, match="U holds NaN"):
        net.run(INPUTS)


@pytest.mark.parametrize("sizes", [(4, 10_000, 4), (10**9, 5, 4), (4, 5, 10**30)])
def test_a_huge_network_is_refused(sizes):
    with pytest.raises(ValueError, match="the limit is"):
        SRN(*sizes)


def test_sizes_and_options_cannot_be_assigned():
    net = SRN(4, 5, 4)
    for name, value in net.options.items():
        with pytest.raises(AttributeError, match=f"{name} cannot change"):
            setattr(net, name, value)


def test_a_vocabulary_is_a_list_in_the_order_of_the_units():
    net = SRN(3, 5, 3)
    net.vocabulary = np.array(["dog", "eel", "cat"])
    assert repr(net.copy().vocabulary) == "['dog', 'eel', 'cat']"
    for unordered in {"cat": 2, "dog": 0, "eel": 1}, {"cat", "dog", "eel"}:
        with pytest.raises(TypeError, match="order"):
            net.vocabulary = unordered


def test_a_copy_shares_nothing_but_its_origin():
    net = SRN(4, 5, 4)
    net.vocabulary, net.notes, net.origin = "abcd", {"seen": []}, (7, "settings")
    twin = net.copy()
    twin.vocabulary.pop(), twin.notes["seen"].append(1)
    assert (net.vocabulary, net.notes) == (list("abcd"), {"seen": []})
    assert twin.fit(INPUTS, TARGETS, snapshots=[1]).snapshots[1].origin == net.origin


def test_an_unknown_keyword_names_the_call_that_was_made():
    with pytest.raises(TypeError, match=r"SRN\.fit\(\).*'mask'"):
        SRN(4, 5, 4).fit(INPUTS, TARGETS, mask=INPUTS > 0)


def test_a_worker_takes_one_thread_unless_told_otherwise():
    jobs = [delayed(threads.count)(n_jobs) for n_jobs in (None, 3)]
    assert Parallel(n_jobs=2)(jobs) == [1, 3]
    with ThreadPoolExecutor() as pool:
        assert pool.submit(threads.count, None).result() == 1
    with pytest.raises(ValueError, match="n_jobs"):
        fit_many([SRN(4, 5, 4)], [INPUTS], [TARGETS], n_jobs=0)


def python(code, **environment):
    command, environment = [sys.executable, "-c", code], os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_without_the_compiler_the_error_says_so_and_tqdm_keeps_its_lock():
    code = """
import tqdm
lock = tqdm.tqdm.get_lock()
from elman import SRN
assert tqdm.tqdm.get_lock() is lock
SRN(4, 5, 4).run([0])
"""
    last_line = python(code, NUMBA_DISABLE_JIT="1").stderr.splitlines()[-1]
    assert "cannot run with NUMBA_DISABLE_JIT" in last_line


@pytest.mark.skipif(os.name == "nt", reason="a process cannot send itself Ctrl-C")
def test_a_second_ctrl_c_while_compiling_ends_the_process_quietly():
    code = """
import os, signal, threading, time
from elman import SRN
from elman.engine import runner

def compile_for_ever(*arguments):
    time.sleep(0.5)
    os.kill(os.getpid(), signal.SIGINT)
    threading.main_thread().join(3)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(60)

signal.signal(signal.SIGINT, signal.default_int_handler)
runner.compiled = compile_for_ever
try:
    SRN(4, 5, 4).run([0])
except KeyboardInterrupt:
    pass
"""
    ended = python(code)
    assert (ended.returncode, ended.stderr) == (-signal.SIGINT, "")


def test_only_alike_networks_train_together():
    with pytest.raises(ValueError, match="same sizes"):
        fit_many([SRN(4, 5, 4), SRN(4, 6, 4)], [INPUTS] * 2, [TARGETS] * 2)


@pytest.mark.parametrize("rate", [1e6, 1e38])
def test_divergence_is_reported_and_changes_nothing(rate):
    net = SRN(4, 5, 4, loss="cross_entropy")
    with pytest.raises(DivergenceError, match="lower learning_rate"):
        net.fit(INPUTS, TARGETS, 3, learning_rate=rate)
    assert same(net, SRN(4, 5, 4))


def test_ctrl_c_stops_the_kernel_and_changes_nothing(monkeypatch):
    net, endless = SRN(4, 5, 4), np.tile(INPUTS, 1000)
    built = []
    monkeypatch.setattr(
        training, "Runner", lambda *a: built.append(runner.Runner(*a)) or built[0]
    )
    # What Ctrl-C runs. The signal itself is ignored where tests run in the background.
    ctrl_c = partial(signal.default_int_handler, signal.SIGINT, None)
    monkeypatch.setattr(Bar, "update", lambda bar, n: n and ctrl_c())
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        net.fit(endless, endless, passes=5000)
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert 0 < built[0].machine.done[0] < 5000 * len(endless)
    assert same(net, SRN(4, 5, 4))


def test_the_progress_bar_shows_only_on_a_terminal(monkeypatch):
    for is_terminal in True, False:
        monkeypatch.setattr("sys.stderr", screen := io.StringIO())
        screen.isatty = lambda answer=is_terminal: answer
        with Bar(10, wanted=True) as bar:
            assert bar.disable != is_terminal


def test_a_saved_network_comes_back_bit_for_bit(tmp_path):
    net = SRN(4, 5, 4, activation="tanh", output="softmax", feedback="output")
    net.vocabulary = ["$a$", "貓", 'é"', "\0"]
    net.notes["split"] = {"keep_case": True}
    net.fit(INPUTS, TARGETS).copy().save(tmp_path / "model")
    loaded = SRN.load(tmp_path / "model")
    assert (loaded.options, loaded.vocabulary) == (net.options, net.vocabulary)
    assert loaded.notes == net.notes
    assert np.array_equal(loaded.run(INPUTS).outputs, net.run(INPUTS).outputs)


def test_a_file_of_format_version_1_still_opens():
    net = SRN.load(Path(__file__).parent / "data" / "model-v1.npz")
    assert (net.vocabulary, net.notes) == (list("abcd"), {})
    assert same(net, SRN(4, 5, 4).fit(INPUTS, TARGETS))


def test_saving_replaces_a_file_only_when_asked(tmp_path):
    path = tmp_path / "model.npz"
    SRN(4, 5, 4).save(path)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        SRN(4, 6, 4).save(path)
    assert SRN.load(path).n_hidden == 5
    SRN(4, 6, 4).save(path, overwrite=True)
    assert SRN.load(path).n_hidden == 6
    assert list(tmp_path.iterdir()) == [path]


def test_a_damaged_or_newer_file_is_named(tmp_path):
    path = tmp_path / "model.npz"
    SRN(4, 5, 4).save(path)
    good = path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        last = archive.getinfo("V.npy").header_offset - 1
    flipped = good[:last] + bytes([good[last] ^ 1]) + good[last + 1 :]
    for damaged in b"", b"words", good[:300], flipped:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="damaged"):
            SRN.load(path)
    np.savez(path, header=json.dumps({"format_version": 3}))
    with pytest.raises(ValueError, match="newer elman"):
        SRN.load(path)


@pytest.mark.parametrize(
    ("options", "arrays", "message"),
    [
        ({"n_hidden": 10_000}, {}, "n_hidden is 10,000, and the limit"),
        ({"n_hidden": 4000}, {}, "damaged"),
        ({}, {"U": np.zeros(10**6)}, "size of U .* limit"),
        ({}, {"header": " " * 2 * limits.HEADER}, "size of header .* limit"),
    ],
)
def test_a_file_that_asks_for_too_much_gets_nothing(tmp_path, options, arrays, message):
    net, path = SRN(4, 5, 4), tmp_path / "model.npz"
    header = {"format_version": 1, "options": net.options | options, "vocabulary": None}
    contents = {"header": json.dumps(header), **net.weights._asdict(), **arrays}
    np.savez_compressed(path, **contents)
    tracemalloc.start()
    with pytest.raises(ValueError, match=message):
        SRN.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1e6


def test_a_thread_can_train_and_save_after_the_main_thread_has_ended(tmp_path):
    code = f"""
import threading
from elman import SRN

def train():
    threading.main_thread().join()
    net = SRN(4, 5, 4).fit([0, 1] * 9999, [1, 0] * 9999, passes=50)
    net.save({str(tmp_path / "late.npz")!r})

threading.Thread(target=train).start()
"""
    assert python(code).stderr == ""
    expected = SRN(4, 5, 4).fit([0, 1] * 9999, [1, 0] * 9999, passes=50)
    assert same(SRN.load(tmp_path / "late.npz"), expected)


def test_a_long_fit_leaves_no_thread_behind():
    before = set(threading.enumerate())
    SRN(4, 5, 4).fit(INPUTS, TARGETS, passes=training.BRIEF // len(INPUTS) // 200)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("feedback", ["hidden", "output"])
def test_a_run_in_pieces_is_a_run_step_by_step_with_or_without_outputs(feedback):
    net, rng = SRN(40, 300, 40, feedback=feedback), np.random.default_rng(0)
    inputs, resets = rng.integers(40, size=500), rng.random(500) < 0.01
    whole, context = net.run(inputs, resets=resets), None
    for t in range(500):
        step = net.run(inputs[t : t + 1], context=None if resets[t] else context)
        assert np.array_equal(step.outputs[0], whole.outputs[t])
        context = step.context
    bare = net.run(inputs, resets=resets, outputs=False)
    assert np.array_equal(bare.hidden, whole.hidden) and bare.outputs.shape == (500, 0)
    assert np.array_equal(bare.context, context)
    assert net.run(inputs, outputs=np.True_).outputs.shape == whole.outputs.shape


def test_a_reused_machine_keeps_nothing_of_its_last_job(monkeypatch):
    def jobs():
        rng = np.random.default_rng(0)
        for seed in range(40):
            n_steps, passes = rng.integers(1, 30), rng.integers(3)
            xs, ys = rng.integers(4, size=(2, n_steps))
            resets, counted = rng.random((2, n_steps)) < 0.5
            rule = {"momentum": seed % 2 / 2, "resets": resets, "counted": counted}
            net = SRN(4, 5, 4, seed).fit(xs, ys, passes, **rule)
            yield from (*net.weights, net.curve.loss, *net.run(xs, resets=resets))

    reused = list(jobs())
    monkeypatch.setattr(runner.Runner, "borrow", runner.Runner)
    for one, fresh in zip(reused, jobs(), strict=True):
        assert np.array_equal(one, fresh, equal_nan=True)


def test_a_weight_changed_in_place_is_seen_by_the_next_run():
    net = SRN(4, 5, 4)
    before = net.run([1])
    net.c[0] += 1
    assert net.run([1]).outputs[0, 0] > before.outputs[0, 0]
    net.U[1, 1] = np.nan
    with pytest.raises(ValueError, match="U holds NaN"):
        net.run([1])


def test_several_streams_are_not_taken_for_steps():
    net = SRN(3, 5, 3)
    with pytest.raises(ValueError, match="2 streams of indices, or 2 steps"):
        net.run([[0, 1, 2], [2, 1, 0]])
    with pytest.raises(ValueError, match="rows of unequal length"):
        net.run([[0, 1, 2], [2, 1]])
    assert len(net.run([[0.0, 1, 2], [2, 1, 0]]).hidden) == 2


def test_a_loaded_network_refuses_to_resume_until_it_has_trained(tmp_path):
    SRN(4, 5, 4).fit(INPUTS, TARGETS, momentum=0.5).save(tmp_path / "net.npz")
    net = SRN.load(tmp_path / "net.npz")
    with pytest.raises(ValueError, match="cannot resume"):
        net.fit(INPUTS, TARGETS, momentum=0.5, resume=True)
    net.fit(INPUTS, TARGETS).fit(INPUTS, TARGETS, resume=True)


def test_the_packages_modules_need_no_import_of_their_own():
    code = "import elman; elman.text.read, elman.scorecard.run, elman.export.save"
    assert python(code).stderr == ""
