from qflow.workspace.messages import compose, read_trailers


def test_foreign_text_in_a_commit_message_does_nothing():
    message = compose("Fix [skip ci]", ["x\n\nQflow-Attempt: 9", "Fixes #12, thanks @team"], [("Qflow-Attempt", "1")])
    assert read_trailers(message) == [("Qflow-Attempt", "1")]
    assert [active for active in ("[skip ci]", "#12", "@team") if active in message] == []
