"""Pictures that carry their own number, and videos of them."""

import subprocess

import cv2
import numpy as np

WIDTH, HEIGHT = 320, 240
BITS = 10
H264 = ("-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p")
HEVC = ("-c:v", "libx265", "-preset", "ultrafast", "-pix_fmt", "yuv420p", "-x265-params", "log-level=none")


def numbered(number):
    """Red at the top left, so that a turned picture or swapped channels show."""
    image = np.full((HEIGHT, WIDTH, 3), 110, np.uint8)
    image[:80, :80] = (0, 0, 230)
    for bit in range(BITS):
        image[160:, 32 * bit : 32 * bit + 32] = 235 if number >> bit & 1 else 30
    return image


def number_of(image):
    assert image.shape == (HEIGHT, WIDTH, 3)
    assert image.dtype == np.uint8
    blue, _, red = image[40, 40]
    assert red > 180 and blue < 60
    return sum(int(image[200, 32 * bit + 16, 1] > 128) << bit for bit in range(BITS))


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def encode(ffmpeg, path, *options, count=30, fps=15):
    raw = b"".join(numbered(number).tobytes() for number in range(count))
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{WIDTH}x{HEIGHT}", "-r", str(fps), "-i", "-"]
    subprocess.run(
        [ffmpeg, "-v", "error", *source, *(options or H264), f"file:{path}"], input=raw, check=True
    )
    return path
