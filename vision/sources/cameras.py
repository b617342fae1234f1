"""The cameras that are plugged into this computer."""

from typing import NamedTuple

from vision.sources.pi_camera import list_pi_cameras
from vision.sources.webcam import list_webcams


class Camera(NamedTuple):
    spec: str  # What `open_source` takes.
    name: str


def list_cameras() -> list[Camera]:
    cameras = [Camera(str(webcam.number), webcam.name) for webcam in list_webcams()]
    for which, model in enumerate(list_pi_cameras()):
        cameras.append(Camera(f"pi:{which}" if which else "pi", f"Pi camera ({model})"))
    return cameras
