"""Tells whether two pictures show the same table."""

import cv2
import numpy as np

from vision.protocol import Image

WIDTH = 640
LEAST_CORRELATION = 0.5
LEAST_MATCHES = 40


def same_view(one: Image, other: Image) -> bool:
    """True under other light, with pieces moved, and after the board or the camera has been shifted."""
    size = (WIDTH, round(WIDTH * one.shape[0] / one.shape[1]))
    greys = [cv2.cvtColor(cv2.resize(i, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY) for i in (one, other)]
    return _correlation(*greys) >= LEAST_CORRELATION or _matches(*greys) >= LEAST_MATCHES


def _correlation(one: Image, other: Image) -> float:
    details = [cv2.subtract(cv2.blur(g, (3, 3)), cv2.blur(g, (15, 15)), dtype=cv2.CV_32F).ravel() for g in (one, other)]
    return float(details[0] @ details[1]) / (float(np.linalg.norm(details[0]) * np.linalg.norm(details[1])) + 1e-6)


def _matches(one: Image, other: Image) -> int:
    orb = cv2.ORB.create(1500) if hasattr(cv2.ORB, "create") else cv2.ORB_create(1500)  # type: ignore[attr-defined]
    (points, looks), (other_points, other_looks) = (orb.detectAndCompute(grey, None) for grey in (one, other))
    if min(len(points), len(other_points)) < LEAST_MATCHES:
        return 0
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(looks, other_looks, k=2)
    clear = [best for best, second in pairs if best.distance < 0.75 * second.distance]
    if len(clear) < LEAST_MATCHES:
        return 0
    here = np.array([points[match.queryIdx].pt for match in clear], np.float32)
    there = np.array([other_points[match.trainIdx].pt for match in clear], np.float32)
    inliers = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=4)[1]
    return int(np.count_nonzero(inliers))
