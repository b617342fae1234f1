"""Opening OpenCV's captures quietly, since we say what went wrong in our own words."""

import os

import cv2


def open_capture(target: str | int, backend: int, settings: dict[int, int] | None = None) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Otherwise one lock covers every open, and a camera that is slow to answer holds up the rest.
    os.environ.setdefault("OPENCV_FFMPEG_IS_THREAD_SAFE", "1")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        # The function moved during OpenCV 4.
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    return cv2.VideoCapture(target, backend, [number for pair in (settings or {}).items() for number in pair])
