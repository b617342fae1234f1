from tests.hardware.mock_pi import pi

__all__ = ["pi"]
