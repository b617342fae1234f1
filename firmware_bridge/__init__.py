"""The rig on an Arduino: protocol, serial link and sketch."""
