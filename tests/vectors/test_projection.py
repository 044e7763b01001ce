import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from textlab.vectors.projection import fit_projection

VECTORS = np.random.default_rng(0).normal(size=(300, 5)) * [5, 4, 3, 2, 1] + 1


def test_without_labels_it_is_pca():
    projection, peer = fit_projection(VECTORS), PCA(2).fit(VECTORS)
    np.testing.assert_allclose(abs(projection.place(VECTORS)), abs(peer.transform(VECTORS)))
    assert projection.variance_shown == pytest.approx(peer.explained_variance_ratio_.sum())
    assert projection.label_axes == 0


@pytest.mark.parametrize("n_classes", [2, 4])
def test_with_labels_x_is_fishers_discriminant(n_classes):
    labels = np.arange(300) % n_classes
    vectors = VECTORS + np.outer(labels, [0, 0, 0, 1, 2])
    projection = fit_projection(vectors, labels)
    expected = LinearDiscriminantAnalysis().fit_transform(vectors, labels)[:, 0]
    assert abs(np.corrcoef(projection.place(vectors)[:, 0], expected)[0, 1]) > 0.9999
    assert projection.label_axes == min(n_classes - 1, 2)
    np.testing.assert_allclose(projection.axes.T @ projection.axes, np.eye(2), atol=1e-9)


@pytest.mark.parametrize("labels", [["a", "b"] * 10 + [""] * 280, ["a"] * 300])
def test_too_few_labels_or_classes_are_not_used(labels):
    assert fit_projection(VECTORS, labels).label_axes == 0


@pytest.mark.parametrize("vectors", [VECTORS, VECTORS[:1], VECTORS[:, :1], np.zeros((3, 4))])
def test_a_zero_row_has_no_place(vectors):
    points = fit_projection(vectors).place(np.outer([0, 1], np.ones(vectors.shape[1])))
    assert np.isnan(points).tolist() == [[True, True], [False, False]]
