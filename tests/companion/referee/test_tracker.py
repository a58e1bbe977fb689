import pytest

from companion.referee.tracker import FULL_TRUST, RIVAL_COST, Story, Tracker


@pytest.mark.parametrize(("lead", "trust"), [(0.4, 0), (RIVAL_COST + 1, FULL_TRUST)])
def test_a_story_that_is_settled_over_a_close_rival_may_accuse_nobody(lead, trust):
    tracker = Tracker(None, Story("blue is next", 0.0, ("red", "blue", "red"), FULL_TRUST, {}))
    tracker.stories.append(Story("red is next", lead, ("blue", "red"), FULL_TRUST, {}))
    tracker.settle(1, list)
    assert [(story.closed, story.trust) for story in tracker.stories] == [(("blue", "red"), trust)]
