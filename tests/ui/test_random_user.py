from tests.random_user import RandomUser


def test_a_short_random_run_finds_no_fault(window, tmp_path):
    user = RandomUser(window, tmp_path, seed=1)
    user.run(600)
    assert user.checks > 20
    assert not user.faults, "\n\n".join(user.faults[:5])
