import signal

from joblib import delayed

from credalnb.experiments.parallel import in_parallel


def test_results_keep_their_order_and_the_caller_still_hears_ctrl_c():
    handler = signal.getsignal(signal.SIGINT)
    assert list(in_parallel((delayed(abs)(-n) for n in range(9)), 2, None)) == list(range(9))
    assert list(in_parallel([delayed(signal.getsignal)(signal.SIGINT)], 1, None)) == [handler]
