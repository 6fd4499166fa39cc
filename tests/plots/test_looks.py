import numpy as np

from kit.plots import looks


def test_an_image_is_sent_again_only_when_it_differs():
    source, changes = looks.source("picture", "x"), []
    source.on_change("data", lambda attr, old, new: changes.append(new["picture"][0].sum()))
    for image in (np.ones((2, 2)), np.ones((2, 2)), np.zeros((2, 2)), np.ones((3, 2))):
        looks.fill(source, [{"picture": image, "x": 0}])
    assert changes == [4, 0, 6]
