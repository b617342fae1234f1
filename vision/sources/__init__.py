"""Where frames come from: video files, webcams, the Pi camera and network streams."""

from vision.sources.choose import open_source
from vision.sources.source import Clock, Frame, Source, pace

__all__ = ["Clock", "Frame", "Source", "open_source", "pace"]
